"""Drawing more often what the network gets wrong."""

import torch
from numpy.random import Generator
from torch import Tensor

from ...core.arrays import Floats

NOT_DRAWN = -1


class Hardness:
    def __init__(self, first_guess: Floats, floor: float) -> None:
        """`floor` keeps what is easy from never coming up."""
        self._errors = torch.tensor(first_guess, dtype=torch.float32)
        # Samples are drawn in other processes.
        self._errors.share_memory_()  # type: ignore[no-untyped-call]
        self._floor = floor

    def draw(self, rng: Generator) -> int:
        odds = self._errors.numpy().astype(float) + self._floor
        return int(rng.choice(len(odds), p=odds / odds.sum()))

    def record(self, drawn: Tensor, errors: Tensor) -> None:
        drawn, errors = drawn.cpu(), errors.detach().cpu()
        drawn, errors = drawn[drawn != NOT_DRAWN], errors[drawn != NOT_DRAWN]
        self._errors[drawn] = (self._errors[drawn] + errors) / 2
