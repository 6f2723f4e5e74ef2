"""Detections against the truth, by area and by object, at any score threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
import shapely

from .accuracy import FALSE_ALARM, HIT, MISS, Confusion
from .arrays import Floats, Mask, Pixels, sum_by
from .errors import SlickBrickError
from .frame import Frame, clipped
from .gdal_scope import gdal_scope
from .inputs import Area, Features
from .result import REJECTED, Detection, FieldType, Table
from .shapes import Geometries, as_multipolygon


@dataclass(frozen=True)
class Assessment:
    """One entry for each detection, then one total for each piece of ground that was assessed."""

    scores: Floats
    areas: Floats
    """Without what a better detection covers too."""
    hit_areas: Floats
    matched: Mask
    true_areas: Floats
    true_counts: Pixels
    ground_areas: Floats
    """NaN if it is not known where the truth is complete."""

    @classmethod
    def pooled(cls, parts: Sequence["Assessment"]) -> "Assessment":
        names = [column.name for column in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def by_area(self, threshold: float = -np.inf) -> Confusion:
        kept = self.scores >= threshold
        columns = self.hit_areas[kept], self.areas[kept], self.true_areas, self.ground_areas
        return Confusion.of_totals(*(float(column.sum()) for column in columns))

    def by_object(self, threshold: float = -np.inf) -> Confusion:
        """Empty ground is no object, so there are no rejections to count."""
        matched = self.matched[self.scores >= threshold]
        hits, true = int(matched.sum()), int(self.true_counts.sum())
        return Confusion.of_totals(hits, len(matched), true, np.nan)


@dataclass(frozen=True)
class Comparison:
    """Both sides in one frame, the detections best first."""

    found: Features
    truth: Features
    partners: Pixels
    """For each detection, the true object that it matches, or -1."""
    ious: Floats
    assessment: Assessment

    @gdal_scope()
    def outcomes(self, crs_wkt: str | None) -> Table:
        """Hits and false alarms as they were detected, and misses as the truth has them."""
        missed = self.truth[~np.isin(np.arange(len(self.truth)), self.partners)]
        shapes = np.concatenate([self.found.shapes, missed.shapes])
        placed = Frame(crs_wkt).placed(shapes, self.found.crs_wkt)
        scores = self.assessment.scores.tolist() if "score" in self.found.fields else []
        rows = [
            (HIT if partner >= 0 else FALSE_ALARM, scores[index] if scores else None, round(iou, 4))
            for index, (partner, iou) in enumerate(
                zip(self.partners, self.ious.tolist(), strict=True)
            )
        ]
        rows += [(MISS, None, None)] * len(missed)
        columns: dict[str, FieldType] = {"outcome": str, "score": float, "iou": float}
        detections = [
            Detection(as_multipolygon(shape), dict(zip(columns, row, strict=True)))
            for shape, row in zip(placed, rows, strict=True)
        ]
        return Table(columns, detections, crs_wkt, {})


@gdal_scope()
def compare(
    found: Features, truth: Features, areas: Sequence[Area] = (), match_iou: float = 0.5
) -> Comparison:
    """Within the ground that all `areas` share. Objects match one to one, over that IoU."""
    frame = Frame.around(truth, found)
    if not (len(found) or len(truth)) and areas:
        frame = Frame.around(Features("", np.array([areas[0].geometry]), areas[0].crs_wkt))
    found, truth = frame.features(found), frame.features(truth[~truth.having("review", REJECTED)])
    ground_area = np.nan
    if areas:
        ground = as_multipolygon(shapely.intersection_all([frame.area(a, "AREA") for a in areas]))
        found, truth, ground_area = clipped(found, ground), clipped(truth, ground), ground.area
    scores = _scores(found)
    order = np.argsort(-scores, kind="stable")
    found = found[order]
    ours, theirs = _exclusive(found.shapes), _exclusive(truth.shapes)
    ends, shared = _overlaps(ours, theirs)
    partners, ious = _matches(found.shapes, truth.shapes, match_iou)
    assessment = Assessment(
        scores[order],
        shapely.area(ours).astype(float),
        sum_by(ends[0], shared, len(found)),
        partners >= 0,
        np.array([shapely.area(theirs).sum()], float),
        np.array([len(truth)]),
        np.array([ground_area]),
    )
    return Comparison(found, truth, partners, ious, assessment)


def _scores(found: Features) -> Floats:
    """A detection with no score counts at every threshold."""
    try:
        scores = np.array(found.fields.get("score", np.ones(len(found))), float)
    except (TypeError, ValueError) as error:
        raise SlickBrickError(
            "The field score of {name} must hold numbers.", name=found.name
        ) from error
    return np.where(np.isnan(scores), 1, scores)


def _overlaps(these: Geometries, those: Geometries) -> tuple[Pixels, Floats]:
    """The pairs that meet, as a row of indices for each side, and the area that each shares."""
    ends = shapely.STRtree(those).query(these, "intersects")
    return ends, shapely.area(shapely.intersection(these[ends[0]], those[ends[1]])).astype(float)


def _exclusive(shapes: Geometries) -> Geometries:
    """Each without the ground of those before it, so that none counts twice."""
    exclusive = shapes.copy()
    later, earlier = shapely.STRtree(shapes).query(shapes)
    for index, other in zip(later[later > earlier], earlier[later > earlier], strict=True):
        if shapes[index].intersects(shapes[other]):
            exclusive[index] = as_multipolygon(exclusive[index] - shapes[other])
    return exclusive


def _matches(found: Geometries, truth: Geometries, least_iou: float) -> tuple[Pixels, Floats]:
    """Each detection in turn takes the free object that fits it best."""
    (ours, theirs), shared = _overlaps(found, truth)
    fits = (shared / (shapely.area(found[ours]) + shapely.area(truth[theirs]) - shared)).round(6)
    partners, ious, taken = np.full(len(found), -1), np.zeros(len(found)), set()
    np.maximum.at(ious, ours, fits)
    for pair in np.lexsort((-fits, ours)):
        if fits[pair] > least_iou and partners[ours[pair]] < 0 and theirs[pair] not in taken:
            partners[ours[pair]], ious[ours[pair]] = theirs[pair], fits[pair]
            taken.add(theirs[pair])
    return partners, ious
