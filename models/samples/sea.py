"""Synthetic parts of a SAR sea, in decibels: slicks, and the things that are mistaken for them."""

import cv2
import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats
from .augment import View, blur, fractal, log_uniform, ramp, white_noise


def _smooth_walk(rng: Generator, count: int, knots: int) -> Floats:
    at = np.linspace(0, knots, count)
    return np.interp(at, np.arange(knots + 1), rng.standard_normal(knots + 1))


def trail(rng: Generator, size_px: int) -> Floats:
    """The cover, 0 to 1, of a vessel's discharge: long, tapering, kinked and sometimes broken."""
    count, zoom = 60, 2
    length_px = log_uniform(rng, 40, 1.6 * size_px)
    heading = rng.uniform(0, 2 * np.pi) + _smooth_walk(rng, count, 3) * rng.uniform(0, 0.6)
    heading += _smooth_walk(rng, count, int(rng.integers(6, 40))) * rng.uniform(0, 0.6)
    path = np.cumsum([np.cos(heading), np.sin(heading)], axis=1).T * length_px / count
    path += rng.uniform(0.02, 0.98, 2) * size_px - path[count // 2]
    width_px = log_uniform(rng, 1.2, max(2.0, length_px / 18))
    widths = width_px * np.linspace(rng.uniform(0.3, 1), 1.2, count)
    widths *= np.exp(_smooth_walk(rng, count, 20) * rng.uniform(0.1, 0.45))
    drawn = _smooth_walk(rng, count, 16) > rng.choice([-3, -1.2, -0.6])
    if rng.random() < 0.2:  # Wind and waves break an older trail into beads.
        beads = _smooth_walk(rng, count, 40)
        widths, drawn = widths * np.exp(0.6 * beads), beads > -0.3
    canvas = np.zeros((size_px * zoom,) * 2, np.uint8)
    points = (path * zoom).round().astype(int).tolist()
    for index in np.flatnonzero(drawn[:-1]):
        cv2.line(canvas, points[index], points[index + 1], 255, max(2, round(widths[index] * zoom)))
    cover = cv2.resize(canvas, (size_px, size_px), interpolation=cv2.INTER_AREA)
    return cover.astype(np.float32) / 255


def roughen(rng: Generator, cover: Floats) -> Floats:
    """Give a drawn outline the ragged but sharp edge of a real slick."""
    size_px = len(cover)
    soft = blur(cover, rng.uniform(1, 3))
    edge = 4 * soft * (1 - soft) * fractal(rng, size_px, 1.0, rng.uniform(0.3, 0.8))
    return np.clip((soft - 0.5 + 0.25 * edge) * rng.uniform(3, 8) + 0.5, 0, 1)


def open_sea(rng: Generator, size_px: int) -> Floats:
    """Wind streaks and convective cells, as they look from 40 to 200 m."""
    sea = fractal(rng, size_px, 1.5) * rng.uniform(0.1, 0.9)
    cells = blur(white_noise(rng, size_px), rng.uniform(0.8, 3))
    stretch = View.random(rng, cells.shape, size_px)
    stretch.to_source[0, :2] *= rng.uniform(0.3, 1)
    return sea + stretch.of(cells) / cells.std() * log_uniform(rng, 0.05, 0.7)


def low_wind(rng: Generator, size_px: int) -> Floats:
    """Calm water at the noise floor, with a gradual or mottled rim and gusts inside."""
    wind = fractal(rng, size_px, rng.choice([1.5, 2.0]), log_uniform(rng, 0.6, 2.5))
    wind += ramp(rng, size_px) * rng.uniform(0, 1.2)
    wind += fractal(rng, size_px, 1.0, rng.uniform(0.4, 1)) * rng.uniform(0.05, 0.5)
    wind -= np.quantile(wind[::8, ::8], rng.uniform(0.05, 0.8))
    calm = 1 / (1 + np.exp(np.clip(wind / log_uniform(rng, 0.2, 0.7), -20, 20)))
    if rng.random() < 0.25:  # A front cuts the calm off sharply, on one side only.
        across = ramp(rng, size_px) + 0.08 * fractal(rng, size_px, 2.0, 2) + rng.uniform(-0.2, 0.6)
        calm *= np.clip(across * log_uniform(rng, 10, 80), 0, 1)
    return -rng.uniform(2, 9) * calm


def natural_films(rng: Generator, size_px: int) -> Floats:
    """Many faint filaments that follow the same currents."""
    flow = fractal(rng, size_px, 3.0, rng.uniform(0.6, 1.5)) + ramp(rng, size_px)
    flow += 0.03 * fractal(rng, size_px, 1.5)
    phase = (flow * rng.uniform(25, 70)).astype(np.intp)
    lines = np.maximum(rng.standard_normal(512) - 0.3, 0).astype(np.float32)[phase % 512]
    patches = np.clip(fractal(rng, size_px, 1.5, 1.5) + rng.uniform(0, 1), 0, 1.5)
    films: Floats = blur(lines, rng.uniform(0.5, 1.2)) * patches * -rng.uniform(0.6, 2.2)
    return films


def swath_step(rng: Generator, size_px: int) -> Floats:
    """The straight seam between two subswaths, where the noise floor rises and drops."""
    across = ramp(rng, size_px) - rng.uniform(-0.6, 0.6)
    step = (across > 0) * np.exp(-np.abs(across) * rng.uniform(0, 8)) * rng.uniform(-2, 2)
    return step.astype(np.float32)


def ships(rng: Generator, size_px: int) -> Floats:
    """Bright hulls, some with the cross of their side lobes."""
    echo = np.zeros((size_px, size_px), np.float32)
    for _ in range(rng.integers(1, 12)):
        x, y = rng.integers(size_px, size=2).tolist()
        dx, dy = rng.normal(0, log_uniform(rng, 0.5, 6), 2).round().astype(int).tolist()
        peak_db = rng.uniform(5, 25)
        if rng.random() < 0.3:
            cv2.drawMarker(echo, (x, y), peak_db / 3, cv2.MARKER_CROSS, int(rng.integers(6, 40)))
        cv2.line(echo, (x - dx, y - dy), (x + dx, y + dy), peak_db, int(rng.integers(1, 5)))
    return blur(echo, 0.6)


def shore(rng: Generator, size_px: int) -> Floats:
    """Height above the waterline in arbitrary units: a ragged coast, or a swath's straight edge."""
    height = ramp(rng, size_px) - rng.uniform(0.2, 1)
    if rng.random() < 0.6:
        height += fractal(rng, size_px, 2.0, rng.uniform(1, 3)) * rng.uniform(0.1, 0.7)
    return height


def speckle(rng: Generator, size_px: int, sigma_db: float) -> Floats:
    noise = white_noise(rng, size_px)
    if rng.random() < 0.5:
        noise = blur(noise, rng.uniform(0.4, 0.9))
        noise = noise / noise[::4, ::4].std()
    return noise * np.float32(sigma_db)
