"""Samples from the user's own chips."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Pixels
from ...core.contrast import BLANK_DB, CEILING_DB, network_input
from ...core.teaching.course import Chip, Label
from . import oil, town
from .augment import View, grow, log_uniform, ramp
from .weak_labels import OIL, SEA, UNSURE

_MARKS_A_CHIP = 400
# How much a pixel of each label counts in the loss.
_WEIGHTS = np.array([0, 0.1, 1, 2, 1, 1, 1, 1], np.float32)


class OwnChips:
    """Draws views around objects, around false alarms, and anywhere on the labelled ground."""

    def __init__(self, chips: list[Chip]) -> None:
        self._chips = chips
        found: list[list[Floats]] = [[], [], []]
        for index, chip in enumerate(chips):
            labels = np.array(chip.mapped()[1])
            kinds = labels >= Label.FOUND, labels == Label.HARD, labels >= Label.EMPTY
            for marks, mask, power in zip(found, kinds, (0.5, 0.5, 1), strict=True):
                places = np.argwhere(mask)
                thinned = places[:: len(places) // _MARKS_A_CHIP + 1]
                # A chip with one small object must not drown among those with large ones.
                odds = len(places) ** power / max(len(thinned), 1)
                marks.append(np.column_stack([thinned, np.tile((index, odds), (len(thinned), 1))]))
        self._marks = [np.concatenate(marks) for marks in found]
        self._odds = [marks[:, 3].cumsum() for marks in self._marks]

    def view(self, rng: Generator, size_px: int, step: float) -> tuple[View, Floats, Pixels]:
        """A view, with the part of a chip that it needs: the image, bands last, and its labels."""
        shares = np.array([0.45, 0.25, 0.3]) * [len(marks) > 0 for marks in self._marks]
        kind = rng.choice(len(shares), p=shares / shares.sum())
        odds = self._odds[kind]
        *place, index, _ = self._marks[kind][odds.searchsorted(rng.uniform(0, odds[-1]))]
        image, labels = self._chips[int(index)].mapped()
        reach = round(size_px * step)
        top, left = np.maximum(np.array(place, int) - reach, 0)
        near = np.s_[top : top + 2 * reach, left : left + 2 * reach]
        part = np.ascontiguousarray(image[:, *near].transpose(1, 2, 0), np.float32)
        around = place[0] - top, place[1] - left
        angled = rng.random() < 0.3
        view = View.random(rng, part.shape, size_px, step, any_angle=angled, around=around)
        return view, part, np.array(labels[near])


@dataclass(frozen=True)
class OwnOilSamples:
    chips: OwnChips

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        """Some trails and simulated seas are mixed in, so that neither is forgotten."""
        kind = rng.choice(3, p=(0.82, 0.1, 0.08))
        if kind == 2:
            image, verdicts = oil.synthetic(rng)
            weights = np.ones_like(image)
        else:
            # The network also judges at half scale.
            step = rng.choice([1, log_uniform(rng, 0.7, 1.4), 2], p=(0.5, 0.3, 0.2))
            image, labels = _sea(rng, self.chips, step)
            weights = _WEIGHTS[labels]
            verdicts = np.where(labels >= Label.FOUND, OIL, SEA).astype(np.uint8)
            image = image * log_uniform(rng, 0.85, 1.18) + ramp(rng, oil.SIZE_PX) * rng.normal(
                0, 0.2
            )
        if kind == 1:
            image = oil.implant(rng, image, verdicts, *oil.any_trail(rng))
        valid = ~np.isnan(image) & (verdicts != UNSURE)
        return {
            "input": network_input(image.astype(np.float32))[None],
            "oil": ((verdicts == OIL) & valid)[None].astype(np.float32),
            "known": (weights * valid)[None].astype(np.float32),
        }


@dataclass(frozen=True)
class OwnCleanSeaSamples:
    chips: OwnChips

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        image, labels = _sea(rng, self.chips, 1)
        return {"input": np.where(labels >= Label.EMPTY, network_input(image), BLANK_DB)[None]}


def _sea(rng: Generator, chips: OwnChips, step: float) -> tuple[Floats, Pixels]:
    view, image, labels = chips.view(rng, oil.SIZE_PX, step)
    image = np.where(image[..., 0] > CEILING_DB, np.float32(np.nan), image[..., 0])
    if step >= 2:
        image = cv2.blur(np.nan_to_num(image), (2, 2)) + 0 * image
    return view.of(image, smooth=step < 1), view.of(labels, smooth=False)


@dataclass(frozen=True)
class OwnChangeSamples:
    chips: OwnChips
    size_px: int
    unnamed_are_new: bool
    """A network that has never seen a building cannot tell which date shows it."""

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        step = 1 if rng.random() < 0.4 else log_uniform(rng, 0.8, 1.25)
        view, pair, labels = self.chips.view(rng, self.size_px, step)
        labels = view.of(labels, smooth=False)
        moved = view.moved(rng.normal(0, rng.choice([0.3, 1.5]), 2))
        dates = [moved.of(pair[..., :3]), view.of(pair[..., 3:])]
        if rng.random() < 0.08:
            # One date twice: with few unchanged buildings, any building would pass for a change.
            date = np.ascontiguousarray(pair[..., 3:] if rng.random() < 0.7 else pair[..., :3])
            dates, labels = [moved.of(date), view.of(date)], np.full_like(labels, Label.EMPTY)
        if self.unnamed_are_new:
            labels[labels == Label.FOUND] = Label.NEW
        new, demolished = labels == Label.NEW, labels == Label.DEMOLISHED
        maps = {
            "change": labels >= Label.FOUND,
            "change_known": _WEIGHTS[labels],
            "before": demolished,
            "after": new,
            "built_known": grow(new | demolished, 2) & (labels != Label.UNKNOWN),
            "modified": labels == Label.MODIFIED,
            "unnamed": labels == Label.FOUND,
        }
        strength = rng.uniform(0.1, 0.7)
        images = [town.develop(rng, date, strength) for date in dates]
        masks = {name: mask[None].astype(np.float32) for name, mask in maps.items()}
        return {"input": np.concatenate(images), **masks}
