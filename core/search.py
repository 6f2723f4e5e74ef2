"""The streaming heart of both detectors: read, infer, blend and trace, tile by tile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import shapely
from scipy import ndimage
from shapely import MultiPolygon

from .arrays import Floats, Mask, Pixels, pad_to, round_up, sum_by
from .blend import Blender
from .card import Tiling
from .feedback import Feedback
from .outlines import Outlines
from .prefetch import ahead
from .runtime import Runner
from .scope import Scope
from .score_raster import ScoreRaster
from .shapes import Geometries, burn, merged, trace
from .windows import Tile, Window, plan_tiles

# What is left of the progress bar is for joining and measuring.
_SEARCH_SHARE = 0.95


@dataclass(frozen=True)
class Patch:
    """A window as the network is to see it."""

    image: Floats
    valid: Mask
    layers: dict[str, Pixels] = field(default_factory=dict)
    """What `tally` needs besides the network's outputs."""


@dataclass(frozen=True)
class Cell:
    """A finished part of the grid, with its objects numbered from 1."""

    maps: dict[str, Pixels]
    """The network's outputs and the patch's layers."""
    labels: Pixels
    count: int
    members: tuple[Pixels, ...]
    """The rows and columns of all labelled pixels."""

    def total(self, values: Pixels) -> Floats:
        """The sum of a map over each object."""
        return sum_by(self.labels[self.members], values[self.members], self.count + 1)[1:]


class Detector(Protocol):
    outputs: tuple[str, ...]
    """Those that `tally` needs besides the score."""
    blank: float
    """What pads a patch."""

    def read(self, window: Window) -> Patch | None:
        """None if the window holds nothing to search."""

    def tally(self, cell: Cell) -> dict[str, Floats]:
        """Sums for each object, which add up across cells."""


@dataclass(frozen=True)
class Findings:
    pieces: Outlines
    searched: Geometries
    device: str

    @cached_property
    def ground(self) -> MultiPolygon:
        return merged(self.searched)


_Ready = tuple[Tile, Patch]


def search(
    detector: Detector,
    scope: Scope,
    runner: Runner,
    tiling: Tiling,
    outline_threshold: float,
    rasters: dict[str, Path],
    feedback: Feedback,
) -> Findings:
    """`rasters` names the outputs that are to be saved."""
    outputs = list(dict.fromkeys(["score", *detector.outputs, *rasters]))
    runner.require(outputs)
    tiles = [tile for tile in plan_tiles(scope.region, tiling) if scope.meets(tile.window)]
    blender = Blender(scope.region, tiling.overlap_px)
    pieces, grounds = [], [np.empty(0, object)]
    with ExitStack() as stack:
        writers = {
            name: stack.enter_context(ScoreRaster(path, scope.grid, scope.region))
            for name, path in rasters.items()
        }
        reads = ahead(lambda tile: _read(detector, scope, tile), tiles, feedback)
        ready = _reporting(stack.enter_context(closing(reads)), tiles, feedback)
        inferred = ahead(
            lambda batch: _infer(batch, runner, outputs, tiling.multiple_px, detector.blank),
            _batches(ready, runner),
            feedback,
            abort=runner.abort,
        )
        for batch in stack.enter_context(closing(inferred)):
            for tile, patch, maps in batch:
                inner = tile.cell.inside(tile.window)
                final = dict(zip(outputs, blender.finish(tile, maps), strict=True))
                final |= {name: layer[inner] for name, layer in patch.layers.items()}
                valid = patch.valid[inner]
                for name, writer in writers.items():
                    writer.write(tile.cell, final[name], valid)
                pieces.append(_outline(detector, final, valid, tile.cell, outline_threshold))
                grounds.append(_ground(valid, tile.cell))
    if not pieces:  # An empty cell gives the tallies their names.
        blank: dict[str, Pixels] = defaultdict(lambda: np.zeros((0, 0)))
        pieces.append(_outline(detector, blank, np.zeros((0, 0), bool), scope.region, 1))
    return Findings(Outlines.concatenate(pieces), np.concatenate(grounds), runner.device)


def _read(detector: Detector, scope: Scope, tile: Tile) -> Patch | None:
    patch = detector.read(tile.window)
    if patch and scope.aoi is not None:
        patch = Patch(patch.image, patch.valid & burn(scope.aoi, tile.window), patch.layers)
    return patch if patch and patch.valid.any() else None


def _reporting(
    patches: Iterable[Patch | None], tiles: Sequence[Tile], feedback: Feedback
) -> Iterator[_Ready]:
    for index, (tile, patch) in enumerate(zip(tiles, patches, strict=True)):
        feedback.progress(_SEARCH_SHARE * index / len(tiles))
        if patch:
            yield tile, patch


def _batches(ready: Iterable[_Ready], runner: Runner) -> Iterator[list[_Ready]]:
    batch: list[_Ready] = []
    for tile, patch in ready:
        if batch and tile.window.shape != batch[0][0].window.shape:
            yield batch
            batch = []
        batch.append((tile, patch))
        if len(batch) >= runner.batch_size:
            yield batch
            batch = []
    if batch:
        yield batch


def _infer(
    batch: list[_Ready], runner: Runner, outputs: list[str], multiple_px: int, blank: float
) -> list[tuple[Tile, Patch, Floats]]:
    rows, cols = batch[0][0].window.shape
    size = round_up(rows, multiple_px), round_up(cols, multiple_px)
    results = runner.run(
        np.stack([pad_to(patch.image, *size, blank) for _, patch in batch]), outputs
    )
    return [
        (tile, patch, np.stack([maps[index, :rows, :cols] for maps in results]))
        for index, (tile, patch) in enumerate(batch)
    ]


def _outline(
    detector: Detector, maps: dict[str, Pixels], valid: Mask, window: Window, threshold: float
) -> Outlines:
    mask = (maps["score"] >= threshold) & valid
    members = np.unravel_index(np.flatnonzero(mask), mask.shape)
    labels, count = ndimage.label(mask) if len(members[0]) else (mask.view(np.uint8), 0)
    cell = Cell(maps, labels, count, members)
    peak = np.zeros(count + 1)
    np.maximum.at(peak, labels[members], maps["score"][members])
    sums = {"pixels": cell.total(mask), "score": cell.total(maps["score"]), **detector.tally(cell)}
    shapes, numbers = trace(labels, window)
    return Outlines(shapes[np.argsort(numbers)], peak[1:], sums)


def _ground(valid: Mask, window: Window) -> Geometries:
    return np.array([shapely.box(*window.bounds)]) if valid.all() else trace(valid, window)[0]
