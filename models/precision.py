"""Mixed precision, where the hardware makes it faster."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor, nn


def short_type(device: torch.device) -> torch.dtype | None:
    """A GPU from before bfloat16 gets float16, whose gradients need scaling."""
    if device.type == "cpu":
        return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else None
    if device.type == "cuda" and not torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.float16
    return torch.bfloat16


@contextmanager
def mixed_precision(network: nn.Module, device: torch.device) -> Iterator[None]:
    """On a CPU, depthwise convolutions stay in float32: their bfloat16 gradient is far slower."""
    short = short_type(device)
    depthwise = [
        module
        for module in network.modules()
        if short and device.type == "cpu" and isinstance(module, nn.Conv2d) and module.groups > 1
    ]
    for module in depthwise:
        vars(module)["forward"] = partial(_in_float32, module)
    try:
        with torch.autocast(device.type, short, enabled=short is not None):
            yield
    finally:
        for module in depthwise:
            del vars(module)["forward"]


def _in_float32(convolution: nn.Conv2d, features: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        return nn.Conv2d.forward(convolution, features.float()).to(features.dtype)
