"""Batch renormalisation (Ioffe 2017)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_MOST_SCALE, _MOST_SHIFT = 3.0, 5.0
_RELAX_OVER_STEPS = 300
_MOMENTUM = 0.05


class BatchRenorm(nn.BatchNorm2d):
    """Trains against the running statistics, as inference does, so no batch's sea state leaks in.

    It starts as batch normalisation, and its limits on the correction relax as those settle.
    """

    running_mean: Tensor
    running_var: Tensor
    num_batches_tracked: Tensor

    def forward(self, input: Tensor) -> Tensor:  # noqa: A002
        if not self.training:
            return super().forward(input)
        with torch.no_grad():
            mean, variance = torch.zeros_like(self.bias), torch.ones_like(self.bias)
            functional.batch_norm(input, mean, variance, training=True, momentum=1)
            relaxed = min(int(self.num_batches_tracked) / _RELAX_OVER_STEPS, 1)
            most_scale, most_shift = 1 + (_MOST_SCALE - 1) * relaxed, _MOST_SHIFT * relaxed
            running_std = (self.running_var + self.eps).sqrt()
            scale = ((variance + self.eps).sqrt() / running_std).clamp(1 / most_scale, most_scale)
            shift = ((mean - self.running_mean) / running_std).clamp(-most_shift, most_shift)
            self.running_mean.lerp_(mean, _MOMENTUM)
            self.running_var.lerp_(variance, _MOMENTUM)
            self.num_batches_tracked += 1
        gain, bias = self.weight * scale, self.bias + self.weight * shift
        return functional.batch_norm(input, None, None, gain, bias, training=True, eps=self.eps)
