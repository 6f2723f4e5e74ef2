"""The streaming heart of both detectors: read, infer, blend and trace, tile by tile."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

import numpy as np
import shapely
from scipy import ndimage

from .arrays import Floats, Mask, Pixels, pad_to, round_up, sum_by
from .blend import Blender
from .card import Card
from .catalog import ModelFile
from .feedback import Feedback
from .findings import Findings, Shelf, Traced
from .machine import release_memory
from .outlines import Outlines
from .prefetch import ahead
from .result import Result
from .runner import Runner
from .scope import Scope
from .score_raster import ScoreRaster
from .settings import Settings
from .shapes import Geometries, trace
from .windows import Tile, Window, plan_tiles

# What is left of the progress bar is for joining and measuring.
_SEARCH_SHARE = 0.95
_RELEASE_EVERY = 8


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

    @cached_property
    def owners(self) -> Pixels:
        """Each member's object, counted from 0."""
        owners: Pixels = self.labels[self.members].astype(np.intp) - 1
        return owners

    def total(self, values: Pixels) -> Floats:
        """The sum of a map over each object."""
        return sum_by(self.owners, values[self.members], self.count)


class Detector(Protocol):
    """A task's open inputs."""

    outputs: tuple[str, ...]
    """Those that `tally` needs besides the score."""
    blank: float
    """What pads a patch."""
    readers: int
    """How many threads may call `read` at once."""
    model: ModelFile
    scope: Scope

    @property
    def settings(self) -> Settings: ...

    def read(self, window: Window) -> Patch | None:
        """None if the window holds nothing to search."""

    def tally(self, cell: Cell) -> dict[str, Floats]:
        """Sums for each object, which add up across cells."""

    def conclude(self, findings: Findings, feedback: Feedback) -> Result:
        """Join, judge and measure what the whole search found."""


_Ready = tuple[Tile, Patch]


def search(
    detector: Detector,
    feedback: Feedback,
    rasters: Mapping[str, Path | None] | None = None,
    block: Window | None = None,
) -> Findings:
    """`rasters` says where to save outputs. `block` limits the search to the cells inside it."""
    scope, card = detector.scope, detector.model.card
    saved = {name: path for name, path in (rasters or {}).items() if path}
    outputs = list(dict.fromkeys(["score", *detector.outputs, *saved]))
    threshold = detector.settings.threshold_for(card)
    outline = min(card.outline_threshold, threshold)
    # A scout knows only what would pass the model's own threshold.
    infer = partial(_infer, detector, outputs, scouting=not saved and threshold >= card.threshold)
    runner = Runner(detector.model, detector.settings.device, feedback)
    runner.require(outputs)
    blenders = {name: Blender(scope.region, card.tiling.overlap_px) for name in outputs}
    block = block or scope.region
    shelf = Shelf()
    with ExitStack() as stack:
        stack.callback(release_memory)
        stack.callback(runner.rest)
        writers = {
            name: stack.enter_context(ScoreRaster(path, scope.grid, scope.region).closing())
            for name, path in saved.items()
        }
        tiles = [tile for tile in tiles_of(scope, card) if tile.window & block]
        inferred = ahead(
            partial(infer, runner),
            _batches(stack.enter_context(closing(patches(detector, tiles, feedback))), runner),
            feedback,
            threads=runner.lanes,
            abort=runner.abort,
        )
        for count, batch in enumerate(stack.enter_context(closing(inferred)), 1):
            if count % _RELEASE_EVERY == 0:
                release_memory()
            for tile, patch, maps in batch:
                inner = tile.cell.inside(tile.window)
                final = {
                    name: blenders[name].finish(tile, values)
                    for name, values in zip(outputs, maps, strict=True)
                }
                final |= {name: layer[inner] for name, layer in patch.layers.items()}
                valid = patch.valid[inner]
                for name, writer in writers.items():
                    writer.write(tile.cell, final[name], valid)
                if tile.cell & block:
                    pieces = _outline(detector, final, valid, tile.cell, outline)
                    shelf.put(Traced(tile.cell, pieces, _ground(valid, tile.cell)))
    return Findings([_nothing(detector), *shelf.unpacked()], runner.device)


def tiles_of(scope: Scope, card: Card) -> list[Tile]:
    return [tile for tile in plan_tiles(scope.region, card.tiling) if scope.meets(tile.window)]


def patches(
    detector: Detector, tiles: Sequence[Tile], feedback: Feedback
) -> Generator[_Ready, None, None]:
    """The tiles that hold something to search, as the network is to see them."""
    reads = ahead(detector.read, (t.window for t in tiles), feedback, threads=detector.readers)
    with closing(reads):
        for index, (tile, patch) in enumerate(zip(tiles, reads, strict=True)):
            feedback.progress(_SEARCH_SHARE * index / len(tiles))
            if patch and (valid := detector.scope.wanted(patch.valid, tile.window)).any():
                yield tile, Patch(patch.image, valid, patch.layers)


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
    detector: Detector, outputs: list[str], runner: Runner, batch: list[_Ready], *, scouting: bool
) -> list[tuple[Tile, Patch, list[Floats]]]:
    rows, cols = batch[0][0].window.shape
    size = [round_up(length, detector.model.card.tiling.multiple_px) for length in (rows, cols)]
    images = [pad_to(patch.image, size[0], size[1], detector.blank) for _, patch in batch]
    stack = np.stack(images) if len(images) > 1 else images[0][None]
    if scouting and runner.rules_out(stack):
        results: list[Floats] = [np.zeros((len(batch), rows, cols), np.float32) for _ in outputs]
    else:
        results = runner.run(stack, outputs)
    return [
        (tile, patch, [maps[index, :rows, :cols] for maps in results])
        for index, (tile, patch) in enumerate(batch)
    ]


def _nothing(detector: Detector) -> Traced:
    """An empty cell, which gives the tallies their names if no other is searched."""
    nowhere, blank = Window(0, 0, 0, 0), np.zeros((0, 0), bool)
    pieces = _outline(detector, defaultdict(lambda: blank), blank, nowhere, 1)
    return Traced(nowhere, pieces, np.empty(0, object))


def _outline(
    detector: Detector, maps: dict[str, Pixels], valid: Mask, window: Window, threshold: float
) -> Outlines:
    mask = (maps["score"] >= threshold) & valid
    members = np.unravel_index(np.flatnonzero(mask), mask.shape)
    labels, count = ndimage.label(mask) if len(members[0]) else (mask.view(np.uint8), 0)
    cell = Cell(maps, labels, count, members)
    peak = np.zeros(count)
    np.maximum.at(peak, cell.owners, maps["score"][members].astype(float))
    sums = {"pixels": cell.total(mask), "score": cell.total(maps["score"]), **detector.tally(cell)}
    shapes, numbers = trace(labels, window)
    return Outlines(shapes[np.argsort(numbers)], peak, sums)


def _ground(valid: Mask, window: Window) -> Geometries:
    return np.array([shapely.box(*window.bounds)]) if valid.all() else trace(valid, window)[0]
