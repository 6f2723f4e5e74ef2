"""The baseline: a restatement of the adaptive threshold in SNAP's oil spill detection."""

import numpy as np
from scipy import ndimage

from ..core.arrays import Floats, Mask, Pixels

_TARGET_M, _BACKGROUND_M = 500, 4_500
_DEPTH_DB = 2
_SMALLEST_M2 = 100_000


def dark_spots(power: Floats, pixel_m: float) -> Pixels:
    """Clusters numbered from the largest. NaN is land or nodata."""
    valid = ~np.isnan(power)
    target, background = (
        _mean(power, valid, round(size_m / pixel_m) | 1) for size_m in (_TARGET_M, _BACKGROUND_M)
    )
    labels, _ = ndimage.label(valid & (target < background * 10 ** (-_DEPTH_DB / 10)))
    areas_m2 = np.bincount(labels.ravel()) * pixel_m**2
    areas_m2[0] = 0
    ranks: Pixels = (np.argsort(np.argsort(-areas_m2)) + 1) * (areas_m2 >= _SMALLEST_M2)
    return np.asarray(ranks[labels])


def _mean(power: Floats, valid: Mask, size_px: int) -> Floats:
    total = ndimage.uniform_filter(np.where(valid, power, 0), size_px, np.float64)
    means: Floats = total / np.maximum(ndimage.uniform_filter(valid, size_px, np.float64), 1e-9)
    return means
