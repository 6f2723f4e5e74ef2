"""Res6-Deep11: an autoencoder that learns oil-free sea, and marks what it cannot rebuild."""

from collections.abc import Sequence

import torch
from timm.models.resnet import BasicBlock
from torch import Tensor, nn
from torch.nn import functional

from ...core.contrast import CEILING_DB
from .base import Network
from .layers import Pretrained, timm_model, upsample
from .renorm import BatchRenorm

_UNIT_DB = 2.0
_BRIGHTEST_DB = 2.5
# What the decoder can draw: the sea's own variation, and not the depth of a slick.
_DRAWN_DB = 1.5
_FAINTEST_DB = 1.0
_EVEN_ODDS_ERROR = 4.0
_SMOOTHING_PX = 2.5
# The blocks of a ResNet-18 that the six start from.
_RESNET_BLOCKS = ("layer1.0", "layer1.1", "layer2.0", "layer2.1", "layer3.0", "layer4.0")


class Res6Deep11(Network):
    """`width` 64 is ResNet-18's; a narrower encoder starts from its leading channels.

    `compare_in_loss` and `compare_in_score` switch multistage feature comparison. `dark_only`
    ignores whatever is brighter than the sea, which is what keeps ships from mattering.
    """

    input_channels = 1
    outputs = ("score",)
    smoothing: Tensor

    def __init__(
        self,
        encoder: str = "resnet18.a1_in1k",
        *,
        width: int = 24,
        compare_in_loss: bool = True,
        compare_in_score: bool = True,
        dark_only: bool = True,
        enhancements: Sequence[str] = (),
        pretrained: Pretrained = False,
    ) -> None:
        super().__init__()
        self.enhancements = tuple(enhancements)
        self.options = {
            "encoder": encoder,
            "width": width,
            "compare_in_loss": compare_in_loss,
            "compare_in_score": compare_in_score,
            "dark_only": dark_only,
            "enhancements": list(enhancements),
        }
        bell = torch.exp(-0.5 * (torch.arange(-5, 6) / _SMOOTHING_PX) ** 2)
        self.register_buffer("smoothing", bell / bell.sum())
        w = width
        self.stem = nn.Sequential(
            *_block(nn.Conv2d(1, w, 7, 2, 3, bias=False)), nn.MaxPool2d(3, 2, 1)
        )
        widths = (w, w, w, 2 * w, 2 * w, 4 * w, 8 * w)
        self.encoder = nn.ModuleList(map(_residual, widths, widths[1:]))
        self.decoder = nn.ModuleList(
            [
                _bicubic(8 * w, 4 * w),
                _plain(4 * w, 4 * w),
                _transposed(4 * w, 2 * w),
                _plain(2 * w, 2 * w),
                _bicubic(2 * w, w),
                _plain(w, w),
                _transposed(w, w // 2),
                _plain(w // 2, w // 3),
                _transposed(w // 3, 4),
                _plain(4, 4, kernel=1),
                nn.Sequential(nn.Conv2d(4, 1, 3, padding=1), nn.Tanh()),
            ]
        )
        if pretrained:
            self._start_from(timm_model(encoder, pretrained, in_chans=1).state_dict())

    def stages(self, contrast_db: Tensor) -> list[tuple[Tensor, Tensor]]:
        """What was encoded and what was decoded: the image, then features at strides 4 and 8."""
        sea_db = contrast_db * (contrast_db <= CEILING_DB)
        if self.options["dark_only"]:
            sea_db = sea_db.clamp(max=_BRIGHTEST_DB)
        image = self._smooth(sea_db) / _UNIT_DB
        encoded = [self.stem(image).contiguous(memory_format=torch.channels_last)]
        for block in self.encoder:
            encoded.append(block(encoded[-1]))
        decoded = [encoded[-1]]
        for block in self.decoder:
            decoded.append(block(decoded[-1]))
        rebuilt = decoded[-1] * (_DRAWN_DB / _UNIT_DB)
        return [(image, rebuilt), (encoded[2], decoded[6]), (encoded[4], decoded[4])]

    def forward(self, contrast_db: Tensor) -> tuple[Tensor, ...]:
        (image, rebuilt), *features = self.stages(contrast_db)
        error = (image - rebuilt).square()
        if self.options["compare_in_score"]:
            for (ours, theirs), stride in zip(features, (4, 8), strict=True):
                error = error + upsample((ours - theirs).square().mean(1, keepdim=True), stride)
        if self.options["dark_only"]:
            error = error * (-image - _FAINTEST_DB / _UNIT_DB).clamp(0, 1)
        error = self._smooth(error)
        return (error / (error + _EVEN_ODDS_ERROR),)

    def _smooth(self, image: Tensor) -> Tensor:
        """No decoder can rebuild speckle, whose error would otherwise swamp a slick's."""
        padded = functional.pad(image, (5, 5, 5, 5), "replicate")
        across = functional.conv2d(padded, self.smoothing.view(1, 1, 1, -1))
        return functional.conv2d(across, self.smoothing.view(1, 1, -1, 1))

    @torch.no_grad()
    def _start_from(self, resnet: dict[str, Tensor]) -> None:
        kernels = {"conv1.weight": self.stem.get_parameter("0.weight")}
        for source, block in zip(_RESNET_BLOCKS, self.encoder, strict=True):
            kernels |= {f"{source}.{n}": p for n, p in block.named_parameters() if p.dim() == 4}
        for name, kernel in kernels.items():
            kernel.copy_(resnet[name][: kernel.shape[0], : kernel.shape[1]])


def _block(convolution: nn.Conv2d | nn.ConvTranspose2d) -> nn.Sequential:
    return nn.Sequential(convolution, BatchRenorm(convolution.out_channels), nn.ReLU(inplace=True))


def _residual(inputs: int, outputs: int) -> nn.Module:
    stride, shortcut = 1, None
    if inputs != outputs:
        stride = 2
        shortcut = nn.Sequential(nn.Conv2d(inputs, outputs, 1, 2, bias=False), BatchRenorm(outputs))
    block: nn.Module = BasicBlock(inputs, outputs, stride, shortcut, norm_layer=BatchRenorm)
    return block


def _plain(inputs: int, outputs: int, kernel: int = 3) -> nn.Sequential:
    return _block(nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False))


def _transposed(inputs: int, outputs: int) -> nn.Sequential:
    return _block(nn.ConvTranspose2d(inputs, outputs, 2, 2, bias=False))


def _bicubic(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(*_plain(inputs, outputs), nn.Upsample(scale_factor=2, mode="bicubic"))
