"""A network a twentieth of SlickNet's cost, which says where SlickNet could find anything."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .base import Network
from .layers import conv_block
from .slicknet import sea_views

CELL_PX = 32


class Scout(Network):
    input_channels = 1
    outputs = ("promise",)

    def __init__(self) -> None:
        super().__init__()
        self.options = {}
        self.body = nn.Sequential(
            conv_block(3, 16, stride=2),
            conv_block(16, 32, stride=2),
            conv_block(32, 48, stride=2),
            conv_block(48, 48),
            conv_block(48, 64, stride=2),
            conv_block(64, 64),
            nn.Conv2d(64, 1, 1),
        )
        self.cut_off: Tensor
        self.register_buffer("cut_off", torch.zeros(()))

    def logits(self, contrast_db: Tensor) -> Tensor:
        """One for each cell."""
        logits: Tensor = self.body(sea_views(functional.avg_pool2d(contrast_db, 2)))
        return logits

    def forward(self, contrast_db: Tensor) -> tuple[Tensor, ...]:
        return ((self.logits(contrast_db) - self.cut_off).sigmoid(),)
