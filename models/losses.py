"""Segmentation losses over the pixels whose truth is known."""

from torch import Tensor
from torch.nn import functional


def cross_entropy(logits: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    total = functional.binary_cross_entropy_with_logits(logits, truth, weight, reduction="sum")
    return total / weight.sum().clamp(min=1)


def dice(logits: Tensor, truth: Tensor, weight: Tensor, *, per_sample: bool = False) -> Tensor:
    """Pooled over the batch, or sample by sample so that small objects count as much as large."""
    axes = (1, 2, 3) if per_sample else (0, 1, 2, 3)
    found, truth = logits.sigmoid() * weight, truth * weight
    area = truth.sum(axes)
    misfit = 1 - 2 * (found * truth).sum(axes) / (found.sum(axes) + area).clamp(min=1)
    return (misfit * (area > 0)).sum() / (area > 0).sum().clamp(min=1)


def peak_cross_entropy(logits: Tensor, truth: Tensor, weight: Tensor, cell_px: int = 4) -> Tensor:
    """Judge a sample by its strongest response, as an operator judges a list of detections.

    The strongest response on an object should be sure, and the strongest in an empty sample none.
    """
    logits, truth, weight = (functional.avg_pool2d(x, cell_px) for x in (logits, truth, weight))
    present = truth.amax((1, 2, 3), keepdim=True) > 0.2
    counted = (truth > 0.2) | (~present & (weight > 0.9))
    peaks = logits.masked_fill(~counted, -20).flatten(1).topk(4).values.mean(1)
    return functional.binary_cross_entropy_with_logits(peaks, present.flatten().to(peaks.dtype))
