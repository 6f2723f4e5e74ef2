"""Samples of oil-free sea, which need no labels."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...core.arrays import Pixels
from ...core.contrast import network_input
from ...core.enhance import enhance
from .augment import blur, log_uniform, pick, white_noise
from .oil import SIZE_PX, Chip, crop


@dataclass(frozen=True)
class CleanSeaSamples:
    chips: list[Chip]
    enhancements: tuple[str, ...] = ()

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        image, _ = crop(rng, pick(rng, self.chips), log_uniform(rng, 0.8, 1.5))
        # The chips were filtered, so they get back the speckle of up to a single look.
        speckle = blur(white_noise(rng, SIZE_PX), rng.uniform(0.4, 1.1))
        image = image + speckle * np.float32(rng.uniform(0, 3.5) / speckle.std())
        return {"input": network_input(enhance(image, self.enhancements))[None]}
