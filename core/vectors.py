"""Writing results to vector files, whole or not at all."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from osgeo import gdal, ogr

from .earth import reference
from .errors import SlickBrickError
from .files import cannot_write, scratch_beside, whole_file, writing
from .gdal_scope import gdal_scope, written
from .result import PENDING, Detection, Table

PROVENANCE_KEY = "SLICKBRICK"
# How each field shows an analyst's work, in SQL and in QGIS's expressions alike.
REVIEWED = {"review": f"review <> '{PENDING}' AND review <> ''", "note": "note <> ''"}

_DRIVERS = {".gpkg": "GPKG", ".geojson": "GeoJSON", ".json": "GeoJSON", ".shp": "ESRI Shapefile"}
_TYPES = {
    int: ogr.OFTInteger,
    bool: ogr.OFTInteger,
    float: ogr.OFTReal,
    str: ogr.OFTString,
    datetime: ogr.OFTDateTime,
}
# GDAL would refuse these only once the search is done.
_FORBIDDEN_TABLE = re.compile(r"gpkg|[`~!@#$%^&*()+\-={}|\[\]\\:\";'<>?,./]")
_SHAPEFILE_EXTRAS = (".prj", ".qix", ".sbn", ".sbx")


@gdal_scope()
def write_table(path: Path, table: Table, name: str | None = None) -> None:
    """A GeoPackage keeps its other layers. The layer is named after the file by default."""
    check_replaceable(path, name)
    driver = _driver(path)
    shapefile = driver == "ESRI Shapefile"
    options = {"GPKG": ["OVERWRITE=YES"], "ESRI Shapefile": ["ENCODING=UTF-8"]}.get(driver, [])
    crs = reference(table.crs_wkt) if table.crs_wkt else None
    try:
        with _writable(path, driver) as dataset:
            layer = dataset.CreateLayer(name or path.stem, crs, ogr.wkbMultiPolygon, options)
            for field, kind in table.fields.items():
                # A shapefile's date has no time of day.
                as_text = shapefile and kind is datetime
                definition = ogr.FieldDefn(field, ogr.OFTString if as_text else _TYPES[kind])
                if kind is bool:
                    definition.SetSubType(ogr.OFSTBoolean)
                layer.CreateField(definition)
            if driver == "GPKG" and table.record:
                layer.SetMetadataItem(PROVENANCE_KEY, json.dumps(table.record))
            for row in table.rows:
                layer.CreateFeature(_feature(layer.GetLayerDefn(), row))
    except RuntimeError as error:
        raise cannot_write(path, error) from error
    if shapefile:
        with writing(path):
            for ending in _SHAPEFILE_EXTRAS[bool(crs) :]:
                path.with_suffix(ending).unlink(missing_ok=True)


@gdal_scope()
def check_replaceable(path: Path, layer: str | None = None) -> None:
    """Refuse to replace what an analyst has reviewed, a file that is not what it says, or a
    place that cannot be written."""
    driver = _driver(path)
    if driver == "GPKG" and _FORBIDDEN_TABLE.match(layer or path.stem):
        raise SlickBrickError(
            "A GeoPackage cannot hold a layer named {name}. Begin the name with a letter, and "
            "not with gpkg.",
            name=layer or path.stem,
        )
    if driver == "ESRI Shapefile" and _exists(path.with_suffix(".shp")):
        path = path.with_suffix(".shp")  # GDAL writes the ending in lower case.
    if not _exists(path):
        with scratch_beside(path):
            return
    # Only a writer can undo the transaction of a run that was killed.
    mode = gdal.OF_UPDATE if Path(f"{path}-journal").exists() else gdal.OF_READONLY
    try:
        with gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_RASTER | mode, [driver]) as dataset:
            index = _layer_index(dataset, layer or path.stem) if driver == "GPKG" else 0
            reviewed = index is not None and _is_reviewed(dataset.GetLayer(index))
    except RuntimeError as error:
        raise cannot_write(path, error) from error
    if reviewed:
        raise SlickBrickError(
            "{path} holds review verdicts or notes, which this run would destroy. "
            "Choose another output.",
            path=path,
        )


def _is_reviewed(layer: Any) -> bool:
    if layer.FindFieldIndex("review", 1) < 0:
        return False
    held = [test for name, test in REVIEWED.items() if layer.FindFieldIndex(name, 1) >= 0]
    layer.SetAttributeFilter(" OR ".join(held))
    return layer.GetNextFeature() is not None


def _exists(path: Path) -> bool:
    with writing(path):
        return path.is_file() and path.stat().st_size > 0


def _layer_index(dataset: Any, name: str) -> int | None:
    names = [dataset.GetLayer(index).GetName().lower() for index in range(dataset.GetLayerCount())]
    return names.index(name.lower()) if name.lower() in names else None


def _driver(path: Path) -> str:
    if path.suffix.lower() not in _DRIVERS:
        raise SlickBrickError(
            "Cannot tell the format of {path}. End its name with one of: {endings}.",
            path=path,
            endings=", ".join(_DRIVERS),
        )
    return _DRIVERS[path.suffix.lower()]


@contextmanager
def _writable(path: Path, driver: str) -> Iterator[Any]:
    """QGIS may hold a GeoPackage open, so that is changed in place, in one transaction."""
    if driver == "GPKG" and _exists(path):
        with (
            written(gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE)) as dataset,
            _transaction(dataset),
        ):
            # Takes the lock first: GDAL would retry a half-made layer after the rollback.
            dataset.ExecuteSQL("DELETE FROM gpkg_contents WHERE 0")
            yield dataset
        return
    with (
        whole_file(path) as draft,
        written(
            gdal.GetDriverByName(driver).Create(str(draft), 0, 0, 0, gdal.GDT_Unknown)
        ) as dataset,
        _transaction(dataset) if driver == "GPKG" else nullcontext(),
    ):
        yield dataset


@contextmanager
def _transaction(dataset: Any) -> Iterator[None]:
    dataset.StartTransaction()
    try:
        yield
    except BaseException:
        with suppress(RuntimeError):  # SQLite has rolled back by itself.
            dataset.RollbackTransaction()
        raise
    dataset.CommitTransaction()


def _feature(definition: Any, row: Detection) -> Any:
    feature = ogr.Feature(definition)
    feature.SetGeometryDirectly(ogr.CreateGeometryFromWkb(row.geometry.wkb))
    for name, value in row.values.items():
        if isinstance(value, datetime):
            feature.SetField(name, value.strftime("%Y-%m-%dT%H:%M:%SZ"))
        elif value is None:
            feature.SetFieldNull(name)
        else:
            feature.SetField(name, value)
    return feature
