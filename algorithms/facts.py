"""A detection as review and the report show it."""

import math
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from qgis.core import (
    Qgis,
    QgsFeature,
    QgsGeometry,
    QgsMapLayer,
    QgsRectangle,
    QgsVariantUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt

from ..core.errors import SlickBrickError
from ..core.result import ACCEPTED, PENDING, REJECTED
from .text import length_text, tr

RESULT_FIELDS = {"id", "score", "area_m2", "review", "note"}
# The least ground to show around a detection, so that it is judged in its setting.
SLICK_VIEW_M, BUILDING_VIEW_M, VIEW_PX = 8000, 80, 160


def is_result(layer: QgsMapLayer | None) -> bool:
    return (
        isinstance(layer, QgsVectorLayer)
        and layer.geometryType() == Qgis.GeometryType.Polygon
        and set(layer.fields().names()) >= RESULT_FIELDS
    )


def holds_changes(layer: QgsVectorLayer) -> bool:
    """Buildings, rather than slicks."""
    return "change" in layer.fields().names()


def not_a_result(name: str) -> SlickBrickError:
    return SlickBrickError(
        "{name} is not a SlickBrick result of the right kind. Choose one that a detection made.",
        name=name,
    )


def verdict_of(review: object) -> str:
    """Anything else that was typed into the field is no verdict."""
    return str(review) if review in (ACCEPTED, REJECTED) else PENDING


def values_of(feature: QgsFeature) -> dict[str, Any]:
    """The fields that have a value."""
    return {
        name: value
        for name, value in zip(feature.fields().names(), feature.attributes(), strict=False)
        if value is not None and not QgsVariantUtils.isNull(value)
    }


def field_text(value: object) -> str:
    if isinstance(value, QDateTime | QDate):
        return str(value.toString(Qt.DateFormat.ISODate))
    return str(value)


def utc(acquired: object) -> datetime:
    """A time with no offset is UTC. A shapefile keeps times as text, or only their dates."""
    text = field_text(acquired)
    if ":" not in text:
        raise ValueError(f"{text} has no time of day")
    time = datetime.fromisoformat(text.replace("/", "-"))
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def time_text(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def measurements(feature: QgsFeature) -> dict[str, str]:
    """A slick's, by label. A building has none beyond its area."""
    values = values_of(feature)
    shown: list[tuple[str, str, Callable[[Any], str]]] = [
        ("length_m", tr("Length"), length_text),
        ("width_m", tr("Width"), length_text),
        ("bearing", tr("Bearing"), "{:.0f}°".format),
        ("damping_db", tr("Damping"), "{:.1f} dB".format),
        ("coast_m", tr("To the coast"), length_text),
    ]
    return {label: text(values[field]) for field, label, text in shown if field in values}


def framing(feature: QgsFeature, outline: QgsGeometry) -> QgsRectangle:
    """The view of a detection whose `outline` is in the map's CRS."""
    values, box = values_of(feature), outline.boundingBox()
    least: float = VIEW_PX
    if area_m2 := values.get("area_m2"):
        least = BUILDING_VIEW_M if "change" in values else SLICK_VIEW_M
        least *= math.sqrt(outline.area() / area_m2)
    return QgsRectangle.fromCenterAndSize(
        box.center(), max(1.5 * box.width(), least), max(1.5 * box.height(), least)
    )
