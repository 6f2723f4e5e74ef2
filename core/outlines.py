"""Outlines traced cell by cell, and joined into objects with their tallies."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .arrays import Floats, Pixels, sum_by
from .feedback import Feedback
from .shapes import Geometries, merged

_QUERY_SIZE = 2_000


@dataclass(frozen=True)
class Outlines:
    """Shapes in pixels of the working grid, with what was counted over each one's pixels."""

    shapes: Geometries
    peak: Floats
    sums: dict[str, Floats]

    def __len__(self) -> int:
        return len(self.shapes)

    def __getitem__(self, chosen: Pixels) -> "Outlines":
        sums = {name: values[chosen] for name, values in self.sums.items()}
        return Outlines(self.shapes[chosen], self.peak[chosen], sums)

    def mean(self, name: str) -> Floats:
        return self.sums[name] / self.sums["pixels"]

    @classmethod
    def concatenate(cls, lots: list["Outlines"]) -> "Outlines":
        return cls(
            np.concatenate([lot.shapes for lot in lots]),
            np.concatenate([lot.peak for lot in lots]),
            {name: np.concatenate([lot.sums[name] for lot in lots]) for name in lots[0].sums},
        )

    def joined(self, gap_px: float, feedback: Feedback) -> "Outlines":
        """Shapes that lie within a gap of each other become one multipolygon."""
        tree = shapely.STRtree(self.shapes)
        pairs = [np.empty((2, 0), np.intp)]
        for start in range(0, len(self), _QUERY_SIZE):
            feedback.stop_if_cancelled()
            near = tree.query(self.shapes[start : start + _QUERY_SIZE], "dwithin", gap_px)
            pairs.append(near + np.array([[start], [0]]))
        first, second = np.concatenate(pairs, axis=1)
        links = coo_array((np.ones(len(first), bool), (first, second)), (len(self), len(self)))
        count, group = connected_components(links, directed=False)
        order = np.argsort(group, kind="stable")
        starts = np.searchsorted(group[order], np.arange(count + 1))
        shapes = np.empty(count, object)
        for index in range(count):
            feedback.stop_if_cancelled()
            shapes[index] = merged(self.shapes[order[starts[index] : starts[index + 1]]])
        peak = np.zeros(count)
        np.maximum.at(peak, group, self.peak)
        sums = {name: sum_by(group, values, count) for name, values in self.sums.items()}
        return Outlines(shapes, peak, sums)
