"""Polygons between the working grid and the world."""

from functools import partial

import numpy as np
import shapely
from osgeo import ogr
from scipy import ndimage
from shapely import MultiPolygon
from shapely.affinity import translate

from .arrays import Floats
from .earth import WGS84, is_geographic, transformation, wrap_near
from .grid import Grid
from .inputs import Area, Bounds
from .proj_thread import on_proj_thread
from .shapes import Geometries, as_multipolygon, polygons_of, repaired
from .windows import Window

# Straight edges are cut this fine before a mapping bends them.
_SEGMENTS_A_SIDE = 256
_SEGMENT_PX = 32
_LATTICE = 48


def boxes_around(grid: Grid, window: Window, crs: str | None) -> list[Bounds]:
    """Boxes in a CRS that hold a window: two where it crosses the antimeridian."""
    ring = shapely.segmentize(shapely.box(*window.grown(2).bounds), max(window.shape) / 64)
    points = grid.to_crs(shapely.get_coordinates(ring), crs)
    points = points[~np.isnan(points).any(axis=1)]
    if not len(points):
        return []
    (west, south), (east, north) = points.min(axis=0), points.max(axis=0)
    if not (crs and grid.on_earth and is_geographic(crs)):
        return [(west, south, east, north)]
    lon = np.unwrap(points[:, 0], period=360)
    if abs(lon[-1] - lon[0]) > 180:  # The ring goes round a pole.
        return [(-180, south, 180, 90) if north > 0 else (-180, -90, 180, north)]
    return lonlat_boxes(lon.min(), south, lon.max(), north)


def lonlat_boxes(west: float, south: float, east: float, north: float) -> list[Bounds]:
    """A box of any longitudes, as boxes within -180..180."""
    turns = [(max(west + turn, -180), min(east + turn, 180)) for turn in (-360, 0, 360)]
    return [(low, max(south, -90), high, min(north, 90)) for low, high in turns if low < high]


def onto_grid(area: Area, grid: Grid, window: Window) -> MultiPolygon:
    """The part of an area that is near a window, in the grid's pixels."""
    crs = area.crs_wkt or grid.georeference.output_crs
    geometry = repaired(shapely.force_2d(area.geometry))
    boxes = boxes_around(grid, window, crs)
    if crs and is_geographic(crs):  # An area may count longitudes on past 180.
        boxes = [(w + turn, s, e + turn, n) for w, s, e, n in boxes for turn in (-360, 0, 360)]
    parts: list[shapely.Polygon] = []
    for west, south, east, north in boxes:
        box = shapely.box(west, south, east, north)
        part = geometry if box.covers(geometry.envelope) else as_multipolygon(geometry & box)
        part = shapely.segmentize(part, max(east - west, north - south) / _SEGMENTS_A_SIDE)
        parts.extend(polygons_of(shapely.transform(part, partial(_many_from_crs, grid, crs))))
    return repaired(MultiPolygon([part for part in parts if np.isfinite(part.area)]))


def _many_from_crs(grid: Grid, crs: str | None, points: Floats) -> Floats:
    """A shoreline has too many points to map one by one, so a lattice is, if that is as good."""
    if len(points) < 2 * _LATTICE**2:
        return grid.from_crs(points, crs)
    low, high = points.min(axis=0), points.max(axis=0)
    nodes = np.stack(np.meshgrid(*np.linspace(low, high, _LATTICE).T, indexing="ij"))
    lattice = grid.from_crs(nodes.reshape(2, -1).T, crs).T.reshape(nodes.shape)
    places = ((points - low) / (high - low) * (_LATTICE - 1)).T
    moved = np.column_stack(
        [ndimage.map_coordinates(axis, places, order=1, mode="nearest") for axis in lattice]
    )
    checked = slice(None, None, len(points) // 500)
    error_px = np.abs(moved[checked] - grid.from_crs(points[checked], crs)).max()
    return moved if error_px < 0.5 and np.isfinite(lattice).all() else grid.from_crs(points, crs)


def footprint(grid: Grid) -> Area:
    crs = grid.georeference.crs
    outline = shapely.segmentize(shapely.box(*grid.extent.bounds), max(grid.extent.shape) / 64)
    return Area(shapely.transform(outline, lambda points: grid.to_crs(points, crs)), crs)


def into_world(outlines: Geometries, grid: Grid) -> list[MultiPolygon]:
    """In the output CRS."""
    crs = grid.georeference.output_crs
    if not grid.georeference.curved:
        return list(shapely.transform(outlines, lambda points: grid.to_crs(points, crs)))
    dense = shapely.segmentize(outlines, _SEGMENT_PX)
    placed = shapely.transform(dense, lambda points: grid.to_crs(points, WGS84))
    return [repaired(_cut_at_antimeridian(outline)) for outline in placed]


def in_wgs84(shape: shapely.Geometry, crs_wkt: str) -> MultiPolygon:
    """Cut in two where it crosses the antimeridian."""

    def move() -> bytes:
        mapping = transformation(crs_wkt, WGS84)
        transformer = ogr.GeomTransformer(mapping, ["WRAPDATELINE=YES"])
        return bytes(transformer.Transform(ogr.CreateGeometryFromWkb(shape.wkb)).ExportToWkb())

    return repaired(shapely.from_wkb(on_proj_thread(move)))


def _cut_at_antimeridian(outline: MultiPolygon) -> MultiPolygon:
    west, _, east, _ = outline.bounds
    if not east - west > 180:
        return outline

    def eastward(points: Floats) -> Floats:
        return np.column_stack([wrap_near(points[:, 0], 180), points[:, 1]])

    whole = repaired(shapely.transform(outline, eastward))
    halves = (
        whole & shapely.box(0, -90, 180, 90),
        translate(whole & shapely.box(180, -90, 360, 90), -360),
    )
    return MultiPolygon([part for half in halves for part in as_multipolygon(half).geoms])
