"""What a detector returns, and the fields of its layer."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from shapely import MultiPolygon

from .card import Card, Task
from .errors import Message
from .inputs import KEPT_FIELDS, Features

PENDING, ACCEPTED, REJECTED = "pending", "accepted", "rejected"
NEW, DEMOLISHED, MODIFIED = "new", "demolished", "modified"

FieldType = type[int] | type[float] | type[str] | type[bool] | type[datetime]

_FIRST: dict[str, FieldType] = {"id": int, "score": float, "area_m2": float}
_LAST: dict[str, FieldType] = {"model": str, "review": str, "note": str}
FIELDS: dict[Task, dict[str, FieldType]] = {
    "oil": {
        **_FIRST,
        "length_m": float,
        "width_m": float,
        "bearing": float,
        "damping_db": float,
        "coast_m": float,
        "parts": int,
        "at_edge": bool,
        "lon": float,
        "lat": float,
        "scene": str,
        "acquired": datetime,
        **_LAST,
    },
    "change": {**_FIRST, "change": str, "before": str, "after": str, **_LAST},
}


@dataclass(frozen=True)
class Detection:
    geometry: MultiPolygon
    values: dict[str, Any]
    """One for each field; None where the input cannot give it."""


@dataclass(frozen=True)
class Table:
    """A layer to write."""

    fields: dict[str, FieldType]
    rows: list[Detection]
    crs_wkt: str | None
    record: dict[str, Any]


@dataclass(frozen=True)
class Result:
    card: Card
    detections: list[Detection]
    """Best score first."""
    crs_wkt: str | None
    """None for an image without georeferencing, whose coordinates are as QGIS draws it."""
    searched: MultiPolygon
    searched_m2: float | None
    searched_px: int
    device: str
    provenance: dict[str, Any]
    """Inputs, model, settings, device and version, as plain JSON values."""

    @property
    def record(self) -> dict[str, Any]:
        """What a saved layer keeps about its run."""
        return self.provenance | {"searched_m2": self.searched_m2, "searched_px": self.searched_px}

    @property
    def table(self) -> Table:
        return Table(FIELDS[self.card.task], self.detections, self.crs_wkt, self.record)

    @property
    def searched_table(self) -> Table:
        ground = Detection(self.searched, {"area_m2": self.searched_m2})
        rows = [] if self.searched.is_empty else [ground]
        return Table({"area_m2": float}, rows, self.crs_wkt, self.record)

    @property
    def features(self) -> Features:
        shapes = np.array([detection.geometry for detection in self.detections], object)
        fields = {
            name: np.array([detection.values.get(name) for detection in self.detections], object)
            for name in KEPT_FIELDS
        }
        return Features(self.card.name, shapes, self.crs_wkt, fields)

    @property
    def summary(self) -> Message:
        count = len(self.detections)
        if self.searched_m2 is None:
            return Message(
                "{count:,} found in {pixels:,} pixels searched, on {device}.",
                count=count,
                pixels=self.searched_px,
                device=self.device,
            )
        area_km2 = self.searched_m2 / 1e6
        return Message(
            "{count:,} found in {area} km² searched, on {device}.",
            count=count,
            area=f"{area_km2:,.0f}" if area_km2 >= 100 else f"{area_km2:.3g}",
            device=self.device,
        )
