"""Fading overlapped tiles into each other, holding only the strips that still wait for a tile."""

import numpy as np

from .arrays import Floats
from .windows import Tile, Window


class Blender:
    """Takes tiles in planned order. One may be left out if none of its pixels is wanted."""

    def __init__(self, region: Window, overlap_px: int) -> None:
        self._region = region
        self._overlap = overlap_px
        # A tile's outermost pixels saw the least around them, and count for nothing.
        position = (np.arange(overlap_px, dtype=np.float32) + 0.5) / max(overlap_px, 1)
        self._fade_in = np.clip(2 * position - 0.5, 0, 1)
        self._waiting: dict[tuple[int, int], list[Floats]] = {}

    def finish(self, tile: Tile, scores: Floats) -> Floats:
        """The final values of the tile's cell, from its scores, which are overwritten."""
        window, cell = tile.window, tile.cell
        rows, cols = cell.shape
        if window.top > self._region.top:
            scores[: self._overlap] *= self._fade_in[:, None]
        if window.left > self._region.left:
            scores[:, : self._overlap] *= self._fade_in
        if window.bottom > cell.bottom:
            scores[rows:] *= 1 - self._fade_in[:, None]
        if window.right > cell.right:
            scores[:, cols:] *= 1 - self._fade_in
        for corner, strip in (
            ((cell.top, cell.right), scores[:rows, cols:]),
            ((cell.bottom, cell.left), scores[rows:, :cols]),
            ((cell.bottom, cell.right), scores[rows:, cols:]),
        ):
            if strip.size:
                self._waiting.setdefault(corner, []).append(strip.copy())
        for strip in self._waiting.pop((cell.top, cell.left), []):
            scores[: strip.shape[0], : strip.shape[1]] += strip
        for skipped in [corner for corner in self._waiting if corner < (cell.top, cell.left)]:
            del self._waiting[skipped]
        return scores[:rows, :cols]
