"""Reading polygons from a vector file."""

from pathlib import Path
from typing import Any

import shapely
from osgeo import gdal, ogr

from .earth import is_geographic
from .errors import SlickBrickError
from .files import split_layer
from .gdal_scope import gdal_scope
from .inputs import KEPT_FIELDS, Area, Bounds, Features, RasterInput
from .shapes import as_multipolygon, polygons_of


def read_polygons(path: Path, bounds: Bounds | None = None) -> Area:
    """A layer as one area; with `bounds` in degrees, only the polygons near them."""
    features = read_features(path, bounds)
    if not len(features) and not bounds:
        raise _no_polygons(path)
    return Area(shapely.MultiPolygon(list(polygons_of(features.shapes))), features.crs_wkt)


@gdal_scope()
def read_labels(path: Path) -> Features | RasterInput:
    """Polygons, or a mask. Of a file with several layers, the one result is meant."""
    if _opens(path, gdal.OF_RASTER) and not _opens(path, gdal.OF_VECTOR):
        return RasterInput(str(path))
    return read_features(path, result=True)


def _opens(path: Path, kind: int) -> bool:
    try:
        gdal.OpenEx(str(path), kind | gdal.OF_VERBOSE_ERROR).Close()
    except RuntimeError:
        return False
    return True


@gdal_scope()
def read_features(path: Path, bounds: Bounds | None = None, *, result: bool = False) -> Features:
    """`file|layername=name` chooses a layer. With `result`, so does being the only result."""
    file, name = split_layer(path)
    try:
        with gdal.OpenEx(str(file), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR) as dataset:
            layer = _layer(dataset, file, name, result)
            crs = _crs(layer)
            if bounds and crs and is_geographic(crs) and layer.GetExtent()[1] <= 181:
                layer.SetSpatialFilterRect(*bounds)
            kept = [field for field in KEPT_FIELDS if layer.FindFieldIndex(field, 1) >= 0]
            rows = [
                (_shape(row.GetGeometryRef()), {field: row.GetField(field) for field in kept})
                for row in layer
                if row.GetGeometryRef()
            ]
    except (RuntimeError, shapely.errors.GEOSException) as error:
        raise SlickBrickError("Cannot read {path}: {cause}.", path=path, cause=error) from error
    if rows and all(shape.is_empty for shape, _ in rows):
        raise _no_polygons(path)
    return Features.of(path.name, [row for row in rows if not row[0].is_empty], crs)


def _layer(dataset: Any, file: Path, name: str, result: bool) -> Any:
    layers = [dataset.GetLayer(index) for index in range(dataset.GetLayerCount())]
    layers = [layer for layer in layers if layer.GetGeomType() != ogr.wkbNone]
    if not layers:
        raise _no_polygons(file)
    chosen = [layer for layer in layers if name in ("", layer.GetName())]
    if result and len(chosen) > 1:
        chosen = [layer for layer in chosen if layer.FindFieldIndex("review", 1) >= 0]
    if len(chosen) != 1:
        raise SlickBrickError(
            "Say which layer of {path} you mean, as {path}|layername=NAME. It has: {names}.",
            path=file,
            names=", ".join(layer.GetName() for layer in layers),
        )
    return chosen[0]


def _crs(layer: Any) -> str | None:
    """A GeoPackage may hold a placeholder for no CRS."""
    crs = layer.GetSpatialRef()
    return crs.ExportToWkt() if crs and not str(crs.GetName()).startswith("Undefined") else None


def _shape(geometry: Any) -> shapely.MultiPolygon:
    flat = geometry.GetLinearGeometry()
    flat.FlattenTo2D()
    flat.CloseRings()
    return as_multipolygon(shapely.from_wkb(bytes(flat.ExportToWkb())))


def _no_polygons(path: Path) -> SlickBrickError:
    return SlickBrickError("{path} holds no polygons. Choose a polygon layer.", path=path)
