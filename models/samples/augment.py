"""Random views and textures that the oil and building samples share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Pixels

cv2.setNumThreads(0)

Item = TypeVar("Item")

_FIELD_PX = 1024


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def blur(image: Pixels, sigma_px: float) -> Pixels:
    return cv2.GaussianBlur(image, (0, 0), sigma_px)


def grow(mask: Pixels, radius_px: int) -> Pixels:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius_px + 1,) * 2)
    return cv2.dilate(mask.astype(np.uint8), disc) > 0


@dataclass(frozen=True)
class View:
    """A square crop at some scale and angle; the image is mirrored where the crop overhangs."""

    to_source: Floats
    size_px: int

    @classmethod
    def random(
        cls,
        rng: Generator,
        shape: tuple[int, ...],
        size_px: int,
        step: float = 1.0,
        *,
        any_angle: bool = True,
        around: tuple[float, float] | None = None,
        leeway: float = 0.97,
    ) -> "View":
        """`step` is source pixels to one of the crop.

        `around` is a (row, column) to include, at most `leeway` of the way from centre to edge.
        """
        angle = rng.uniform(0, 2 * np.pi) if any_angle else rng.integers(4) * np.pi / 2
        cos, sin = np.cos(angle), np.sin(angle)
        linear = step * np.array([[cos, -sin], [sin, cos]]) * [rng.choice([-1, 1]), 1]
        extent = np.array([shape[1], shape[0]])
        half = np.minimum(size_px * step, extent) / 2
        centre = rng.uniform(half, extent - half)
        if around is not None:
            near = np.array(around[::-1]) + rng.uniform(-leeway, leeway, 2) * half
            centre = np.clip(near, half, extent - half)
        origin = np.round(centre - 0.5 - linear @ np.full(2, (size_px - 1) / 2))
        return cls(np.column_stack([linear, origin]), size_px)

    def moved(self, offset_px: Floats) -> "View":
        to_source = self.to_source.copy()
        to_source[:, 2] += to_source[:, :2] @ offset_px
        return View(to_source, self.size_px)

    def of(self, image: Pixels, *, smooth: bool = True) -> Pixels:
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST)
        size = (self.size_px, self.size_px)
        return cv2.warpAffine(
            image, self.to_source, size, flags=flags, borderMode=cv2.BORDER_REFLECT
        )


def pixel_in(rng: Generator, mask: Pixels) -> tuple[int, int] | None:
    found = np.flatnonzero(mask)
    return divmod(int(rng.choice(found)), mask.shape[1]) if len(found) else None


@cache
def _field(slope: float) -> Floats:
    noise = np.random.default_rng(round(100 * slope)).standard_normal((_FIELD_PX, _FIELD_PX))
    frequency = np.hypot(np.fft.fftfreq(_FIELD_PX)[:, None], np.fft.rfftfreq(_FIELD_PX))
    field = np.fft.irfft2(np.fft.rfft2(noise) * (frequency**2 + 400.0**-2) ** (-slope / 2))
    return (field / field.std()).astype(np.float32)


def fractal(rng: Generator, size_px: int, slope: float, step: float = 1.0) -> Floats:
    """A random field of unit variance: white at slope 0, cloudy at 1.5, smooth at 3."""
    field = _field(slope)
    return View.random(rng, field.shape, size_px, step).of(field, smooth=slope > 0)


def white_noise(rng: Generator, size_px: int) -> Floats:
    row, col = rng.integers(_FIELD_PX - size_px, size=2)
    return _field(0)[row : row + size_px, col : col + size_px]


def ramp(rng: Generator, size_px: int) -> Floats:
    """A plane in a random direction, from about -1 to 1."""
    angle = rng.uniform(0, 2 * np.pi)
    axis = np.linspace(-1, 1, size_px, dtype=np.float32)
    return axis[:, None] * np.float32(np.sin(angle)) + axis * np.float32(np.cos(angle))
