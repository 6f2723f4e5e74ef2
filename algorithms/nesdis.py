"""Slicks as the zipped shapefile that NOAA's NESDIS publishes and drift models read."""

import tempfile
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import shapely
from osgeo import ogr
from qgis.core import QgsProcessingFeatureSource

from ..core.areas import in_wgs84
from ..core.earth import WGS84, reference
from ..core.errors import Message, SlickBrickError
from ..core.feedback import Feedback
from ..core.files import cannot_write, whole_file
from ..core.gdal_scope import gdal_scope
from ..core.result import ACCEPTED, REJECTED
from .areas import features_of, to_shapely, wkt_of
from .facts import field_text, not_a_result, utc, values_of, verdict_of

# Never the user's name for the zip: GNOME skips any member with "point" in its name.
MEMBER = "slicks"
_FIELDS = {
    "DATE": ogr.OFTString,
    "TIME": ogr.OFTString,
    "id": ogr.OFTInteger,
    "score": ogr.OFTReal,
    "area_m2": ogr.OFTReal,
    "review": ogr.OFTString,
    "scene": ogr.OFTString,
}


@dataclass(frozen=True)
class Slick:
    outline: shapely.MultiPolygon
    """In WGS 84."""
    acquired: datetime
    values: dict[str, Any]


def read_slicks(
    source: QgsProcessingFeatureSource, fallback_time: str, *, accepted_only: bool
) -> list[Slick]:
    name, crs = source.sourceName(), wkt_of(source.sourceCrs())
    if not {"review", "acquired"} <= set(source.fields().names()):
        raise not_a_result(name)
    if crs is None:
        raise SlickBrickError(
            "{name} has no CRS, so a drift model cannot place it. Use a georeferenced scene.",
            name=name,
        )
    slicks = []
    for feature in features_of(source, source.fields().allAttributesList()):
        values = values_of(feature)
        verdict = verdict_of(values.get("review"))
        wanted = verdict == ACCEPTED if accepted_only else verdict != REJECTED
        if wanted and feature.hasGeometry():
            time = _time(values.get("acquired") or fallback_time.strip(), name)
            slicks.append(Slick(in_wgs84(to_shapely(feature.geometry()), crs), time, values))
    if not slicks:
        raise SlickBrickError(
            "{name} has no slicks to export. Check its verdicts and its filter.", name=name
        )
    return slicks


def write_zip(path: Path, slicks: list[Slick], feedback: Feedback) -> None:
    if len({slick.acquired for slick in slicks}) > 1:
        feedback.warn(
            Message(
                "These slicks have different times, and GNOME releases them all at the first "
                "one’s. Filter the layer to one scene for it."
            )
        )
    with whole_file(path) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as folder:
        try:
            _write_shapefile(Path(folder, f"{MEMBER}.shp"), slicks)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                for member in sorted(Path(folder).iterdir()):
                    archive.write(member, member.name)
        except (OSError, RuntimeError) as error:
            raise cannot_write(path, error) from error
        feedback.stop_if_cancelled()


def _time(value: Any, name: str) -> datetime:
    if not value:
        raise SlickBrickError(
            "{name} has slicks with no acquisition time, which a drift model needs. "
            "Give one as ACQUIRED.",
            name=name,
        )
    try:
        return utc(value)
    except ValueError:
        raise SlickBrickError(
            "{value} is not a time. Write it like 2024-05-31T17:30.", value=field_text(value)
        ) from None


def _write_shapefile(path: Path, slicks: list[Slick]) -> None:
    with gdal_scope(), ogr.GetDriverByName("ESRI Shapefile").CreateDataSource(str(path)) as file:
        layer = file.CreateLayer(MEMBER, reference(WGS84), ogr.wkbPolygon, ["ENCODING=UTF-8"])
        for name, kind in _FIELDS.items():
            layer.CreateField(ogr.FieldDefn(name, kind))
        # A record a part, because OpenDrift fails on a mix of polygons and multipolygons.
        for slick in slicks:
            for part in slick.outline.geoms:
                values = slick.values | {
                    "DATE": f"{slick.acquired:%m/%d/%Y}",
                    "TIME": f"{slick.acquired:%H%M}",
                }
                if "area_m2" in values:
                    values["area_m2"] *= part.area / slick.outline.area
                feature = ogr.Feature(layer.GetLayerDefn())
                for name in _FIELDS:
                    feature[name] = values.get(name)
                feature.SetGeometry(ogr.CreateGeometryFromWkb(part.wkb))
                layer.CreateFeature(feature)
