"""The rates that say how well what was found agrees with the truth."""

import math
from dataclasses import astuple, dataclass

HIT, MISS, FALSE_ALARM = "hit", "miss", "false alarm"

RATES = (
    "precision",
    "recall",
    "f1",
    "iou",
    "false_positive_rate",
    "miss_rate",
    "overall_accuracy",
    "kappa",
)
# Those that need no count of empty ground.
OBJECT_RATES = ("precision", "recall", "f1", "iou", "miss_rate")
COUNTS = ("hits", "false_alarms", "misses")


@dataclass(frozen=True)
class Confusion:
    """Areas or counts that add up over images. A rate that they cannot give is NaN."""

    hits: float = 0
    false_alarms: float = 0
    misses: float = 0
    rejections: float = 0

    @classmethod
    def of_totals(cls, hits: float, found: float, true: float, whole: float) -> "Confusion":
        return cls(hits, found - hits, true - hits, whole - found - true + hits)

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
        return 2 * (hits * rejections - alarms * misses) / chance if chance else math.nan


def _share(part: float, rest: float) -> float:
    return part / (part + rest) if part + rest else math.nan
