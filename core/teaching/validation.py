"""Judging a model on examples, by the polygons that detection gives."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..assessment import Assessment, Comparison, compare
from ..card import Card
from ..catalog import replace_card
from ..detectors import Job
from ..feedback import Feedback
from ..inputs import Area
from ..settings import Settings
from .examples import Example

_OUTLINES = (0.2, 0.35, 0.5, 0.65)
# Thresholds this close to the best F1 cannot be told from it.
_AS_GOOD = 0.003


def trial(
    examples: list[Example], settings: Settings, feedback: Feedback, match_iou: float = 0.5
) -> list[Comparison]:
    comparisons = []
    for example, share in feedback.shared(examples):
        result = Job(example.images, settings, example.area(example.known)).run(share)
        searched = Area(result.searched, result.crs_wkt)
        comparisons.append(compare(result.features, example.positives, [searched], match_iou))
    return comparisons


def score(
    examples: list[Example], settings: Settings, feedback: Feedback, match_iou: float = 0.5
) -> Assessment:
    comparisons = trial(examples, settings, feedback, match_iou)
    return Assessment.pooled([comparison.assessment for comparison in comparisons])


def calibrate(
    model: Path, card: Card, examples: list[Example], settings: Settings, feedback: Feedback
) -> Card:
    """The card with the thresholds that give the best F1 by area: the middle of those that do."""
    replace_card(model, replace(card, outline_threshold=max(_OUTLINES)))
    candidates = []
    for outline, share in feedback.shared(_OUTLINES):
        found = score(examples, replace(settings, model=str(model), threshold=outline), share)
        thresholds = np.arange(outline, 0.985, 0.01).round(2)
        f1s = np.nan_to_num([found.by_area(threshold).f1 for threshold in thresholds])
        good = thresholds[f1s >= f1s.max() - _AS_GOOD]
        candidates.append((f1s.max(), outline, float(good[(len(good) - 1) // 2])))
    _, outline, threshold = max(candidates, key=lambda candidate: candidate[0])
    return replace(card, threshold=threshold, outline_threshold=outline)
