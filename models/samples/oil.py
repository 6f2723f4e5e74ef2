"""Oil samples: real chips and implanted slicks, disguised so that texture hides their source."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Pixels
from ...core.contrast import cell_means, chip_contrast, network_input
from ...core.image_files import images_in, labelled_images
from . import sea
from .augment import View, blur, fractal, log_uniform, pick, pixel_in, ramp
from .chips import read_contrast, read_mask
from .hardness import NOT_DRAWN, Hardness
from .weak_labels import OIL, SEA, UNSURE, label_darkest

SIZE_PX = 256
# Beyond this share of oil, a chip's sea level is the oil's own.
_MOST_OIL = 0.72


@dataclass(frozen=True)
class Chip:
    contrast_db: Floats
    label: Pixels | None = None

    @property
    def is_open_sea(self) -> bool:
        """Free of land and of strong look-alikes."""
        darkest, brightest = np.percentile(cell_means(self.contrast_db), (1, 99))
        return bool(brightest - darkest < 4)


def outlined_chips(folder: Path) -> list[Chip]:
    pairs = [(image, read_mask(mask)) for image, mask in labelled_images(folder, "images", "masks")]
    return [
        Chip(read_contrast(image), mask.astype(np.uint8) * OIL)
        for image, mask in pairs
        if mask.mean() < _MOST_OIL
    ]


def class_chips(folder: Path, *, oil: bool) -> list[Chip]:
    contrasts = (db for db in map(read_contrast, images_in(folder)) if np.isnan(db).mean() < 0.9)
    return [Chip(db, label_darkest(db) if oil else None) for db in contrasts]


def crop(rng: Generator, chip: Chip, step: float) -> tuple[Floats, Pixels]:
    """A view of a chip and its label. Shrinking averages, as a coarser product does."""
    image, label = chip.contrast_db, chip.label
    if label is None:
        label = np.full(image.shape, SEA, np.uint8)
    if step > 1:
        size = (round(image.shape[1] / step), round(image.shape[0] / step))
        image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        label = cv2.resize(label, size, interpolation=cv2.INTER_NEAREST_EXACT)
    around = pixel_in(rng, label == OIL)
    view = View.random(
        rng, image.shape, SIZE_PX, min(step, 1), any_angle=rng.random() < 0.3, around=around
    )
    return view.of(image, smooth=step < 1), view.of(label, smooth=False)


def synthetic(rng: Generator) -> tuple[Floats, Pixels]:
    """Oil-free sea with look-alikes, and its label."""
    image = sea.open_sea(rng, SIZE_PX)
    if rng.random() < 0.3:
        image += sea.natural_films(rng, SIZE_PX)
    if rng.random() < 0.5:
        calm = sea.low_wind(rng, SIZE_PX)
        # Calm water shows the radar's own noise floor, which has no texture.
        image = image * (1 - calm / min(float(calm.min()), -1)) + calm
    image = image + sea.speckle(rng, SIZE_PX, log_uniform(rng, 0.1, 1.6))
    return chip_contrast(image), np.full(image.shape, SEA, np.uint8)


def any_trail(rng: Generator) -> tuple[Floats, float]:
    """Its cover and its damping."""
    return sea.trail(rng, SIZE_PX), log_uniform(rng, 1.5, 9)


def implant(
    rng: Generator, image: Floats, label: Pixels, cover: Floats, damping_db: float
) -> Floats:
    """The image with a slick, which is drawn into `label`."""
    # Oil has no waves left to damp where the sea is already calm.
    calm_db = np.minimum(cv2.blur(np.nan_to_num(image), (15, 15)) + 1.5, 0)
    damping = damping_db * (1 + 0.12 * fractal(rng, SIZE_PX, 1.5, 2)) + calm_db
    # It also smooths the sea's texture away, as calm does.
    image = image * (1 - cover * rng.uniform(0, 0.8) * (calm_db == 0))
    drawn = (cover > 0.4) & (label != OIL)
    label[drawn] = np.where(damping > 1.2, OIL, UNSURE)[drawn]
    return image - blur(cover, log_uniform(rng, 0.5, 1.2)) * np.maximum(damping, 0)


@dataclass(frozen=True)
class OilSamples:
    outlined: list[Chip]
    """Chips with masks."""
    oily: list[Chip]
    """Chips known to hold oil, with weak labels."""
    clean: list[Chip]
    """Oil-free chips, look-alikes among them."""
    temptation: Hardness
    """How strongly the network last responded to each clean chip."""

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        lookalike = NOT_DRAWN
        if rng.random() < 0.3:
            lookalike = self.temptation.draw(rng)
            image, label = _disguised(rng, self.clean[lookalike])
        else:
            kinds = (self._outlined, self._oily, synthetic, self._implanted)
            image, label = kinds[rng.choice(len(kinds), p=(0.42, 0.26, 0.1, 0.22))](rng)
        image = _add_clutter(rng, image)
        valid = ~np.isnan(image)
        return {
            "input": network_input(image.astype(np.float32))[None],
            "lookalike": np.array(lookalike),
            "oil": ((label == OIL) & valid)[None].astype(np.float32),
            "known": ((label != UNSURE) & valid)[None].astype(np.float32),
        }

    def _outlined(self, rng: Generator) -> tuple[Floats, Pixels]:
        chip = pick(rng, self.outlined)
        if rng.random() < 0.42:
            image, label = crop(rng, chip, 1)
            return image * log_uniform(rng, 0.75, 1.25), label
        # Broad slicks under any speckle, or the network would know them by this set's own.
        step = log_uniform(rng, 0.45, 1.4)
        image, label = crop(rng, chip, step)
        image = blur(image, rng.uniform(0.5, 1.6) / min(step, 1)) * log_uniform(rng, 0.85, 1.4)
        return image + sea.speckle(rng, SIZE_PX, log_uniform(rng, 0.3, 2)), label

    def _oily(self, rng: Generator) -> tuple[Floats, Pixels]:
        return _disguised(rng, pick(rng, self.oily))

    def _clean(self, rng: Generator) -> tuple[Floats, Pixels]:
        return _disguised(rng, pick(rng, self.clean))

    def _implanted(self, rng: Generator) -> tuple[Floats, Pixels]:
        image, label = (self._clean if rng.random() < 0.6 else synthetic)(rng)
        if rng.random() < 0.6:
            cover, damping_db = any_trail(rng)
        else:
            chip = pick(rng, self.outlined)
            outline = crop(rng, chip, log_uniform(rng, 0.4, 1.3))[1] == OIL
            cover, damping_db = sea.roughen(rng, outline.astype(np.float32)), rng.uniform(3.5, 11)
        image = implant(rng, image, label, cover, damping_db)
        if rng.random() < 0.5:
            image += sea.speckle(rng, SIZE_PX, rng.uniform(0, min(2.2, damping_db / 3)))
        return chip_contrast(image), label


def _disguised(rng: Generator, chip: Chip) -> tuple[Floats, Pixels]:
    """The same disguise for chips with and without oil, whose stretches differ by class."""
    step = 1 if rng.random() < 0.4 else log_uniform(rng, 0.6, 2.5)
    image, label = crop(rng, chip, step)
    texture_db = float(np.nan_to_num(np.abs(image[::4, 4::4] - image[::4, :-4:4])).mean())
    # A gain that moves the texture part of the way to a level drawn for all chips alike.
    wanted = log_uniform(rng, 0.12, 0.8) / max(texture_db, 0.05)
    gain = wanted ** rng.uniform(0, 1) * log_uniform(rng, 0.8, 1.25)
    image = image * gain
    if rng.random() < 0.6:
        image += sea.speckle(rng, SIZE_PX, min(1.2, texture_db * gain * rng.uniform(0, 2.5)))
    return image, label


def _add_clutter(rng: Generator, image: Floats) -> Floats:
    image = image + ramp(rng, SIZE_PX) * rng.normal(0, 0.35) + rng.normal(0, 0.3)
    if rng.random() < 0.08:
        image += sea.swath_step(rng, SIZE_PX)
    if rng.random() < 0.3:
        image += sea.ships(rng, SIZE_PX)
    if rng.random() < 0.18:
        height = sea.shore(rng, SIZE_PX)
        # What a mask leaves at its edge: bright land, or the dark noise at a swath's border.
        rim = height > -rng.choice([0, rng.uniform(0.01, 0.08)])
        image[rim] += rng.uniform(-12, 10) + 2 * fractal(rng, SIZE_PX, 1.0)[rim]
        image[height > 0] = np.nan
    return image
