"""What a caller hands to a detector."""

import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from shapely import Geometry

from .arrays import Mask, Pixels

Bounds = tuple[float, float, float, float]

KEPT_FIELDS = ("score", "review", "change", "scene")


@dataclass(frozen=True)
class RasterInput:
    path: str
    """Anything that GDAL opens."""
    name: str | None = None
    """What results and messages call it; the file's name by default."""
    crs_wkt: str | None = None
    """Replaces the CRS of a file that has a geotransform."""
    nodata: tuple[tuple[float, float], ...] = ()
    """Ranges of values, ends included, that are nodata besides the file's own."""


def raster_inputs(sources: list[str]) -> list[RasterInput]:
    """With whole paths. Files that share a name are called as they were given."""
    shown = {source: without_keys(source) for source in sources}
    names = Counter(Path(text).name for text in shown.values())
    clashing = {source: text for source, text in shown.items() if names[Path(text).name] > 1}
    return [RasterInput(whole_path(source), clashing.get(source)) for source in sources]


def without_keys(text: str) -> str:
    """With addresses less their login and their query, which often holds a signature."""
    unsigned = re.sub(r"(://[^?]*|/vsicurl)\?\S*", r"\1", text)
    return re.sub(r"(?<=://)[^/]*@", "", unsigned)


def whole_path(source: str) -> str:
    """A file's. Whatever else GDAL opens stays as it is."""
    return os.path.abspath(source) if os.path.exists(source) else source  # noqa: PTH100, PTH110


@dataclass(frozen=True)
class Area:
    """Polygons, valid or not. With no CRS they are in the raster's own coordinates."""

    geometry: Geometry
    crs_wkt: str | None


@dataclass(frozen=True)
class Features:
    """A layer's polygons one by one, valid or not, with those of `KEPT_FIELDS` that it has."""

    name: str
    shapes: Pixels
    crs_wkt: str | None
    fields: dict[str, Pixels] = field(default_factory=dict)

    @classmethod
    def of(
        cls, name: str, rows: list[tuple[Geometry, dict[str, Any]]], crs_wkt: str | None
    ) -> "Features":
        names = rows[0][1] if rows else ()
        fields = {key: np.array([values[key] for _, values in rows], object) for key in names}
        return cls(name, np.array([shape for shape, _ in rows], object), crs_wkt, fields)

    def __len__(self) -> int:
        return len(self.shapes)

    def __getitem__(self, chosen: Pixels) -> "Features":
        fields = {name: values[chosen] for name, values in self.fields.items()}
        return replace(self, shapes=self.shapes[chosen], fields=fields)

    def having(self, name: str, *words: str) -> Mask:
        """Which features hold one of the words in a field, in any case."""
        values = self.fields.get(name, [None] * len(self))
        return np.array([str(value).strip().lower() in words for value in values], bool)


# The land that meets a box of (west, south, east, north) degrees within -180..180.
Land = Callable[[Bounds], Area]
