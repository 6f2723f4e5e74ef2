"""The default oil network: a light encoder under a thin pyramid."""

import torch
from torch import Tensor
from torch.nn import functional

from ...core.contrast import CEILING_DB
from .base import Network
from .layers import LIGHT_ENCODER, MobileEncoder, Pretrained, Pyramid, pixel_head, upsample

_DEEP_DB = 2.5


def sea_views(contrast_db: Tensor) -> Tensor:
    """One view for slicks of a fraction of a decibel, one for those of ten, and what is not sea."""
    blank = (contrast_db - CEILING_DB).clamp(0, 1)
    sea_db = contrast_db * (1 - blank)
    views = torch.cat([1.5 * torch.tanh(sea_db), sea_db / 3, 2 * blank], dim=1)
    return views.contiguous(memory_format=torch.channels_last)


class SlickNet(Network):
    input_channels = 1
    outputs = ("score",)

    def __init__(self, encoder: str = LIGHT_ENCODER, *, pretrained: Pretrained = False) -> None:
        super().__init__()
        self.options = {"encoder": encoder}
        self.encoder = MobileEncoder(encoder, pretrained)
        self.pyramid = Pyramid(self.encoder.channels[1:], (24, 32, 48, 64))
        self.head = pixel_head(self.pyramid.channels[0], stride=4)

    def logits(self, contrast_db: Tensor) -> Tensor:
        levels = self.encoder(sea_views(contrast_db))
        logits: Tensor = self.head(self.pyramid(levels[1:])[0])
        return logits

    def forward(self, contrast_db: Tensor) -> tuple[Tensor, ...]:
        """A broad slick's rim looks as soft as calm water's, so it is also judged from afar."""
        halved_db = functional.avg_pool2d(contrast_db, 2)
        deep = (-functional.avg_pool2d(halved_db, 3, 1, 1) - _DEEP_DB).clamp(0, 1)
        from_afar = upsample(self.logits(halved_db).sigmoid() * deep, 2)
        return (torch.maximum(self.logits(contrast_db).sigmoid(), from_afar),)
