"""Samples of oil-free sea, which need no labels."""

from dataclasses import dataclass

from numpy.random import Generator

from ...core.arrays import Pixels
from ...core.contrast import network_input
from ...core.enhance import enhance
from . import sea
from .augment import log_uniform, pick
from .oil import SIZE_PX, Chip, crop


@dataclass(frozen=True)
class CleanSeaSamples:
    chips: list[Chip]
    enhancements: tuple[str, ...] = ()

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        image, _ = crop(rng, pick(rng, self.chips), log_uniform(rng, 0.8, 1.5))
        image = image + sea.speckle(rng, SIZE_PX, rng.uniform(0, 2.5))
        return {"input": network_input(enhance(image, self.enhancements))[None]}
