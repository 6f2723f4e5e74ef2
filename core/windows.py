"""Rectangles of pixels, and the tiles that cover one."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from .arrays import round_up
from .card import Tiling


@dataclass(frozen=True)
class Window:
    """Rows from `top` up to `bottom`, and columns from `left` up to `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, left: float, top: float, right: float, bottom: float) -> "Window":
        return cls(math.floor(top), math.floor(left), math.ceil(bottom), math.ceil(right))

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """In shapely's order."""
        return self.left, self.top, self.right, self.bottom

    def __bool__(self) -> bool:
        return min(self.shape) > 0

    def __and__(self, other: "Window") -> "Window":
        return Window(
            max(self.top, other.top),
            max(self.left, other.left),
            min(self.bottom, other.bottom),
            min(self.right, other.right),
        )

    def grown(self, margin: int) -> "Window":
        return Window(
            self.top - margin, self.left - margin, self.bottom + margin, self.right + margin
        )

    def snapped(self, rows: int, cols: int) -> "Window":
        """Grown to multiples."""
        return Window(
            self.top // rows * rows,
            self.left // cols * cols,
            round_up(self.bottom, rows),
            round_up(self.right, cols),
        )

    def shrunk_by(self, rows: int, cols: int) -> "Window":
        """The blocks of that size that this window meets, as a window of block indices."""
        outer = self.snapped(rows, cols)
        return Window(
            outer.top // rows, outer.left // cols, outer.bottom // rows, outer.right // cols
        )

    def blocks(self, rows: int, cols: int) -> list["Window"]:
        """The blocks of a lattice from the origin that this window meets, row by row."""
        outer = self.snapped(rows, cols)
        return [
            Window(top, left, top + rows, left + cols)
            for top in range(outer.top, outer.bottom, rows)
            for left in range(outer.left, outer.right, cols)
        ]

    def scattered(self, size_px: int) -> Iterator["Window"]:
        """Every patch of this window, in an order whose first few are spread all over it."""
        rows, cols = (math.ceil(length / size_px) for length in self.shape)
        count = rows * cols
        step = next(n for n in itertools.count(round(0.618 * count)) if math.gcd(n, count) == 1)
        for index in range(count):
            row, col = divmod((count // 2 + index * step) % count, cols)
            top, left = self.top + row * size_px, self.left + col * size_px
            yield Window(top, left, top + size_px, left + size_px) & self

    def inside(self, outer: "Window") -> tuple[slice, slice]:
        """Where this window lies in an array that holds `outer`."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )


@dataclass(frozen=True)
class Tile:
    window: Window
    """What the network sees."""
    cell: Window
    """The part that no later tile overlaps. Cells cover the region once."""


def plan_tiles(region: Window, tiling: Tiling) -> list[Tile]:
    """Row by row, of even size, so that no tile is a sliver."""
    return [
        Tile(Window(top, left, bottom, right), Window(top, left, cell_bottom, cell_right))
        for top, cell_bottom, bottom in _spans(region.top, region.bottom, tiling)
        for left, cell_right, right in _spans(region.left, region.right, tiling)
    ]


def _spans(start: int, stop: int, tiling: Tiling) -> list[tuple[int, int, int]]:
    overlap = tiling.overlap_px
    longest = tiling.size_px - overlap
    length = max(stop - start - overlap, 1)
    even = math.ceil(length / math.ceil(length / longest))
    stride = round_up(max(even, overlap), math.gcd(longest, tiling.multiple_px))
    *inner, last = range(start, start + length, stride)
    return [(at, at + stride, at + stride + overlap) for at in inner] + [(last, stop, stop)]
