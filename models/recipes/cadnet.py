"""The change models: the shipped light CADNet, and the paper's."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from torch import Tensor
from torch.nn import functional

from ...core.card import Card, Source, Tiling
from ..losses import cross_entropy, dice
from ..networks.cadnet import CADNet
from ..samples.change import SIZE_PX, ChangeSamples, read_scenes
from ..training import Batch, Lesson
from .recipe import IMAGENET, Recipe


def change_loss(network: CADNet, batch: Batch, dice_weight: float) -> Tensor:
    change, before, after, modified, _ = (x.float() for x in network.logits(batch["input"]))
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


def lesson(
    network: CADNet,
    data: Path,
    *,
    batch_size: int = 12,
    learning_rate: float = 2e-3,
    dice_weight: float = 1.0,
) -> Lesson:
    buildings = data / "buildings"
    samples = ChangeSamples(
        read_scenes(buildings / "levir/train", "A", "B", "label"),
        read_scenes(buildings / "footprints/train", "images", "masks"),
        read_scenes(buildings / "seasons/train", "A", "B", "label"),
        size_px=SIZE_PX
        if SIZE_PX % network.options["attention_px"] == 0
        else network.options["attention_px"],
    )
    loss = partial(change_loss, network, dice_weight=dice_weight)
    return Lesson(network, samples, loss, batch_size, learning_rate)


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

CADNET_LIGHT = Recipe(_LIGHT, lesson, minutes=60)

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
    partial(lesson, batch_size=2, learning_rate=2e-4, dice_weight=0),
    minutes=60,
)
