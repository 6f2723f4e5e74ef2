"""CADNet (Hwang, Lee and Oh 2021) on any encoder, with a building head for each date."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ...core.card import is_dense
from .attention import ChangeAttention
from .base import Network
from .layers import (
    LIGHT_ENCODER,
    DenseEncoder,
    MobileEncoder,
    Pretrained,
    Pyramid,
    conv_block,
    pixel_head,
    upsample,
)

_NAMING_HEADS = ("building_head", "modified_head")


class Logits(NamedTuple):
    change: Tensor
    before: Tensor
    after: Tensor
    modified: Tensor
    attention: Tensor


class CADNet(Network):
    """Exchanging the dates exchanges `before` and `after`, and leaves the other outputs alone.

    `attention` lists the levels that have it, 0 being the finest; none is CADNet-B. `levels` keeps
    that many of the coarsest. `guided` lets the change pyramid see the building pyramid.
    """

    input_channels = 6
    outputs = ("score", "before", "after", "modified", "attention")

    def __init__(
        self,
        encoder: str = LIGHT_ENCODER,
        *,
        widths: Sequence[int] = (32, 32, 48, 64),
        levels: int = 4,
        attention: Sequence[int] = (1, 2),
        attention_px: int = 64,
        guided: bool = True,
        pretrained: Pretrained = False,
    ) -> None:
        super().__init__()
        self.options = {
            "encoder": encoder,
            "widths": list(widths),
            "levels": levels,
            "attention": list(attention),
            "attention_px": attention_px,
            "guided": guided,
        }
        self.encoder = (
            DenseEncoder(encoder, pretrained)
            if is_dense(encoder)
            else MobileEncoder(encoder, pretrained, deepen=True)
        )
        if isinstance(self.encoder, MobileEncoder):
            self.quantised = ("encoder", "buildings", "mixers", "refine", *_NAMING_HEADS)
        self.guided = guided
        channels, widths = self.encoder.channels[-levels:], widths[-levels:]
        self.strides = self.encoder.strides[-levels:]
        self.attention = nn.ModuleDict(
            {
                str(index): ChangeAttention(channels[index], attention_px // self.strides[index])
                for index in range(levels)
                if index + 4 - levels in attention
            }
        )
        self.buildings = Pyramid(channels, widths)
        guides = [2 * count * guided for count in self.buildings.channels]
        self.changes = Pyramid([a + b for a, b in zip(channels, guides, strict=True)], widths)
        finest, *coarser = self.changes.channels
        self.refine = conv_block(finest, finest)
        self.coarse_heads = nn.ModuleList(nn.Conv2d(count, 1, 1, bias=False) for count in coarser)
        self.change_head = pixel_head(finest, self.strides[0])
        self.building_head = pixel_head(finest, self.strides[0], prior=-1.5)
        self.modified_head = pixel_head(finest, self.strides[0], prior=0)

    def logits(self, pair: Tensor) -> Logits:
        images = (_dates_as_batch(pair) - 0.45) * 4
        features = self.encoder(images.contiguous(memory_format=torch.channels_last))
        features = features[-len(self.strides) :]
        buildings = self.buildings(features)
        evidence, attended = [], []
        for index, (level, guide) in enumerate(zip(features, buildings, strict=True)):
            difference = torch.sub(*level.chunk(2)).abs()
            if str(index) in self.attention:
                spread = self.attention[str(index)](level, difference)
                # Channels come last in attention, and a mean is quickest over the last axis.
                strength = spread.permute(0, 2, 3, 1).abs().mean(3)[:, None]
                attended.append((strength, self.strides[index]))
                difference = difference + spread
            if self.guided:
                first, second = guide.chunk(2)
                difference = torch.cat([difference, (first - second).abs(), first + second], 1)
            evidence.append(difference)
        finest, *coarser = self.changes(evidence)
        finest = finest + self.refine(finest)
        to_logits, to_pixels = self.change_head
        change = to_logits(finest)
        if coarser:
            votes = [
                (head(level), stride)
                for head, level, stride in zip(
                    self.coarse_heads, coarser, self.strides[1:], strict=True
                )
            ]
            change = change + _sum_at(self.strides[0], votes)
        change = to_pixels(change)
        before, after = self.building_head(buildings[0]).chunk(2)
        attention = _sum_at(1, attended) if attended else torch.zeros_like(change)
        return Logits(change, before, after, self.modified_head(finest), attention)

    def forward(self, pair: Tensor) -> tuple[Tensor, ...]:
        *maps, attention = self.logits(pair)
        return (*(logits.sigmoid() for logits in maps), attention.tanh())


def _dates_as_batch(pair: Tensor) -> Tensor:
    """The earlier images, then the later ones."""
    _, _, height, width = pair.shape
    return pair.reshape(-1, 2, 3, height, width).transpose(0, 1).reshape(-1, 3, height, width)


def _sum_at(wanted_stride: int, maps: list[tuple[Tensor, int]]) -> Tensor:
    """Of maps with their strides, finest first."""
    finest = maps[0][1]
    first, *rest = (upsample(values, stride // finest) for values, stride in maps)
    return upsample(sum(rest, first), finest // wanted_stride)
