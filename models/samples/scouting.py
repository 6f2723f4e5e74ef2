"""Samples for a scout. Its teacher labels anything, so they lie where that begins to doubt."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Pixels
from ...core.contrast import CEILING_DB, network_input
from . import sea
from .augment import log_uniform
from .oil import SIZE_PX, OilSamples


@dataclass(frozen=True)
class ScoutSamples:
    oil: OilSamples

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        if rng.random() < 0.45:
            image = _plain_sea_with_a_mark(rng)
        else:
            image = self.oil(rng)["input"][0]
            image = np.where(image > CEILING_DB, np.nan, log_uniform(rng, 0.4, 1.6) * image)
        return {"input": network_input(image.astype(np.float32))[None]}


def _plain_sea_with_a_mark(rng: Generator) -> Floats:
    """Real chips hold few faint marks on even sea, and fewer that follow a row or a column."""
    noise_db = log_uniform(rng, 0.08, 2.5)
    image = sea.speckle(rng, SIZE_PX, noise_db) + sea.open_sea(rng, SIZE_PX) * rng.random() ** 3
    if rng.random() < 0.3:
        cover = sea.trail(rng, SIZE_PX)
    else:
        size = log_uniform(rng, 6, 1.5 * SIZE_PX), log_uniform(rng, 0.5, 30) - 0.5
        angle = rng.uniform(0, 180) * (rng.random() < 0.4)
        corners = cv2.boxPoints((rng.uniform(0, SIZE_PX, 2).tolist(), size, angle))
        cover = np.zeros_like(image, np.float32)
        cv2.fillConvexPoly(cover, corners.round().astype(np.int32), 1)
    return image - cover * max(noise_db, 0.25) * log_uniform(rng, 0.5, 10)
