"""The one training loop: seeded, on a time budget, and resumed from its checkpoint."""

import copy
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from ..core.arrays import Pixels
from ..core.files import writing
from ..core.machine import cores
from .networks.base import Network
from .precision import mixed_precision, short_type

Batch = dict[str, Tensor]
Sampler = Callable[[Generator], dict[str, Pixels]]

_CHECKPOINT_EVERY_S = 30
_CHECKPOINT_EVERY_SHARE = 0.1
_MOST_WORKERS = 12
_WARM_UP = 0.03
_AVERAGE_OVER_STEPS = 200


@dataclass(frozen=True)
class Lesson:
    """What a network is taught, and how."""

    network: Network
    sampler: Sampler
    loss: Callable[[Batch], Tensor]
    batch_size: int
    learning_rate: float
    weight_decay: float = 0.02


@dataclass(frozen=True)
class Progress:
    step: int
    seconds: float
    loss: float


@dataclass(frozen=True)
class Budget:
    """Steps, if given, rule instead of time, which makes a run repeatable."""

    seconds: float
    steps: int | None = None

    def spent(self, progress: Progress) -> float:
        return min(progress.step / self.steps if self.steps else progress.seconds / self.seconds, 1)


@dataclass(frozen=True)
class _Samples(Dataset[dict[str, Pixels]]):
    sampler: Sampler
    seed: int

    def __getitem__(self, index: int) -> dict[str, Pixels]:
        return self.sampler(np.random.default_rng([self.seed, index]))


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def train(
    lesson: Lesson,
    budget: Budget,
    checkpoint: Path,
    *,
    seed: int = 0,
    report: Callable[[Progress], None] = lambda _: None,
) -> Progress:
    """Train until the budget is spent, and leave the network with its averaged weights."""
    device = best_device()
    network = lesson.network.to(device).train()
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = copy.deepcopy(network)
    optimiser = torch.optim.AdamW(
        network.parameters(), lesson.learning_rate, weight_decay=lesson.weight_decay, fused=True
    )
    scaler = torch.GradScaler(device.type, enabled=short_type(device) == torch.float16)
    parts: dict[str, Network | torch.optim.Optimizer] = {
        "network": network,
        "average": average,
        "optimiser": optimiser,
    }
    progress = Progress(0, 0.0, math.nan)
    if checkpoint.exists():
        saved = torch.load(checkpoint, device, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        progress = Progress(*saved["progress"])

    def save() -> None:
        state = {name: part.state_dict() for name, part in parts.items()}
        draft = checkpoint.with_suffix(".part")
        with writing(checkpoint):
            draft.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                torch.save({**state, "progress": list(vars(progress).values())}, file)
            draft.replace(checkpoint)

    batches = DataLoader(
        _Samples(lesson.sampler, seed),
        lesson.batch_size,
        sampler=range(progress.step * lesson.batch_size, 2**62),
        num_workers=min(max(1, cores() - 2), _MOST_WORKERS),
    )
    last_saved = progress
    started = time.monotonic() - progress.seconds
    for batch in batches:
        if budget.spent(progress) >= 1:
            break
        for group in optimiser.param_groups:
            group["lr"] = lesson.learning_rate * _schedule(budget.spent(progress))
        with mixed_precision(network, device):
            loss = lesson.loss({name: value.to(device) for name, value in batch.items()})
        optimiser.zero_grad()
        torch.autograd.backward(scaler.scale(loss))
        scaler.unscale_(optimiser)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        scaler.step(optimiser)
        scaler.update()
        progress = Progress(progress.step + 1, time.monotonic() - started, loss.item())
        _blend_into(average, network, 1 / min(1 + progress.step / 10, _AVERAGE_OVER_STEPS))
        if (
            progress.seconds - last_saved.seconds > _CHECKPOINT_EVERY_S
            or budget.spent(progress) - budget.spent(last_saved) >= _CHECKPOINT_EVERY_SHARE
        ):
            save()
            last_saved = progress
        report(progress)
    save()
    network.load_state_dict(average.state_dict())
    network.cpu().eval()
    return progress


def _schedule(spent: float) -> float:
    """Warm up, hold, then fall in a line over the last two thirds."""
    return min(0.02 + spent / _WARM_UP, 1.0, 1.5 * (1 - spent))


@torch.no_grad()
def _blend_into(average: Network, network: Network, share: float) -> None:
    for mean, value in zip(
        average.state_dict().values(), network.state_dict().values(), strict=True
    ):
        if mean.is_floating_point():
            mean.lerp_(value, share)
        else:
            mean.copy_(value)
