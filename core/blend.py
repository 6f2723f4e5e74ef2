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

    def finish(self, tile: Tile, maps: Floats) -> Floats:
        """The final values of the tile's cell, from its maps, which are overwritten."""
        window, cell = tile.window, tile.cell
        rows, cols = cell.shape
        if window.top > self._region.top:
            maps[:, : self._overlap] *= self._fade_in[:, None]
        if window.left > self._region.left:
            maps[:, :, : self._overlap] *= self._fade_in
        if window.bottom > cell.bottom:
            maps[:, rows:] *= 1 - self._fade_in[:, None]
        if window.right > cell.right:
            maps[:, :, cols:] *= 1 - self._fade_in
        for corner, strip in (
            ((cell.top, cell.right), maps[:, :rows, cols:]),
            ((cell.bottom, cell.left), maps[:, rows:, :cols]),
            ((cell.bottom, cell.right), maps[:, rows:, cols:]),
        ):
            if strip.size:
                self._waiting.setdefault(corner, []).append(strip.copy())
        for strip in self._waiting.pop((cell.top, cell.left), []):
            maps[:, : strip.shape[1], : strip.shape[2]] += strip
        for skipped in [corner for corner in self._waiting if corner < (cell.top, cell.left)]:
            del self._waiting[skipped]
        return maps[:, :rows, :cols]
