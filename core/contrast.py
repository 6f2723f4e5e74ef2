"""SAR preparation shared by training and detection: decibels relative to the surrounding sea."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from .arrays import Floats, Mask, Pixels, block_mean, round_up

FLOOR_DB = -20.0
CEILING_DB = 10.0
# What a network is given for land and nodata: brighter than anything that is valid.
BLANK_DB = 15.0

CELL_PX = 16
NODE_PX = 64
REACH_PX = 256
# High enough that the level is the sea's until oil covers three quarters of the window.
SEA_QUANTILE = 0.75

_SOLID_PX = 9
# As far as blanked ground is felt.
SOLID_REACH_PX = _SOLID_PX + 1


def decibels(power: Floats) -> Floats:
    return np.float32(10) * np.log10(power)


def quicklook_power(grey: Pixels, *, black_border: bool = False) -> Floats:
    """Read 8-bit values as amplitude. Solid white, and a solid black border, are blanked ground."""
    power = np.square(np.maximum(grey, 1), dtype=np.float32)
    power[_solid(grey >= 253)] = np.nan
    if black_border:
        power[_solid(grey <= 1)] = np.nan
    return power


def _solid(mask: Mask) -> Mask:
    if not mask.any():
        return mask
    cores = ndimage.minimum_filter(mask, _SOLID_PX)
    # Two pixels wider than it was eroded, to take the ringing that JPEG leaves along an edge.
    grown: Mask = ndimage.maximum_filter(cores, _SOLID_PX + 4)
    return grown


def cell_means(db: Floats) -> Floats:
    return block_mean(db, CELL_PX, CELL_PX)


def sea_level(cells: Floats) -> Floats:
    """The sea's backscatter at each pixel, from cell means that overhang by REACH_PX on all sides.

    The area inside the overhang must be a multiple of NODE_PX. The level is estimated on a
    lattice of that spacing, so it does not depend on how a scene is cut into such areas.
    """
    span, step = 2 * REACH_PX // CELL_PX, NODE_PX // CELL_PX
    windows = sliding_window_view(cells, (span, span))[::step, ::step]
    ranked = np.sort(windows.reshape(*windows.shape[:2], -1))
    count = np.count_nonzero(~np.isnan(ranked), axis=-1, keepdims=True)
    rank = (SEA_QUANTILE * np.maximum(count - 1, 0)).round().astype(np.intp)
    nodes = np.take_along_axis(ranked, rank, axis=-1)[..., 0]
    return _spread_rows(_spread_rows(nodes.T).T)


def _spread_rows(nodes: Floats) -> Floats:
    share = (np.arange(NODE_PX, dtype=np.float32)[:, None] + 0.5) / NODE_PX
    rows: Floats = np.diff(nodes, axis=0)[:, None] * share
    rows += nodes[:-1, None]
    return rows.reshape(-1, nodes.shape[1])


def chip_contrast(db: Floats) -> Floats:
    """The contrast of an image that is held whole."""
    height, width = db.shape
    cells = cell_means(db)
    reach = REACH_PX // CELL_PX
    margins = [(reach, reach + round_up(n, NODE_PX // CELL_PX) - n) for n in cells.shape]
    return db - sea_level(np.pad(cells, margins, constant_values=np.nan))[:height, :width]


def network_input(contrast_db: Floats) -> Floats:
    clipped = np.clip(contrast_db, FLOOR_DB, CEILING_DB)
    clipped[np.isnan(clipped)] = BLANK_DB
    return clipped
