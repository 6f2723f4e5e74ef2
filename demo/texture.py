"""Random fields and curves that the simulated scenes are drawn with."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft, interpolate, ndimage

Field = NDArray[Any]
Shape = tuple[int, int]


def clouds(rng: Generator, shape: Shape, size_px: float, slope: float = 1.4) -> Field:
    """Unit-variance noise with features up to `size_px`. A greater `slope` is smoother."""
    frequency = np.hypot(fft.fftfreq(shape[0])[:, None], fft.rfftfreq(shape[1])).astype(np.float32)
    spectrum = fft.rfft2(rng.standard_normal(shape, np.float32))
    field: Field = fft.irfft2(spectrum * np.hypot(frequency, 1 / size_px) ** -slope, shape)
    field -= field.mean()
    field /= field.std()
    return field


def ramp(values: Any, start: float, end: float) -> Field:
    """0 at `start`, rising smoothly to 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def curve(through: Sequence[tuple[float, float]], spacing: float) -> Field:
    """Evenly spaced (x, y) points on a spline."""
    knots = np.array(through, float)
    along = np.r_[0, np.hypot(*np.diff(knots, axis=0).T).cumsum()]
    return np.asarray(interpolate.CubicSpline(along, knots)(np.arange(0, along[-1], spacing)))


def distance_to(points_px: Field, shape: Shape) -> Field:
    """Each pixel's distance to the nearest of some (x, y) points."""
    columns, rows = points_px[((points_px >= 0) & (points_px < shape[::-1])).all(axis=1)].T
    elsewhere = np.ones(shape, bool)
    elsewhere[rows.astype(int), columns.astype(int)] = False
    return np.asarray(ndimage.distance_transform_edt(elsewhere), np.float32)
