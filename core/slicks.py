"""Measuring slicks."""

import numpy as np
import shapely
from scipy import ndimage

from .arrays import Floats, Mask, Pixels
from .contrast import CEILING_DB
from .earth import WGS84, azimuth, wrap_near
from .grid import Grid
from .outlines import Outlines
from .search import Cell
from .shapes import Geometries
from .windows import Window

# The sea that a slick is compared with lies within this margin, and clearly is not oil.
_SEA_MARGIN_PX = 24
_SEA_SCORE = 0.2
_NEAR_EDGE_PX = 3
# Border noise is a long, straight band on the edge, many times longer than it is deep.
_BORDER_LENGTH_PX = 250
_BORDER_ASPECT = 12


def tally_slicks(cell: Cell) -> dict[str, Floats]:
    contrast_db, score = cell.maps["contrast"], cell.maps["score"]
    sea = np.zeros((2, cell.count))
    for index, box in enumerate(ndimage.find_objects(cell.labels) if cell.count else []):
        near = tuple(slice(max(s.start - _SEA_MARGIN_PX, 0), s.stop + _SEA_MARGIN_PX) for s in box)
        around = contrast_db[near][(score[near] < _SEA_SCORE) & (contrast_db[near] < CEILING_DB)]
        sea[:, index] = around.sum(), len(around)
    return {
        "contrast": cell.total(contrast_db),
        "sea_contrast": sea[0],
        "sea_pixels": sea[1],
        "border": cell.total(cell.maps["border"]),
    }


def near_border(no_data: Mask, window: Window, extent: Window) -> Mask:
    """The pixels of a window that are close to nodata or to the end of the scene."""
    near = np.ones_like(no_data)
    if inner := extent.grown(-_NEAR_EDGE_PX) & window:
        near[inner.inside(window)] = False
    if no_data.any():
        near |= ndimage.maximum_filter(no_data, 2 * _NEAR_EDGE_PX + 1)
    return near


def is_border_noise(slicks: Outlines) -> Mask:
    envelopes = shapely.oriented_envelope(slicks.shapes)
    length_px = 2 * shapely.minimum_bounding_radius(envelopes)
    narrow = length_px**2 > _BORDER_ASPECT * shapely.area(envelopes)
    hugs_edge = slicks.sums["border"] / _NEAR_EDGE_PX > 0.7 * length_px
    noise: Mask = narrow & hugs_edge & (length_px > _BORDER_LENGTH_PX)
    return noise


def slick_scores(slicks: Outlines) -> Floats:
    """The peak says whether any part is surely oil, and the mean ranks those where one is."""
    return 0.75 * slicks.peak + 0.25 * slicks.mean("score")


def damping_db(slicks: Outlines) -> Floats:
    sea_db = slicks.sums["sea_contrast"] / np.maximum(slicks.sums["sea_pixels"], 1)
    return (sea_db - slicks.mean("contrast")).round(1)


def at_edge(shapes: Geometries, searched: shapely.MultiPolygon) -> Mask:
    """Whether a slick may go on beyond the ground that was searched."""
    shapely.prepare(searched)
    inside: Mask = shapely.contains_properly(searched, shapes)
    return ~inside


def measure(shapes: Geometries, grid: Grid) -> dict[str, Pixels]:
    """Length, width and bearing are those of the smallest rectangle around a slick."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(shapes)).reshape(-1, 5, 2)
    first, second, third = (
        grid.to_metres(corners[:, :3].reshape(-1, 2)).reshape(-1, 3, 3).transpose(1, 0, 2)
    )
    sides = np.stack([second - first, third - second])
    lengths = np.linalg.norm(sides, axis=-1)
    lonlat = np.full((len(shapes), 2), np.nan)
    if grid.on_earth:
        lonlat = grid.to_crs(shapely.get_coordinates(shapely.centroid(shapes)), WGS84)
    long_side = np.where((lengths[0] >= lengths[1])[:, None], sides[0], sides[1])
    # A shape's parts that only meet at a corner are one fragment.
    fragments = shapely.get_num_geometries(shapely.buffer(shapes, 0.1, join_style="bevel"))
    return {
        "length_m": lengths.max(axis=0).round(),
        "width_m": lengths.min(axis=0).round(),
        "bearing": (azimuth(lonlat, long_side).round(1) % 180).round(1),
        "parts": fragments,
        "lon": wrap_near(lonlat[:, 0], 0).round(5),
        "lat": lonlat[:, 1].round(5),
    }
