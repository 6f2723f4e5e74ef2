"""The network architectures, by the name that a card gives them."""

from collections.abc import Callable

from .base import Network
from .cadnet import CADNet
from .res6 import Res6Deep11
from .slicknet import SlickNet

ARCHITECTURES: dict[str, Callable[..., Network]] = {
    "slicknet": SlickNet,
    "res6-deep11": Res6Deep11,
    "cadnet": CADNet,
}
