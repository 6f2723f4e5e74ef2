"""The optional enhancements of SAR contrast that a card can ask for."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np
from scipy import ndimage

from .arrays import Floats, pad_to, round_up
from .contrast import CEILING_DB, FLOOR_DB

_BINS = 256
_REGION_PX = 64
_CLIP_LIMIT = 3.0
_SEARCH_PX = 3
_PATCH_PX = 5


def equalise(contrast_db: Floats) -> Floats:
    """Contrast-limited adaptive histogram equalisation, keeping the sea's level at zero."""
    span = CEILING_DB - FLOOR_DB
    rows, cols = contrast_db.shape
    levels = (np.clip(contrast_db, FLOOR_DB, CEILING_DB) - FLOOR_DB) * ((_BINS - 1) / span)
    bins = pad_to(levels.round(), round_up(rows, _REGION_PX), round_up(cols, _REGION_PX), _BINS)
    down, across = np.indices(bins.shape) // _REGION_PX
    counts = np.zeros((down.max() + 1, across.max() + 1, _BINS + 1))
    np.add.at(counts, (down, across, bins.astype(int)), 1)
    shares = counts[..., :-1] / counts[..., :-1].sum(axis=-1, keepdims=True)
    clipped = np.minimum(shares, _CLIP_LIMIT / _BINS)
    curves = span * (clipped + (1 - clipped.sum(axis=-1, keepdims=True)) / _BINS).cumsum(axis=-1)
    curves -= curves[..., [round(-FLOOR_DB * (_BINS - 1) / span)]]
    places = [*((np.indices(levels.shape) + 0.5) / _REGION_PX - 0.5), levels]
    equalised: Floats = ndimage.map_coordinates(curves, places, np.float32, 1, "nearest")
    return equalised


def denoise(contrast_db: Floats) -> Floats:
    """Non-local means, as strong as the speckle that it measures."""
    rows, cols = contrast_db.shape
    padded = np.pad(contrast_db, _SEARCH_PX, "edge")
    noise_db = max(1.05 * float(np.median(np.abs(np.diff(padded)))), 1e-3)
    total, weights = np.zeros((2, rows, cols), np.float32)
    for down, across in product(range(2 * _SEARCH_PX + 1), repeat=2):
        other = padded[down : down + rows, across : across + cols]
        unlike = ndimage.uniform_filter((contrast_db - other) ** 2, _PATCH_PX) / noise_db**2
        weight = np.exp(-np.maximum(unlike - 2, 0))
        total += weight * other
        weights += weight
    means: Floats = total / weights
    return means


ENHANCEMENTS: dict[str, Callable[[Floats], Floats]] = {"nlm": denoise, "clahe": equalise}


def enhance(contrast_db: Floats, names: Iterable[str]) -> Floats:
    for name in names:
        blank = np.isnan(contrast_db)
        filled = np.nan_to_num(np.clip(contrast_db, FLOOR_DB, CEILING_DB))
        contrast_db = np.where(blank, np.float32(np.nan), ENHANCEMENTS[name](filled))
    return contrast_db
