"""Masks for chips that are only known to hold oil somewhere. They are model-labelled."""

import cv2
import numpy as np
from scipy import ndimage

from ...core.arrays import Floats, Pixels
from .augment import blur, grow

SEA, UNSURE, OIL = 0, 128, 255


def label_darkest(contrast_db: Floats) -> Pixels:
    """Mark the darkest formations as oil, and fainter ones and all rims as unsure."""
    valid = ~np.isnan(contrast_db)
    smooth = blur(np.where(valid, contrast_db, np.nanmedian(contrast_db)), 1.8)
    coarse = cv2.resize(smooth, None, fx=1 / 16, fy=1 / 16, interpolation=cv2.INTER_AREA)
    around = cv2.resize(ndimage.median_filter(coarse, 13, mode="reflect"), smooth.shape[::-1])
    depth = np.where(valid, around - smooth, 0)
    noise = 1.48 * np.median(np.abs(depth[valid]))
    deepest = np.quantile(depth, 0.9995)
    formations, _ = ndimage.label(depth > max(0.35 * deepest, 2.5 * noise))
    seeds = np.unique(formations[depth > max(0.6 * deepest, 4 * noise)])
    sizes = np.bincount(formations.ravel())
    oil = np.isin(formations, seeds[(seeds > 0) & (sizes[seeds] >= 20)])
    label = np.full(depth.shape, SEA if oil.any() else UNSURE, np.uint8)
    label[grow(oil | (depth > 3 * noise), 2)] = UNSURE
    label[oil] = OIL
    return label
