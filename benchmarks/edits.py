"""Pairs with known new, demolished and extended buildings, made from one date's footprints."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..core.arrays import Mask, Pixels
from ..core.image_files import labelled_images
from ..core.result import DEMOLISHED, MODIFIED, NEW
from ..models.samples import town
from ..models.samples.chips import read_mask, read_rgb

Edit = tuple[str, Mask]

_SMALLEST_PX = 300


def edited_pairs(folder: Path) -> Iterator[tuple[Pixels, Pixels, list[Edit]]]:
    """A quarter of the buildings get each change. The edits are those that training uses."""
    rng = np.random.default_rng(0)
    for image, mask in labelled_images(folder, "images", "masks"):
        side = min(read_mask(mask).shape)
        pixels = (read_rgb(image)[:side, :side] / 255).astype(np.float32)
        before = town.Place(pixels, read_mask(mask)[:side, :side].copy())
        after, ground = before.copy(), town.bare_ground(rng, before)
        edits = []
        for roof in town.roofs(before.built):
            kind = str(rng.choice([NEW, DEMOLISHED, MODIFIED, ""]))
            if kind and roof.sum() >= _SMALLEST_PX:
                changed = town.wing(rng, roof) if kind == MODIFIED else roof
                town.raze(rng, after if kind == DEMOLISHED else before, changed, ground)
                edits.append((kind, changed))
        first, second = (town.develop(rng, place.image, 0.5) for place in (before, after))
        yield (200 * first).astype(np.uint8), (200 * second).astype(np.uint8), edits
