"""A scene's decibels on the working grid, read once in blocks, and its sea level."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from .arrays import Floats, Mask, Pixels, round_up
from .coast import Coast
from .contrast import CELL_PX, NODE_PX, REACH_PX, cell_means, decibels, sea_level
from .resample import Placement, resample
from .scene import Scene
from .scope import Scope
from .windows import Window

_BLOCK_ROWS = 256
_BLOCK_COLS = 512
# A striped or zipped file is cheapest to read in whole rows.
_STRIP_COLS = 8192
_HELD_PX = 24 * 2**20
_SOLID_PX = 5


@dataclass(frozen=True)
class _Block:
    db: Floats
    land: Mask
    cells: Floats
    """Of sea alone."""


class _Slot:
    """Holds a block once the first thread to want it has loaded it."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.loaded = False
        self.block: _Block | None = None


class Backscatter:
    def __init__(self, scene: Scene, scope: Scope, coast: Coast) -> None:
        self._scene, self._grid, self._coast = scene, scope.grid, coast
        self._extent = scope.region.grown(REACH_PX) & scope.grid.extent
        self._extent = self._extent.snapped(NODE_PX, NODE_PX)
        whole_rows = min(round_up(self._extent.right, NODE_PX), _STRIP_COLS)
        self._cols = whole_rows if scene.raster.striped else _BLOCK_COLS
        self._blocks: OrderedDict[Window, _Slot] = OrderedDict()
        self._turn = threading.Lock()

    def read(self, window: Window) -> tuple[Floats, Mask] | None:
        """Decibels above the surrounding sea, and the land. Quickest row by row."""
        nodes = window.snapped(NODE_PX, NODE_PX)
        around = nodes.grown(REACH_PX)
        with self._turn:
            for passed in [key for key in self._blocks if key.bottom <= around.top]:
                del self._blocks[passed]
        source = Placement.fit(window, self._grid.to_raster).cover & self._scene.raster.extent
        if not self._scene.raster.has_data(source, self._scene.band):
            return None
        for place in self._places(around):
            self._block(place, wait=False)
        cells = self._gather(around, lambda block: block.cells, np.float32(np.nan), CELL_PX)
        contrast = self._gather(window, lambda block: block.db, np.float32(np.nan))
        contrast -= sea_level(cells)[window.inside(nodes)]
        return contrast, self._gather(window, lambda block: block.land, np.False_)

    def _gather(
        self, window: Window, layer: Callable[[_Block], Pixels], fill: np.generic, step: int = 1
    ) -> Pixels:
        target = window.shrunk_by(step, step)
        values = np.full(target.shape, fill)
        for place in self._places(window):
            if block := self._block(place):
                held = place.shrunk_by(step, step)
                shared = held & target
                values[shared.inside(target)] = layer(block)[shared.inside(held)]
        return values

    def _places(self, window: Window) -> list[Window]:
        blocks = (window & self._extent).blocks(_BLOCK_ROWS, self._cols)
        return [block & self._extent for block in blocks]

    def _block(self, window: Window, *, wait: bool = True) -> _Block | None:
        with self._turn:
            slot = self._blocks.setdefault(window, _Slot())
            self._blocks.move_to_end(window)
            if len(self._blocks) * _BLOCK_ROWS * self._cols > _HELD_PX:
                self._blocks.popitem(last=False)
        if wait or not slot.turn.locked():
            with slot.turn:
                if not slot.loaded:
                    slot.block, slot.loaded = self._load(window), True
        return slot.block

    def _load(self, window: Window) -> _Block | None:
        scene = self._scene
        placement = Placement.fit(window, self._grid.to_raster)
        power = resample(scene.raster, scene.band, placement, scene.power)
        if power is None:
            return None
        with np.errstate(divide="ignore"):
            db = decibels(np.maximum(power[0], 0))
        land = self._coast.land(window)
        left_out = land
        if (zero := np.isneginf(db)).any():
            db[_border(power[0] == 0, np.isnan(db))] = np.nan
            left_out = land | zero
        return _Block(
            db, land, cell_means(np.where(left_out, np.nan, db) if left_out.any() else db)
        )


def _border(zero: Mask, no_data: Mask) -> Mask:
    """Solid zeros are no data, with the pixels that they were averaged into.

    Scattered zeros are what noise removal leaves of very dark water.
    """
    border = np.zeros_like(zero)
    # Only the columns near zeros are filtered, since a swath's border is a sliver of each strip.
    near = ndimage.maximum_filter1d(zero.any(axis=0), 2 * _SOLID_PX + 1)
    if near.any():
        cores = ndimage.minimum_filter(zero[:, near] | no_data[:, near], _SOLID_PX, mode="nearest")
        border[:, near] = ndimage.maximum_filter(cores, _SOLID_PX + 4)
    return border
