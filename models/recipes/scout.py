"""Teaching a scout where a finished SlickNet responds."""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...core.catalog import add_companion
from ...core.contrast import CEILING_DB
from ...core.files import whole_file, writing
from ..export import recover, traced
from ..networks.base import Network
from ..networks.scout import CELL_PX, Scout
from ..samples.scouting import ScoutSamples
from ..training import Batch, Budget, Lesson, Progress, Sampler, best_device, train
from .slicknet import public_samples

MINUTES = 40

_CHECKS = 2_000
_FAINTEST_SHARE = 0.002
_MARGIN = 1.0


@torch.no_grad()
def _peaks(teacher: Network, images: Tensor) -> Tensor:
    """The teacher's highest score at sea in each cell."""
    return functional.max_pool2d(teacher(images)[0].float() * (images <= CEILING_DB), CELL_PX)


def _lesson(scout: Scout, teacher: Network, sampler: Sampler) -> Lesson:
    def loss(batch: Batch) -> Tensor:
        images, peaks = (
            torch.cat([maps, maps.rot90(1, (2, 3)), maps.flip(2)])
            for maps in (batch["input"], _peaks(teacher, batch["input"]))
        )
        logits = scout.logits(images).float()
        by_cell = functional.binary_cross_entropy_with_logits(logits, peaks)
        whole = functional.binary_cross_entropy_with_logits(logits.amax((2, 3)), peaks.amax((2, 3)))
        return by_cell + 0.2 * whole

    return Lesson(scout, sampler, loss, batch_size=8, learning_rate=3e-3)


@torch.no_grad()
def _cut_off(scout: Scout, teacher: Network, sampler: Sampler, threshold: float) -> Tensor:
    """A logit well under those of the teacher's faintest detections, however little was learnt."""
    reached = []
    for seed in range(_CHECKS):
        image = torch.from_numpy(sampler(np.random.default_rng(seed))["input"])[None]
        if _peaks(teacher, image).max() >= threshold:
            reached.append(scout.logits(image).max())
    if not reached:
        return torch.tensor(-torch.inf)
    return torch.stack(reached).quantile(_FAINTEST_SHARE) - _MARGIN


def add_scout(
    model: Path,
    data: Path,
    output: Path,
    budget: Budget,
    *,
    seed: int = 0,
    report: Callable[[Progress], None] = lambda _: None,
) -> None:
    """Writes the model as it is, with a scout. A checkpoint lets a run that was killed resume."""
    torch.manual_seed(seed)
    teacher, card = recover(model, "slicknet")
    scout, samples = Scout(), ScoutSamples(public_samples(data))
    checkpoint = output.with_suffix(".scout.checkpoint")
    lesson = _lesson(scout, teacher.to(best_device()), samples)
    train(lesson, budget, checkpoint, seed=seed, report=report)
    scout.cut_off = _cut_off(scout, teacher.cpu(), samples, card.threshold)
    with whole_file(output) as draft, writing(output):
        shutil.copyfile(model, draft)
        add_companion(draft, "scout", traced(scout, card.tiling.multiple_px).SerializeToString())
    checkpoint.unlink()
