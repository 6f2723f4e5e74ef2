"""A scene's decibels on the working grid, read once in blocks, and its sea level."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from functools import partial

import numpy as np
from scipy import ndimage

from .arrays import Floats, Mask, Pixels
from .coast import Coast
from .contrast import CELL_PX, NODE_PX, REACH_PX, cell_means, decibels, sea_level
from .resample import Placement, resample
from .scene import Scene
from .scope import Scope
from .windows import Window

_BLOCK_ROWS = 128
_BLOCK_COLS = 2048
# Rows that are unpacked whole are read whole, up to the width of Sentinel-1's widest swath.
_STRIP_COLS = 11_264
_HELD_PX = 11 * 2**20
_HELD_ROWS = 2048
_SOLID_PX = 5
# As far as a border of zeros is felt.
_HALO_PX = _SOLID_PX + 1
# For the negative power that noise removal leaves, which is dark water and never a border.
_DARKEST_DB = -300


@dataclass(frozen=True)
class _Block:
    db: Floats
    """Minus infinity where the power is zero."""
    land: Mask | None
    cells: Floats
    """Of sea alone."""


class _Slot:
    """Holds a block once the first thread to want it has loaded it."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.loaded = False
        self.block: _Block | None = None


class Backscatter:
    def __init__(self, scene: Scene, scope: Scope, coast: Coast, overlap_px: int) -> None:
        self._scene, self._grid, self._coast = scene, scope.grid, coast
        self._overlap_px = overlap_px
        self._extent = scope.region.grown(REACH_PX) & scope.grid.extent
        self._extent = self._extent.snapped(NODE_PX, NODE_PX)
        whole_rows = min(self._extent.right, _STRIP_COLS)
        self._cols = whole_rows if scene.raster.packed_in_rows else _BLOCK_COLS
        self._most_held = max(_HELD_PX // self._cols, _HELD_ROWS) // _BLOCK_ROWS
        self._blocks: OrderedDict[Window, _Slot] = OrderedDict()
        self._cells: dict[Window, Floats | None] = {}
        self._reading: list[Window] = []
        self._turn = threading.Lock()

    def read(self, window: Window) -> tuple[Floats, Mask] | None:
        """Decibels above the surrounding sea, and the land. Quickest row by row."""
        with self._visiting(window):
            source = Placement.fit(window, self._grid.to_raster).cover & self._scene.raster.extent
            if not self._scene.raster.has_data(source, self._scene.band):
                return None
            nodes = window.snapped(NODE_PX, NODE_PX)
            around = nodes.grown(REACH_PX)
            # Threads share the loading by passing over the blocks that another has begun.
            for place in self._places(around):
                if place not in self._cells:
                    self._block(place, wait=False)
            cells = self._gather(around, self._cells_of, np.float32(np.nan), CELL_PX)
            seen = window.grown(_HALO_PX) & self._extent
            db = self._gather(seen, partial(self._layer, "db"), np.float32(np.nan))
            if not np.isfinite(db).any():
                return None
            _blank_border(db)
            contrast = db[window.inside(seen)] - sea_level(cells)[window.inside(nodes)]
            return contrast, self._gather(window, partial(self._layer, "land"), np.False_)

    @contextmanager
    def _visiting(self, window: Window) -> Iterator[None]:
        with self._turn:
            self._reading.append(window)
        try:
            yield
        finally:
            with self._turn:
                self._forget_behind(min(self._reading, key=astuple))
                self._reading.remove(window)

    def _forget_behind(self, window: Window) -> None:
        """What neither this tile nor any after it needs."""
        next_top = window.bottom - self._overlap_px
        for place in list(self._blocks):
            reach = place.grown(_HALO_PX)
            if reach.bottom <= (next_top if reach.right <= window.left else window.top):
                del self._blocks[place]
        for place in list(self._cells):
            if place.bottom <= window.top - REACH_PX - NODE_PX:
                del self._cells[place]

    def _gather(
        self,
        window: Window,
        layer: Callable[[Window], Pixels | None],
        fill: np.generic,
        step: int = 1,
    ) -> Pixels:
        target = window.shrunk_by(step, step)
        values = np.full(target.shape, fill)
        for place in self._places(window):
            if (part := layer(place)) is not None:
                held = place.shrunk_by(step, step)
                shared = held & target
                values[shared.inside(target)] = part[shared.inside(held)]
        return values

    def _places(self, window: Window) -> list[Window]:
        blocks = (window & self._extent).blocks(_BLOCK_ROWS, self._cols)
        return [block & self._extent for block in blocks]

    def _layer(self, name: str, place: Window) -> Pixels | None:
        return getattr(self._block(place), name, None)

    def _cells_of(self, place: Window) -> Floats | None:
        """They are small, and outlive their block."""
        with suppress(KeyError):
            return self._cells[place]
        return self._layer("cells", place)

    def _block(self, place: Window, *, wait: bool = True) -> _Block | None:
        with self._turn:
            slot = self._blocks.setdefault(place, _Slot())
            self._blocks.move_to_end(place)
            if len(self._blocks) > self._most_held:
                self._blocks.popitem(last=False)
        if wait or not slot.turn.locked():
            with slot.turn:
                if not slot.loaded:
                    slot.block, slot.loaded = self._load(place), True
                    self._cells[place] = slot.block.cells if slot.block else None
        return slot.block

    def _load(self, window: Window) -> _Block | None:
        scene = self._scene
        placement = Placement.fit(window, self._grid.to_raster)
        power = resample(scene.raster, scene.band, placement, scene.power)
        if power is None:
            return None
        lit = power[0] > 0
        with np.errstate(divide="ignore", invalid="ignore"):
            db = decibels(power[0])
        land = self._coast.land(window)
        sea = lit & ~land
        if not lit.all():
            db[power[0] < 0] = _DARKEST_DB
        cells = cell_means(db if sea.all() else np.where(sea, db, np.nan))
        return _Block(db, land if land.any() else None, cells)


def _blank_border(db: Floats) -> None:
    """Solid zeros are no data, with the pixels that they were averaged into.

    Scattered zeros are what noise removal leaves of very dark water.
    """
    # Only the columns near zeros are filtered, since a swath's border is a sliver of each tile.
    near = ndimage.maximum_filter1d((db == -np.inf).any(axis=0), 2 * _SOLID_PX + 1)
    if near.any():
        part = db[:, near]
        cores = ndimage.minimum_filter(~np.isfinite(part), _SOLID_PX, mode="nearest")
        db[:, near] = np.where(ndimage.maximum_filter(cores, _SOLID_PX + 4), np.nan, part)
