"""Reading an area of interest, or land, from a vector file."""

from pathlib import Path

import shapely
from osgeo import gdal

from .earth import is_geographic
from .errors import SlickBrickError
from .gdal_scope import gdal_scope
from .inputs import Area, Bounds
from .shapes import polygons_of


@gdal_scope()
def read_polygons(path: Path, bounds: Bounds | None = None) -> Area:
    """The polygons of a file's one layer; with `bounds` in degrees, only those near them."""
    try:
        with gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR) as dataset:
            if dataset.GetLayerCount() != 1:
                raise SlickBrickError(
                    "{path} has {count} layers. Save the one you mean as a file of its own.",
                    path=path,
                    count=dataset.GetLayerCount(),
                )
            layer = dataset.GetLayer(0)
            crs = layer.GetSpatialRef() and layer.GetSpatialRef().ExportToWkt()
            if bounds and crs and is_geographic(crs) and layer.GetExtent()[1] <= 181:
                layer.SetSpatialFilterRect(*bounds)
            shapes = [
                row.GetGeometryRef().GetLinearGeometry() for row in layer if row.GetGeometryRef()
            ]
    except RuntimeError as error:
        raise SlickBrickError("Cannot read {path}: {cause}.", path=path, cause=error) from error
    parts = polygons_of(shapely.from_wkb([bytes(shape.ExportToIsoWkb()) for shape in shapes]))
    if not len(parts) and (shapes or not bounds):
        raise SlickBrickError("{path} holds no polygons. Choose a polygon layer.", path=path)
    return Area(shapely.MultiPolygon(list(parts)), crs)
