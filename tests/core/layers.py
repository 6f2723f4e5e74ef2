"""Vector files, written and read back."""

import json
from pathlib import Path

import shapely
from osgeo import gdal

from slickbrick.core.earth import reproject
from slickbrick.tests.core.rasters import UTM


def write_polygons(path, shapes, crs=UTM, source=UTM, **columns):
    features = [
        {
            "type": "Feature",
            "properties": {name: values[index] for name, values in columns.items()},
            "geometry": shapely.geometry.mapping(
                shapely.transform(shape, lambda points: reproject(points, source, crs))
            ),
        }
        for index, shape in enumerate(shapes)
    ]
    named = {"type": "name", "properties": {"name": crs}}
    Path(path).write_text(
        json.dumps({"type": "FeatureCollection", "crs": named, "features": features})
    )
    return str(path)


def rows(path, layer=0):
    with gdal.OpenEx(str(path)) as dataset:
        return [json.loads(row.ExportToJson()) for row in dataset.GetLayer(layer)]
