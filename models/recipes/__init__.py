"""One recipe a model: its network, samples, loss and card."""

from .cadnet import CADNET, CADNET_LIGHT
from .slicknet import SLICKNET

RECIPES = {recipe.card.name: recipe for recipe in (SLICKNET, CADNET_LIGHT, CADNET)}
