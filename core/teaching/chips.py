"""Cutting examples into chips, with the reader that detection uses."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from shapely import MultiPolygon

from ..areas import onto_grid
from ..arrays import Pixels
from ..detectors import Job
from ..errors import SlickBrickError
from ..feedback import Feedback
from ..files import writing
from ..result import DEMOLISHED, MODIFIED, NEW
from ..search import Patch, patches, tiles_of
from ..settings import Settings
from ..shapes import as_multipolygon, burn, union
from ..windows import Window
from .course import Chip, Label
from .examples import Example

MAX_TRAINING_PX = 4 * 10**9

_KINDS = {NEW: Label.NEW, DEMOLISHED: Label.DEMOLISHED, MODIFIED: Label.MODIFIED}
_LARGEST_HALF_SHIFT_PX = 8


@dataclass(frozen=True)
class Stock:
    """What was cut."""

    pixels: Counter[int]
    """By label."""
    fingerprint: str

    def count(self, least: Label) -> int:
        return sum(count for label, count in self.pixels.items() if label >= least)


def cut_chips(
    examples: list[Example], settings: Settings, folder: Path, feedback: Feedback
) -> Stock:
    pixels: Counter[int] = Counter()
    digest, number = hashlib.sha256(), 0
    for example, share in feedback.shared(examples):
        for patch, labels in labelled_patches(example, settings, share):
            with writing(folder):
                Chip(folder / f"{number:07}").write(patch.image, labels)
            number += 1
            pixels.update(dict(enumerate(np.bincount(labels.ravel()).tolist())))
            digest.update(patch.image[:, ::7, ::7].tobytes() + labels.tobytes())
    return Stock(pixels, digest.hexdigest())


def labelled_patches(
    example: Example, settings: Settings, feedback: Feedback
) -> Iterator[tuple[Patch, Pixels]]:
    positives = example.positives
    polygons = {
        Label.QUIET: example.quiet,
        Label.EMPTY: example.known,
        Label.HARD: as_multipolygon(example.rejected & example.known),
        Label.FOUND: union(positives.shapes[~positives.having("change", *_KINDS)]),
        **{
            code: union(positives[positives.having("change", k)].shapes)
            for k, code in _KINDS.items()
        },
    }
    aoi = example.area(as_multipolygon(example.known | example.quiet))
    with Job(example.images, settings, aoi).open(feedback) as detector:
        scope = detector.scope
        tiles = tiles_of(scope, detector.model.card)
        if sum(math.prod(tile.cell.shape) for tile in tiles) > MAX_TRAINING_PX:
            raise SlickBrickError(
                "The labelled area is over the limit of {limit:,} pixels. Choose a smaller one.",
                limit=MAX_TRAINING_PX,
            )
        placed = {
            code: onto_grid(example.area(shapes), scope.grid, scope.region)
            for code, shapes in polygons.items()
            if not shapes.is_empty
        }
        with closing(patches(detector, tiles, feedback)) as ready:
            for tile, patch in ready:
                yield patch, _labels(placed, tile.window, patch)


def _labels(polygons: dict[Label, MultiPolygon], window: Window, patch: Patch) -> Pixels:
    """Alignment moves the two dates in opposite directions, and a building moves with its date."""
    labels = np.zeros(window.shape, np.uint8)
    halves = np.array([patch.layers.get(name, 0) for name in ("half_y", "half_x")])
    for code, shapes in polygons.items():
        if code < Label.HARD or not halves.any():
            labels[burn(shapes, window)] = code
            continue
        moves = halves if code == Label.DEMOLISHED else -halves
        places = np.indices(window.shape) + _LARGEST_HALF_SHIFT_PX + moves
        labels[burn(shapes, window.grown(_LARGEST_HALF_SHIFT_PX))[tuple(places)]] = code
    labels[~patch.valid] = Label.UNKNOWN
    return labels
