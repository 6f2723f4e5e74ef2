"""One recipe a model: its network, samples, loss and card."""

from . import scout
from .cadnet import CADNET, CADNET_LIGHT
from .res6 import RES6_DEEP11
from .slicknet import SLICKNET

__all__ = ["RECIPES", "scout"]

RECIPES = {recipe.card.name: recipe for recipe in (SLICKNET, RES6_DEEP11, CADNET_LIGHT, CADNET)}
