"""Mixed precision, where the hardware makes it faster."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor, nn


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cpu":
        return bool(torch.cpu._is_avx512_bf16_supported())
    return device.type == "mps" or torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def mixed_precision(network: nn.Module, device: torch.device) -> Iterator[None]:
    """On a CPU, depthwise convolutions stay in float32: their bfloat16 gradient is far slower."""
    enabled = has_bfloat16(device)
    depthwise = [
        module
        for module in network.modules()
        if enabled and device.type == "cpu" and isinstance(module, nn.Conv2d) and module.groups > 1
    ]
    for module in depthwise:
        vars(module)["forward"] = partial(_in_float32, module)
    try:
        with torch.autocast(device.type, torch.bfloat16, enabled=enabled):
            yield
    finally:
        for module in depthwise:
            del vars(module)["forward"]


def _in_float32(convolution: nn.Conv2d, features: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        return nn.Conv2d.forward(convolution, features.float()).to(features.dtype)
