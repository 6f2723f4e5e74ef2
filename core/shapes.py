"""Between masks and polygons, both in pixels of the working grid."""

from typing import Any

import numpy as np
import shapely
from osgeo import gdal, gdal_array, ogr
from shapely import Geometry, MultiPolygon, Polygon

from .arrays import Floats, Mask, Pixels
from .windows import Window

Geometries = Pixels


def polygons_of(geometry: Geometry) -> Geometries:
    """Its polygons, without the lines and points that clipping and repair leave."""
    parts: Geometries = shapely.get_parts(shapely.get_parts(geometry))
    return parts.compress((shapely.get_type_id(parts) == 3) & ~shapely.is_empty(parts))


def as_multipolygon(geometry: Geometry) -> MultiPolygon:
    if isinstance(geometry, MultiPolygon):
        return geometry
    alone = isinstance(geometry, Polygon) and not geometry.is_empty
    return MultiPolygon([geometry] if alone else list(polygons_of(geometry)))


def repaired(geometry: Geometry) -> MultiPolygon:
    """Valid, with the ground that overlapping parts share kept rather than cancelled."""
    if shapely.is_valid(geometry):
        return as_multipolygon(geometry)
    return union(polygons_of(shapely.make_valid(polygons_of(geometry))))


def union(shapes: Geometries) -> MultiPolygon:
    return as_multipolygon(shapely.union_all(shapes))


def merged(pieces: Geometries) -> MultiPolygon:
    """The union of pixel outlines, without the vertices that seams leave on straight edges."""
    if len(pieces) == 1:
        return as_multipolygon(pieces[0])
    return as_multipolygon(shapely.simplify(shapely.union_all(pieces), 0))


def trace(labels: Pixels, window: Window) -> tuple[Geometries, Pixels]:
    """The outline along pixel edges of each connected run of a label but 0, and that label."""
    if not labels.any():
        return np.empty(0, object), np.empty(0, int)
    # Repeated rows and columns hold no corner, so GDAL is spared them.
    rows = _changes(labels)
    cols = _changes(labels[rows[:-1]].T)
    brief = labels[rows[:-1]].take(cols[:-1], axis=1)
    raster = gdal_array.OpenArray(brief.astype(np.int32, copy=False))
    mask = gdal_array.OpenArray((brief != 0).view(np.uint8))
    with _scratch() as source:
        layer = source.CreateLayer("outlines")
        layer.CreateField(ogr.FieldDefn("label", ogr.OFTInteger))
        gdal.Polygonize(raster.GetRasterBand(1), mask.GetRasterBand(1), layer, 0)
        found = [(bytes(row.GetGeometryRef().ExportToWkb()), row.GetField(0)) for row in layer]
    outlines, values = zip(*found, strict=True)

    def restored(points: Floats) -> Floats:
        across, down = points.astype(np.intp).T
        return np.column_stack([cols[across] + window.left, rows[down] + window.top]).astype(float)

    return shapely.transform(shapely.from_wkb(outlines), restored), np.array(values)


def _changes(labels: Pixels) -> Pixels:
    """Where each run of equal rows begins, and where the last one ends."""
    return np.flatnonzero(np.r_[True, (labels[1:] != labels[:-1]).any(axis=1), True])


def burn(geometry: Geometry, window: Window) -> Mask:
    """The pixels whose centres the polygons cover."""
    box = shapely.box(*window.bounds)
    shapely.prepare(geometry)
    if not geometry.intersects(box):
        return np.zeros(window.shape, bool)
    if geometry.contains(box):
        return np.ones(window.shape, bool)
    burnt = np.zeros(window.shape, np.uint8)
    raster = gdal_array.OpenArray(burnt)
    raster.SetGeoTransform((window.left, 1, 0, window.top, 0, 1))
    near = as_multipolygon(shapely.clip_by_rect(geometry, *window.grown(1).bounds))
    with _scratch() as source:
        layer = source.CreateLayer("polygons")
        feature = ogr.Feature(layer.GetLayerDefn())
        feature.SetGeometry(ogr.CreateGeometryFromWkb(near.wkb))
        layer.CreateFeature(feature)
        gdal.RasterizeLayer(raster, [1], layer, burn_values=[1])
    raster.FlushCache()
    return burnt.view(bool)


def _scratch() -> Any:
    # GDAL 3.11 folded the vector driver "Memory" into "MEM".
    name = "MEM" if int(gdal.VersionInfo()) >= 3_110_000 else "Memory"
    return gdal.GetDriverByName(name).Create("", 0, 0, 0, gdal.GDT_Unknown)
