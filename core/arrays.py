"""Array types, and the block arithmetic that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Pixels = NDArray[Any]


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def pad_to(image: Pixels, height: int, width: int, fill: float) -> Pixels:
    """Extend the last two axes at their far ends."""
    rows, cols = image.shape[-2:]
    if (rows, cols) == (height, width):
        return image
    padded = np.full((*image.shape[:-2], height, width), fill, image.dtype)
    padded[..., :rows, :cols] = image
    return padded


def sum_by(groups: Pixels, values: Pixels, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(float, copy=False)


def block_sum(image: Pixels, rows: int, cols: int) -> Floats:
    """Sum blocks of rows x cols over the last two axes, which they must divide."""
    *lead, height, width = image.shape
    strips = image.reshape(*lead, height // rows, rows, width).sum(axis=-2, dtype=np.float32)
    # NumPy reduces a short last axis several times slower than it adds strided views.
    total: Floats = strips[..., 0::cols].copy()
    for offset in range(1, cols):
        total += strips[..., offset::cols]
    return total


def block_mean(image: Floats, rows: int, cols: int) -> Floats:
    """Average blocks, ignoring NaN. A block that is more than half NaN is NaN."""
    height, width = image.shape[-2:]
    image = pad_to(image, round_up(height, rows), round_up(width, cols), np.nan)
    total = block_sum(image, rows, cols)
    mean: Floats = total / np.float32(rows * cols)
    # NaN is mostly a margin, so only the columns of blocks that hold any are averaged again.
    holed = np.isnan(total).reshape(-1, total.shape[-1]).any(axis=0)
    if holed.any():
        part = image if holed.all() else image[..., holed.repeat(cols)]
        valid = ~np.isnan(part)
        count = block_sum(valid, rows, cols)
        count[2 * count < rows * cols] = np.nan
        mean[..., holed] = block_sum(np.where(valid, part, 0), rows, cols) / count
    return mean


def is_grey(bands: Floats, tolerance: float) -> bool:
    """Whether the bands differ by no more than a share of their brightness."""
    return bool(np.nanmean(np.ptp(bands, axis=0)) <= tolerance * np.nanmean(np.abs(bands)))
