"""Pieces that the networks share: a pretrained encoder, and a feature pyramid over it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import timm
from torch import Tensor, nn
from torch.nn import functional

LIGHT_ENCODER = "mobilenetv4_conv_small.e2400_r224_in1k"

# False leaves an encoder random, True downloads its weights by name, and a path loads a file.
Pretrained = bool | Path


def timm_model(name: str, pretrained: Pretrained, **options: object) -> nn.Module:
    if isinstance(pretrained, Path):
        options["pretrained_cfg_overlay"] = {"file": str(pretrained)}
    model: nn.Module = timm.create_model(name, pretrained=bool(pretrained), **options)
    return model


class MobileEncoder(nn.Module):
    """A MobileNet's features at strides 2 to 32, without the wide layer that feeds its classifier.

    The default has no global pooling, so a pixel's score does not depend on where tiles are cut.
    """

    strides = (2, 4, 8, 16, 32)

    def __init__(self, name: str, pretrained: Pretrained, *, deepen: bool = False) -> None:
        """`deepen` adds a block at strides 4 and 8, where a classifier needs little detail."""
        super().__init__()
        model = timm_model(name, pretrained)
        stem = nn.Sequential(model.get_submodule("conv_stem"), model.get_submodule("bn1"))
        stages = list(model.get_submodule("blocks").children())[:-1]
        self.stages = nn.ModuleList([stem, *stages])
        self.channels = [
            [m for m in stage.modules() if isinstance(m, nn.Conv2d)][-1].out_channels
            for stage in self.stages
        ]
        for index in (1, 2) if deepen else ():
            self.stages[index].add_module("deeper", _Residual(self.channels[index]))

    def forward(self, image: Tensor) -> list[Tensor]:
        levels = [image]
        for stage in self.stages:
            levels.append(stage(levels[-1]))
        return levels[1:]


class _Residual(nn.Module):
    """Starts as the identity, so that the pretrained stages after it get what they expect."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(channels, channels, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(channels)
        nn.init.zeros_(self.norm.weight)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.norm(self.convolution(features)))


class DenseEncoder(nn.Module):
    """The four dense blocks' features, with the first convolution at stride 1."""

    strides = (2, 4, 8, 16)

    def __init__(self, name: str, pretrained: Pretrained) -> None:
        super().__init__()
        model: Any = timm_model(name, pretrained, features_only=True, out_indices=(1, 2, 3, 4))
        model.features_conv0.stride = (1, 1)
        self.channels: list[int] = model.feature_info.channels()
        self.blocks: nn.Module = model

    def forward(self, image: Tensor) -> list[Tensor]:
        return list(self.blocks(image))


def conv_block(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def upsample(features: Tensor, factor: int) -> Tensor:
    if factor == 1:
        return features
    return functional.interpolate(features, scale_factor=float(factor), mode="bilinear")


class Pyramid(nn.Module):
    """Adds each coarser level, upsampled, to a 1 x 1 convolution of the next finer one.

    Levels go in and come out finest first.
    """

    def __init__(self, channels: Sequence[int], widths: Sequence[int]) -> None:
        super().__init__()
        self.laterals = nn.ModuleList(
            nn.Conv2d(inputs, width, 1) for inputs, width in zip(channels, widths, strict=True)
        )
        self.channels = [widths[0], *widths[:-1]]
        self.mixers = nn.ModuleList(map(conv_block, widths, self.channels))

    def forward(self, levels: Sequence[Tensor]) -> list[Tensor]:
        merged: list[Tensor] = []
        for level, lateral, mixer in reversed(
            list(zip(levels, self.laterals, self.mixers, strict=True))
        ):
            features = lateral(level)
            if merged:
                features = features + upsample(merged[0], 2)
            merged.insert(0, mixer(features))
        return merged


def pixel_head(channels: int, stride: int, prior: float = -3.0) -> nn.Sequential:
    """One logit for each input pixel, from features at a stride."""
    logits = nn.Conv2d(channels, stride**2, 1)
    if logits.bias is not None:
        nn.init.constant_(logits.bias, prior)
    return nn.Sequential(logits, nn.PixelShuffle(stride))
