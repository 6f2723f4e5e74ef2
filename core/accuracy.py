"""How well found pixels and objects agree with the truth."""

from dataclasses import astuple, dataclass

import numpy as np

from .arrays import Mask, Pixels


@dataclass(frozen=True)
class Confusion:
    """Counts that add up over images. A rate with nothing to count is NaN."""

    hits: int = 0
    false_alarms: int = 0
    misses: int = 0
    rejections: int = 0

    @classmethod
    def of_pixels(cls, found: Mask, truth: Mask) -> "Confusion":
        hits, flagged, real = (int(np.count_nonzero(m)) for m in (found & truth, found, truth))
        return cls(hits, flagged - hits, real - hits, found.size - flagged - real + hits)

    @classmethod
    def of_objects(cls, found: Pixels, truth: Pixels) -> "Confusion":
        """From images of labels, 0 being none. Two objects match at an IoU over one half."""
        both = (found > 0) & (truth > 0)
        (ours, theirs), shared = np.unique([found[both], truth[both]], axis=1, return_counts=True)
        our_areas, their_areas = np.bincount(found.ravel()), np.bincount(truth.ravel())
        hits = int(np.count_nonzero(3 * shared > our_areas[ours] + their_areas[theirs]))
        flagged, real = (int(np.count_nonzero(areas[1:])) for areas in (our_areas, their_areas))
        return cls(hits, flagged - hits, real - hits)

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def precision(self) -> float:
        return _share(self.hits, self.false_alarms)

    @property
    def recall(self) -> float:
        return _share(self.hits, self.misses)

    @property
    def f1(self) -> float:
        return _share(2 * self.hits, self.false_alarms + self.misses)

    @property
    def iou(self) -> float:
        return _share(self.hits, self.false_alarms + self.misses)

    @property
    def false_positive_rate(self) -> float:
        return _share(self.false_alarms, self.rejections)

    @property
    def miss_rate(self) -> float:
        return _share(self.misses, self.hits)

    @property
    def overall_accuracy(self) -> float:
        return _share(self.hits + self.rejections, self.false_alarms + self.misses)

    @property
    def kappa(self) -> float:
        hits, alarms, misses, rejections = astuple(self)
        chance = (hits + alarms) * (alarms + rejections) + (hits + misses) * (misses + rejections)
        return 2 * (hits * rejections - alarms * misses) / chance if chance else np.nan


def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part + rest else np.nan
