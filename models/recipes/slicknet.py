"""The default oil model."""

from pathlib import Path

import numpy as np
from torch import Tensor

from ...core.card import Card, Source, Tiling
from ..losses import cross_entropy, dice, peak_cross_entropy
from ..networks.slicknet import SlickNet
from ..samples.hardness import Hardness
from ..samples.oil import OilSamples, class_chips, outlined_chips
from ..samples.own import OwnChips, OwnOilSamples
from ..training import Batch, Lesson
from .recipe import IMAGENET, Recipe

CSIRO = Source(
    "CSIRO Sentinel-1 oil and look-alike chips (Blondeau-Patissier, Schroeder, Diakogiannis and "
    "Li 2022, doi 10.25919/4v55-dn16)",
    "CC BY-SA 4.0, as third parties report it",
)
SOS = Source(
    "Deep-SAR Oil Spill (SOS), Sentinel-1 and PALSAR (Zhu et al., IEEE TGRS 2021)",
    "No licence found; mainly for scientific purposes",
)


def oil_loss(logits: Tensor, batch: Batch) -> Tensor:
    terms = logits.float(), batch["oil"], batch["known"]
    return (
        2 * cross_entropy(*terms)
        + 0.4 * dice(*terms)
        + 0.4 * dice(*terms, per_sample=True)
        + 0.5 * peak_cross_entropy(*terms)
    )


def public_samples(data: Path) -> OilSamples:
    oil = data / "oil"
    clean = class_chips(oil / "csiro/train/no_oil", oil=False)
    return OilSamples(
        outlined_chips(oil / "sos-sentinel/train") + outlined_chips(oil / "sos-palsar/train"),
        class_chips(oil / "csiro/train/oil", oil=True),
        clean,
        Hardness(np.full(len(clean), 0.25), floor=0.03),
    )


def lesson(network: SlickNet, data: Path) -> Lesson:
    samples = public_samples(data)

    def loss(batch: Batch) -> Tensor:
        logits = network.logits(batch["input"])
        peaks = (logits.sigmoid() * batch["known"]).amax((1, 2, 3))
        samples.temptation.record(batch["lookalike"], peaks)
        return oil_loss(logits, batch)

    return Lesson(network, samples, loss, batch_size=16, learning_rate=2e-3)


def own_lesson(network: SlickNet, chips: OwnChips, *, fine_tuning: bool) -> Lesson:
    def loss(batch: Batch) -> Tensor:
        return oil_loss(network.logits(batch["input"]), batch)

    return Lesson(network, OwnOilSamples(chips), loss, 12, 1e-3 if fine_tuning else 2e-3)


SLICKNET = Recipe(
    Card(
        name="slicknet",
        title="SlickNet",
        task="oil",
        summary="Fast and supervised. It outlines slicks and passes over low wind, natural films, "
        "ships and land.",
        pixel_m=40.0,
        tiling=Tiling(size_px=768, overlap_px=64, multiple_px=64),
        threshold=0.815,
        outline_threshold=0.35,
        min_area_px=30,
        architecture="slicknet",
        sources=(CSIRO, SOS, IMAGENET),
        terms="For research: the SOS training data is offered for scientific purposes.",
        limits="SAR cannot prove oil. Sharp-edged calm patches, rain cells and strong natural "
        "films can be reported. Oil is not seen in calm water or a gale, nor inside a slick that "
        "covers over three quarters of a 20 km window. Sea ice and lakes are untested.",
    ),
    lesson,
    own_lesson,
    minutes=60,
)
