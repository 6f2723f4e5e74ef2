"""From outlines on the working grid to a run's result."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import numpy as np
import shapely

from .areas import into_world
from .arrays import Floats
from .feedback import Feedback
from .findings import Findings
from .grid import Grid
from .inputs import without_keys
from .raster import Raster
from .result import FIELDS, PENDING, Detection, Result
from .search import Detector
from .shapes import Geometries
from .version import VERSION

_LOT = 2_000


def areas_m2(shapes: Geometries, grid: Grid) -> Floats:
    """On the ellipsoid. The scale at a shape's centroid is its mean scale."""
    centres = shapely.get_coordinates(shapely.centroid(shapes))
    areas: Floats = shapely.area(shapes) * grid.pixel_areas_m2(centres)
    return areas


def large_enough(shapes: Geometries, detector: Detector) -> Any:
    grid, model, settings = detector.scope.grid, detector.model, detector.settings
    if settings.min_area_m2 is None:
        return shapely.area(shapes) >= model.card.min_area_px
    if grid.pixel_m is None:
        return shapely.area(shapes) * model.card.pixel_m**2 >= settings.min_area_m2
    return areas_m2(shapes, grid) >= settings.min_area_m2


def build_result(
    shapes: Geometries,
    columns: dict[str, Any],
    findings: Findings,
    detector: Detector,
    inputs: dict[str, Raster],
    feedback: Feedback,
) -> Result:
    """`columns` holds the task's own fields: an array, or one value for all. NaN becomes NULL."""
    grid, card, settings = detector.scope.grid, detector.model.card, detector.settings
    order = np.argsort(-columns["score"], kind="stable")
    columns |= {name: raster.name for name, raster in inputs.items()}
    columns |= {"model": card.name, "review": PENDING, "note": None}
    detections: list[Detection] = []
    for start in range(0, len(order), _LOT):
        feedback.stop_if_cancelled()
        lot = order[start : start + _LOT]
        table = {name: _column(values, lot) for name, values in columns.items()}
        table["id"] = range(start + 1, start + len(lot) + 1)
        table["area_m2"] = _column(areas_m2(shapes[lot], grid).round(2), slice(None))
        for row, geometry in enumerate(into_world(shapes[lot], grid)):
            values = {name: table[name][row] for name in FIELDS[card.task]}
            detections.append(Detection(geometry, values))
    searched = findings.searched
    result = Result(
        card,
        detections,
        grid.georeference.output_crs,
        searched=into_world(np.array([findings.ground]), grid)[0],
        searched_m2=float(areas_m2(searched, grid).sum()) if grid.pixel_m else None,
        searched_px=round(shapely.area(searched).sum()),
        device=findings.device,
        provenance={
            "inputs": {name: without_keys(raster.path) for name, raster in inputs.items()},
            "model": card.name,
            "model_terms": card.terms,
            "settings": asdict(settings) | {"threshold": settings.threshold_for(card)},
            "pixel_m": grid.pixel_m and round(grid.pixel_m, 3),
            "device": findings.device,
            "version": VERSION,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
        },
    )
    feedback.progress(1)
    return result


def _column(values: Any, rows: Any) -> Sequence[Any]:
    if not isinstance(values, np.ndarray):
        return [values] * len(rows)
    cells = values[rows].tolist()
    return [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in cells]
