"""The change models: the shipped light CADNet, and the paper's."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from ...core.arrays import round_up
from ...core.card import Card, Source, Tiling
from ..losses import cross_entropy, dice
from ..networks.cadnet import CADNet, Logits
from ..samples.change import ChangeSamples, read_scenes
from ..samples.own import OwnChangeSamples, OwnChips
from ..training import Batch, Lesson
from .recipe import IMAGENET, Recipe


def change_loss(logits: Logits, batch: Batch, dice_weight: float) -> Tensor:
    change, before, after, modified, _ = (x.float() for x in logits)
    truth, known, built_known = batch["change"], batch["change_known"], batch["built_known"]
    # Narrow gaps count most, because filling one joins two buildings.
    crowding = functional.avg_pool2d(truth, 7, 1, 3)
    gaps = (1 - truth) * (crowding > 0.55)
    return (
        2 * cross_entropy(change, truth, known * (1 + 2 * gaps))
        + dice_weight * dice(change, truth, known)
        + 0.3 * cross_entropy(before, batch["before"], built_known)
        + 0.3 * cross_entropy(after, batch["after"], built_known)
        + 0.2
        * cross_entropy(modified, batch["modified"], truth * known * (1 + 3 * batch["modified"]))
    )


@dataclass(frozen=True)
class _Teaching:
    batch_size: int
    learning_rate: float
    dice_weight: float
    least_px: int

    def lesson(self, network: CADNet, data: Path) -> Lesson:
        buildings = data / "buildings"
        samples = ChangeSamples(
            read_scenes(buildings / "levir/train", "A", "B", "label"),
            read_scenes(buildings / "footprints/train", "images", "masks"),
            read_scenes(buildings / "seasons/train", "A", "B", "label"),
            self._size_px(network),
        )

        def loss(batch: Batch) -> Tensor:
            logits = network.logits(batch["input"])
            wrong = (logits.change > 0) != (batch["change"] > 0)
            samples.hardness.record(batch["cell"], wrong.float().mean((1, 2, 3)).sqrt())
            return change_loss(logits, batch, self.dice_weight)

        return Lesson(network, samples, loss, self.batch_size, self.learning_rate)

    def own_lesson(self, network: CADNet, chips: OwnChips, *, fine_tuning: bool) -> Lesson:
        def loss(batch: Batch) -> Tensor:
            logits = network.logits(batch["input"])
            return change_loss(logits, _self_named(logits, batch), self.dice_weight)

        samples = OwnChangeSamples(chips, self._size_px(network), not fine_tuning)
        learning_rate = self.learning_rate / (2 if fine_tuning else 1)
        return Lesson(network, samples, loss, self.batch_size, learning_rate)

    def _size_px(self, network: CADNet) -> int:
        return round_up(self.least_px, network.options["attention_px"])


def _self_named(logits: Logits, batch: Batch) -> Batch:
    """Where the labels do not say what happened, the network is held to its own opinion."""

    def leaning(values: Tensor) -> Tensor:
        return functional.avg_pool2d(values.detach().float() * unnamed, 15, 1, 7) > 0

    unnamed = batch["unnamed"]
    appeared = leaning(logits.after - logits.before)
    return batch | {
        "before": batch["before"] + unnamed * ~appeared,
        "after": batch["after"] + unnamed * appeared,
        "built_known": torch.maximum(batch["built_known"], unnamed),
        "modified": batch["modified"] + unnamed * leaning(logits.modified - 1.5),
    }


_LIGHT_TEACHING = _Teaching(batch_size=12, learning_rate=2e-3, dice_weight=1, least_px=192)
_FULL_TEACHING = _Teaching(batch_size=2, learning_rate=3e-4, dice_weight=0, least_px=128)

_LIGHT = Card(
    name="cadnet-light",
    title="CADNet light",
    task="change",
    summary="Finds new, demolished and modified buildings in colour images of 0.1 to 1 m.",
    pixel_m=0.5,
    tiling=Tiling(size_px=768, overlap_px=64, multiple_px=64),
    threshold=0.7,
    outline_threshold=0.5,
    min_area_px=40,
    architecture="cadnet",
    sources=(
        Source(
            "LEVIR-CD (Chen and Shi 2020)",
            "Academic use only, no commercial use; Google Earth's terms",
        ),
        Source("Buildings Instance Segmentation, Roboflow Universe", "CC BY 4.0 by its uploader"),
        Source("CDD (Lebedev et al. 2018)", "Public access, citation asked for; no licence found"),
        IMAGENET,
    ),
    terms="Non-commercial use only: LEVIR-CD's terms forbid commercial use of these weights.",
    limits="Its real change labels are all from Texas suburbs; demolitions and extensions were "
    "learnt from synthesised pairs. High-rise lean, snow, cloud, greenhouses and dense informal "
    "roofs can mislead it. It does not grade damage.",
)

CADNET_LIGHT = Recipe(_LIGHT, _LIGHT_TEACHING.lesson, _LIGHT_TEACHING.own_lesson, minutes=110)

CADNET = Recipe(
    replace(
        _LIGHT,
        name="cadnet",
        title="CADNet",
        summary="The paper's network: a siamese DenseNet with change attention at four levels.",
        tiling=Tiling(size_px=256, overlap_px=32, multiple_px=256),
        options={
            "encoder": "densenet169",
            "widths": [64, 64, 128, 128],
            "attention": [0, 1, 2, 3],
            "attention_px": 256,
            "guided": False,
        },
    ),
    _FULL_TEACHING.lesson,
    _FULL_TEACHING.own_lesson,
    minutes=60,
)
