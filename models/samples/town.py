"""Edits to an aerial image: buildings pasted, cut back and razed, and a look of another day."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Mask, Pixels
from ...core.stretch import CEILING
from .augment import blur, fractal, grow, log_uniform, ramp, white_noise


@dataclass
class Place:
    """A square image, bands last and stretched, with the buildings known to stand in it."""

    image: Floats
    built: Mask

    def copy(self) -> "Place":
        return Place(self.image.copy(), self.built.copy())

    def cover(self, image: Floats, alpha: Pixels) -> None:
        share = alpha.astype(np.float32)
        self.image = cv2.blendLinear(
            image.astype(np.float32, copy=False), self.image, share, 1 - share
        )


def shifted(image: Pixels, offset_px: Pixels) -> Pixels:
    move = np.array([[1, 0, offset_px[0]], [0, 1, offset_px[1]]], np.float32)
    if image.dtype == bool:
        return cv2.warpAffine(image.view(np.uint8), move.round(), image.shape[::-1]) > 0
    return cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def soft(mask: Mask, sigma_px: float) -> Floats:
    return blur(mask.astype(np.float32), sigma_px)


def roofs(built: Mask) -> list[Mask]:
    count, labels, stats, _ = cv2.connectedComponentsWithStats(built.view(np.uint8), connectivity=4)
    return [labels == index for index in range(1, count) if stats[index, cv2.CC_STAT_AREA] > 12]


def wing(rng: Generator, roof: Mask) -> Mask:
    """One end of a roof, cut off square to its walls."""
    points = cv2.findNonZero(roof.view(np.uint8)).reshape(-1, 2)
    angle = np.radians(cv2.minAreaRect(points)[2] + 90 * rng.integers(4))
    along = points @ [np.cos(angle), np.sin(angle)]
    cols, rows = points[along > np.quantile(along, rng.uniform(0.45, 0.78))].T
    end = np.zeros_like(roof)
    end[rows, cols] = True
    return end


def bare_ground(rng: Generator, place: Place) -> Floats:
    """The place as if nothing were built: smoothed in from around, or cloned from nearby."""
    size_px = len(place.built)
    free = ~grow(place.built, 3)
    weights = np.dstack([place.image, np.ones_like(free, np.float32)]) * (free + 1e-3)[..., None]
    small = cv2.resize(weights, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    small = blur(small, rng.uniform(0.7, 3))
    ground = cv2.resize((small[..., :3] / small[..., 3:]).astype(np.float32), free.shape)
    ground = ground * (1 + fractal(rng, size_px, 1.0) * rng.uniform(0, 0.12))[..., None]
    for _ in range(3 * (rng.random() < 0.65)):
        offset = rng.integers(-size_px // 2, size_px // 2, 2)
        usable = np.roll(free, offset, (0, 1)).view(np.uint8)
        cv2.copyTo(np.roll(place.image, offset, (0, 1)), usable, ground)
    return ground


def rubble(rng: Generator, place: Place, fallen: Mask) -> None:
    """Shards of roof and timber, heaped where walls stood and strewn around."""
    size_px = len(fallen)
    grain = blur(white_noise(rng, size_px), rng.uniform(0.5, 1.1))
    grain = grain / grain.std() + 0.5 * fractal(rng, size_px, 1.0)
    timber = rng.uniform(0.3, 0.6) * (1 + rng.uniform(0, 1) * np.array([0.25, 0, -0.2]))
    tone = blur(place.image, 3) * rng.uniform(0, 0.6)
    tone += timber.astype(np.float32) * (1 - tone.mean() / 0.5)
    shards = tone * np.exp(grain * rng.uniform(0.2, 0.45))[..., None]
    shards[..., 0] *= 1 + 0.1 * fractal(rng, size_px, 1.0, 2)
    spread = soft(fallen, rng.uniform(2, 12)) * rng.uniform(1.5, 3) + rng.uniform(-0.3, 0.15)
    strewn = np.clip(spread + 0.35 * fractal(rng, size_px, 1.0, 1.5), 0, 1)
    place.cover(shards, np.maximum(strewn, fallen) * ~place.built)


def raze(rng: Generator, place: Place, doomed: Mask, ground: Floats) -> None:
    place.built = place.built & ~doomed
    cleared = grow(doomed, int(rng.integers(2, 7))) & ~place.built
    place.cover(ground, np.maximum(soft(cleared, rng.uniform(0.6, 2)) * ~place.built, doomed))


def cast_shadows(rng: Generator, place: Place, casting: Mask) -> None:
    reach = rng.normal(0, 3, 2)
    shade = (shifted(casting, reach) | shifted(casting, reach / 2)) & ~place.built
    place.image = place.image * (1 - soft(shade, 0.7) * rng.uniform(0.25, 0.7))[..., None]


def paste(rng: Generator, place: Place, donor: Floats, roof: Mask) -> None:
    """Either with the ground and shadow around it, or cut close and given a shadow."""
    close = rng.random() < 0.5
    patch = roof if close else grow(roof, int(rng.integers(2, 7))) & ~place.built
    place.cover(donor, np.maximum(soft(patch, 0.6 if close else 1.5), roof))
    place.built = place.built | roof
    if close and rng.random() < 0.8:
        cast_shadows(rng, place, roof)


def weather(rng: Generator, place: Place) -> None:
    """What changes while buildings stand: roofs lean and are redone, shadows and ground move."""
    size_px = len(place.built)
    if rng.random() < 0.4:
        lean = rng.normal(0, 1.5, 2)
        place.cover(shifted(place.image, lean), soft(shifted(place.built, lean), 0.6))
    if rng.random() < 0.5:
        redone = place.built & (fractal(rng, size_px, 3.0, 3) > rng.uniform(-1.5, 0.5))
        tint = log_uniform(rng, 0.55, 1.7) * rng.normal(1, 0.1, 3).astype(np.float32)
        place.cover(place.image * tint, soft(redone, 0.6))
    if rng.random() < 0.4:
        cast_shadows(rng, place, place.built)
    if rng.random() < 0.5:
        green = 2 * place.image[..., 1] - place.image[..., 0] - place.image[..., 2]
        tint = rng.normal(1, 0.2) * rng.normal(1, 0.12, 3).astype(np.float32)
        place.cover(place.image * tint, np.clip(green * 8 + 0.3, 0, 1) * ~place.built)


def develop(rng: Generator, image: Floats, strength: float) -> Floats:
    """Another sensor on another day. Returns bands first."""
    size_px = len(image)
    if rng.random() < 0.4 * strength:
        image = blur(image, rng.uniform(0.4, 1.3))
    elif rng.random() < 0.2 * strength:
        image = image + (image - blur(image, 1.2)) * rng.uniform(0.3, 1.2)
    saturation = 0 if rng.random() < 0.03 * strength else np.exp(rng.normal(0, 0.3 * strength))
    mixing = saturation * np.eye(3) + (1 - saturation) / 3 + rng.normal(0, 0.025 * strength, (3, 3))
    mixing *= np.exp(rng.normal(0, 0.15 * strength))
    bands = np.ascontiguousarray(cv2.transform(image, mixing).transpose(2, 0, 1))
    bands = np.maximum(bands, 1e-3) ** np.float32(np.exp(rng.normal(0, 0.2 * strength)))
    bands *= 1 + ramp(rng, size_px) * np.float32(rng.normal(0, 0.06 * strength))
    bands += np.float32(rng.normal(0, 0.04 * strength))
    if rng.random() < 0.3 * strength:
        bands += white_noise(rng, size_px) * np.float32(rng.uniform(0, 0.035))
    return np.clip(bands, 0, CEILING)
