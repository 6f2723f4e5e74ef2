"""How far slicks are from land."""

from collections.abc import Iterator

import numpy as np
import shapely

from .arrays import Floats
from .earth import WGS84, centred_on, distance_m, reproject, wrap_near
from .feedback import Feedback
from .grid import Grid
from .inputs import Area, Land
from .shapes import Geometries, as_multipolygon

FARTHEST_COAST_M = 1_000_000

_BOX_DEGREES = 2


def coast_distances_m(shapes: Geometries, grid: Grid, land: Land, feedback: Feedback) -> Floats:
    """From each shape's edge; NaN with no land within the limit.

    Land is fetched box by box, nearest first, until no box can hold a nearer shore.
    """
    if not (grid.on_earth and len(shapes)):
        return np.full(len(shapes), np.nan)
    centres = grid.to_crs(shapely.get_coordinates(shapely.centroid(shapes)), WGS84)
    # A centroid may be off centre, and the scale is only nominal.
    radii_m = 2.5 * shapely.minimum_bounding_radius(shapes) * grid.pixel_m
    nearest = np.full(len(shapes), float(FARTHEST_COAST_M))
    for box, least_m in _boxes_by_distance(centres, radii_m.max()):
        feedback.stop_if_cancelled()
        if least_m > nearest.max():
            break
        hopeful = _gaps_m(centres, box[None]) - radii_m < nearest
        if hopeful.any():
            west, south = (box - _BOX_DEGREES / 2).tolist()
            area = land((west, south, west + _BOX_DEGREES, south + _BOX_DEGREES))
            if not area.geometry.is_empty:
                plane = centred_on(box[0], box[1], "stere")
                found = _distances_m(shapes[hopeful], grid, area, plane)
                nearest[hopeful] = np.fmin(nearest[hopeful], found)
    return np.where(nearest < FARTHEST_COAST_M, nearest, np.nan)


def _boxes_by_distance(centres: Floats, radius_m: float) -> Iterator[tuple[Floats, float]]:
    """Each box's centre, and a distance that no shape is nearer to it than."""
    half = _BOX_DEGREES / 2
    axes = (np.arange(half - limit, limit, _BOX_DEGREES) for limit in (180, 90))
    boxes = np.stack(np.meshgrid(*axes), -1).reshape(-1, 2)
    spread_m = distance_m(centres[:1], centres).max() + radius_m
    gaps = _gaps_m(centres[:1], boxes)
    order = np.argsort(gaps)
    return zip(boxes[order], gaps[order] - spread_m, strict=True)


def _gaps_m(points: Floats, boxes: Floats) -> Floats:
    """No more than the distance from points to boxes, one of either against many."""
    lon = wrap_near(points[:, 0], boxes[:, 0])
    near = np.column_stack([lon, np.broadcast_to(points[:, 1], lon.shape)])
    closest = np.clip(near, boxes - _BOX_DEGREES / 2, boxes + _BOX_DEGREES / 2)
    return 0.9 * distance_m(near, closest)


def _distances_m(shapes: Geometries, grid: Grid, land: Area, plane: str) -> Floats:
    crs = land.crs_wkt or grid.georeference.output_crs or WGS84
    west, south, east, north = land.geometry.bounds
    shore = as_multipolygon(land.geometry).segmentize(max(east - west, north - south, 1e-6) / 100)
    shore = shapely.transform(shore, lambda points: reproject(points, crs, plane))
    shapely.prepare(shore)
    flat = shapely.transform(shapes, lambda points: grid.to_crs(points, plane))
    ends = reproject(shapely.get_coordinates(shapely.shortest_line(shore, flat)), plane, WGS84)
    return np.where(shore.intersects(flat), 0, distance_m(ends[::2], ends[1::2]))
