"""Res6-Deep11, which learns from oil-free sea alone."""

from functools import partial
from pathlib import Path

from torch import Tensor
from torch.nn import functional

from ...core.card import Card, Tiling
from ..networks.res6 import Res6Deep11
from ..samples.clean_sea import CleanSeaSamples
from ..samples.oil import class_chips
from ..samples.own import OwnChips, OwnCleanSeaSamples
from ..training import Batch, Lesson
from .recipe import IMAGENET, Recipe
from .slicknet import CSIRO

_COSINE_SHARE = 0.3


def comparison_loss(network: Res6Deep11, batch: Batch) -> Tensor:
    (image, rebuilt), *features = (
        # The encoder's side is a fixed target, or both sides would shrink to agree.
        (ours.detach().float(), theirs.float())
        for ours, theirs in network.stages(batch["input"])
    )
    misfit = functional.mse_loss(rebuilt, image)
    if not network.options["compare_in_loss"]:
        return misfit
    # One channel has no direction, so the image is compared row by row.
    likeness = functional.cosine_similarity(rebuilt, image, dim=3).mean()
    for ours, theirs in features:
        misfit = misfit + functional.mse_loss(theirs, ours)
        likeness = likeness + functional.cosine_similarity(theirs, ours).mean()
    return (1 - _COSINE_SHARE) * misfit - _COSINE_SHARE * likeness


def lesson(network: Res6Deep11, data: Path) -> Lesson:
    chips = class_chips(data / "oil/csiro/train/no_oil", oil=False)
    samples = CleanSeaSamples([chip for chip in chips if chip.is_open_sea], network.enhancements)
    return Lesson(network, samples, partial(comparison_loss, network), 8, 2e-3)


def own_lesson(network: Res6Deep11, chips: OwnChips, *, fine_tuning: bool) -> Lesson:
    loss = partial(comparison_loss, network)
    return Lesson(network, OwnCleanSeaSamples(chips), loss, 8, 1e-3 if fine_tuning else 2e-3)


RES6_DEEP11 = Recipe(
    Card(
        name="res6-deep11",
        title="Res6-Deep11",
        task="oil",
        summary="Learnt from oil-free sea alone. It marks dark water that it cannot rebuild, so it "
        "finds more than SlickNet does, look-alikes included.",
        pixel_m=40.0,
        tiling=Tiling(size_px=1024, overlap_px=64, multiple_px=32),
        threshold=0.6,
        outline_threshold=0.3,
        min_area_px=60,
        architecture="res6-deep11",
        sources=(CSIRO, IMAGENET),
        terms="CC BY-SA 4.0, as third parties report the CSIRO training data's licence. Its "
        "encoder started from ImageNet weights.",
        limits="It cannot tell oil from low wind or natural films, and reports both, so use it on "
        "an area of interest rather than a whole scene. It misses faint slicks.",
    ),
    lesson,
    own_lesson,
    minutes=4,
)
