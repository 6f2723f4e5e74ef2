"""The network architectures, by the name that a card gives them."""

from collections.abc import Callable

from .base import Network
from .cadnet import CADNet
from .slicknet import SlickNet

ARCHITECTURES: dict[str, Callable[..., Network]] = {"slicknet": SlickNet, "cadnet": CADNet}
