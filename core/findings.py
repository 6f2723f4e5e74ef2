"""What a search traced, cell by cell, so that the parts of a search add up to the whole."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from shapely import GeometryCollection, MultiPolygon, from_wkb, get_parts

from .outlines import Outlines
from .shapes import Geometries, merged
from .windows import Window


@dataclass(frozen=True)
class Traced:
    cell: Window
    pieces: Outlines
    searched: Geometries


class Shelf:
    """Cells whose outlines take a tenth of their room, while the network needs the memory."""

    def __init__(self) -> None:
        self._cells: list[tuple[Traced, bytes]] = []

    def put(self, traced: Traced) -> None:
        packed = zlib.compress(GeometryCollection(list(traced.pieces.shapes)).wkb, 1)
        self._cells.append((_with_shapes(traced, np.empty(0, object)), packed))

    def unpacked(self) -> list[Traced]:
        return [
            _with_shapes(traced, get_parts(from_wkb(zlib.decompress(packed))))
            for traced, packed in self._cells
        ]


def _with_shapes(traced: Traced, shapes: Geometries) -> Traced:
    return replace(traced, pieces=replace(traced.pieces, shapes=shapes))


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
