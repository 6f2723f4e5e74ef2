"""Assessing a layer of detections: from the user's inputs to figures and a report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from .accuracy import COUNTS, OBJECT_RATES, RATES, Confusion
from .assessment import Assessment, Comparison, compare
from .errors import Message, SlickBrickError
from .feedback import Feedback
from .inputs import Area, Features, RasterInput
from .masks import read_mask
from .pages import Page, Text, percent

_CURVE_POINTS = 200
_NAMES = (
    Message("Precision, %"),
    Message("Recall, %"),
    Message("F1, %"),
    Message("IoU, %"),
    Message("False-positive rate, %"),
    Message("Miss rate, %"),
    Message("Overall accuracy, %"),
    Message("Kappa, %"),
)


def assess(
    found: Features,
    reference: Features | RasterInput,
    area: Area | None,
    match_iou: float,
    feedback: Feedback,
) -> Comparison:
    """The reference is polygons or a mask. Detections count only where a mask has data."""
    areas = [area] if area else []
    if isinstance(reference, RasterInput):
        reference, covered = read_mask(reference, feedback)
        areas.append(covered)
    comparison = compare(found, reference, areas, match_iou)
    totals = comparison.assessment
    if totals.ground_areas[0] == 0:
        raise SlickBrickError(
            "The area does not overlap {name}. Check its CRS.", name=reference.name
        )
    if bool(found.crs_wkt) != bool(reference.crs_wkt) and len(found) and not totals.hit_areas.any():
        raise SlickBrickError(
            "{raster} has no CRS, so it cannot be laid over the other layer. Set its CRS.",
            raster=(reference if found.crs_wkt else found).name,
        )
    if not areas:
        feedback.warn(
            Message(
                "Without an area, every detection counts, and the false-positive rate, overall "
                "accuracy and kappa are unknown."
            )
        )
    return comparison


def rate_rows(columns: list[Confusion]) -> list[list[Text]]:
    return [
        [name, *(percent(getattr(column, rate)) for column in columns)]
        for rate, name in zip(RATES, _NAMES, strict=True)
    ]


@dataclass(frozen=True)
class Figures:
    """An assessment as people and programs read it."""

    assessment: Assessment

    @property
    def header(self) -> list[Text]:
        return ["", Message("By area"), Message("By object")]

    @property
    def rows(self) -> list[list[Text]]:
        objects = self.assessment.by_object()
        counts = {
            Message("Hits"): objects.hits,
            Message("False alarms"): objects.false_alarms,
            Message("Misses"): objects.misses,
        }
        rows = rate_rows([self.assessment.by_area(), objects])
        return rows + [[name, "", f"{count:,}"] for name, count in counts.items()]

    @property
    def values(self) -> Mapping[str, float | None]:
        """Rates from 0 to 1, None where unknown, and the counts of objects."""
        area, objects = self.assessment.by_area(), self.assessment.by_object()
        values = {rate: getattr(area, rate) for rate in RATES}
        values |= {f"object_{rate}": getattr(objects, rate) for rate in OBJECT_RATES}
        values |= {count: getattr(objects, count) for count in COUNTS}
        return {name: None if np.isnan(value) else value for name, value in values.items()}

    def report(self, subject: Text, translate: Callable[[str], str] = str) -> str:
        page = Page(Message("Accuracy"), translate)
        page.paragraph(subject)
        page.table(self.header, self.rows)
        scores = np.unique(self.assessment.scores)
        thresholds = scores[:: len(scores) // _CURVE_POINTS + 1]
        measures = self.assessment.by_area, self.assessment.by_object
        lines = {
            name: 100 * np.reshape([(c.recall, c.precision) for c in map(at, thresholds)], (-1, 2))
            for name, at in zip(self.header[1:], measures, strict=True)
        }
        page.plot(lines, _NAMES[1], _NAMES[0], np.array([[0, 0], [100, 100]]))
        page.paragraph(Message("Each curve follows the score threshold down to the layer’s own."))
        return page.html
