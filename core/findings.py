"""What a search traced, cell by cell, so that the parts of a search add up to the whole."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from shapely import MultiPolygon

from .outlines import Outlines
from .shapes import Geometries, merged
from .windows import Window


@dataclass(frozen=True)
class Traced:
    cell: Window
    pieces: Outlines
    searched: Geometries


@dataclass(frozen=True)
class Findings:
    cells: list[Traced]
    device: str

    @classmethod
    def combine(cls, parts: list["Findings"]) -> "Findings":
        """In the order that one search gives."""
        cells = [traced for part in parts for traced in part.cells]
        cells.sort(key=lambda traced: (traced.cell.top, traced.cell.left))
        return cls(cells, ", ".join(sorted({part.device for part in parts})))

    @property
    def pieces(self) -> Outlines:
        return Outlines.concatenate([traced.pieces for traced in self.cells])

    @cached_property
    def searched(self) -> Geometries:
        return np.concatenate([traced.searched for traced in self.cells])

    @cached_property
    def ground(self) -> MultiPolygon:
        return merged(self.searched)
