"""An aerial photograph of a plan: colours and heights, lit by a sun that casts shadows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng
from scipy import ndimage

from .suburb import SIZE_M, Block, House, Plan
from .texture import Field, clouds, distance_to, ramp

PIXEL_M = 0.5
# Drawn finer than it is saved, which smooths the edges.
FINE = 2
CELL_M = PIXEL_M / FINE
SHAPE = (round(SIZE_M[1] / CELL_M), round(SIZE_M[0] / CELL_M))

DRY_GRASS, SOIL, RUBBLE = (122, 112, 88), (142, 124, 102), (158, 146, 128)
ASPHALT, CONCRETE, FENCE = (116, 114, 112), (196, 190, 180), (104, 88, 72)
CARS = ((225, 225, 225), (40, 42, 48), (150, 40, 38), (160, 165, 172), (44, 66, 112))
SKYLIGHT = np.array([0.36, 0.39, 0.45], np.float32)


@dataclass(frozen=True)
class Day:
    sun_azimuth_deg: float
    sun_elevation_deg: float
    grass: tuple[int, int, int]
    tint: tuple[float, float, float]
    offset_m: tuple[float, float]
    """The error of the image's registration."""


class Canvas:
    def __init__(self, land: Generator) -> None:
        self.colour = np.empty((*SHAPE, 3), np.float32)
        self.height = np.zeros(SHAPE, np.float32)
        self.patches = clouds(land, SHAPE, 500, 1.3)
        self.mottle = clouds(land, SHAPE, 50, 1.1)
        self.leaves = clouds(land, SHAPE, 12, 2)

    def around(self, block: Block) -> tuple[Any, Field, Field]:
        """The cells near a block, and how far each is inside its ends and its sides."""
        reach = np.hypot(block.length, block.depth) / 2 + 3
        window = tuple(
            slice(*np.clip(np.array([at - reach, at + reach]) // CELL_M, 0, size).astype(int))
            for at, size in zip((block.y, block.x), SHAPE, strict=True)
        )
        rows, columns = np.ogrid[window]
        south, east = (rows + 0.5) * CELL_M - block.y, (columns + 0.5) * CELL_M - block.x
        cos, sin = np.cos(block.angle), np.sin(block.angle)
        along, across = east * cos + south * sin, south * cos - east * sin
        return window, block.length / 2 - np.abs(along), block.depth / 2 - np.abs(across)

    def paint(self, window: Any, cover: Field, colour: Any) -> None:
        cells = self.colour[window]
        cells += cover[..., None] * (np.asarray(colour, np.float32) - cells)

    def build(self, window: Any, height: Field, colour: Any) -> None:
        self.paint(window, height > self.height[window], colour)
        self.height[window] = np.maximum(self.height[window], height)


def photograph(plan: Plan, day: Day, land_seed: int, rng: Generator) -> Field:
    """Red, green and blue bands. The same `land_seed` gives the same ground on another day."""
    canvas = Canvas(default_rng(land_seed))
    lush = canvas.patches + 0.45 * canvas.mottle + 0.35 * clouds(rng, SHAPE, 200)
    canvas.colour[:] = DRY_GRASS
    canvas.paint(..., ramp(lush, -1.2, 2.2), day.grass)
    canvas.paint(..., ramp(lush, -1, -2.6), SOIL)
    for house in plan.houses + plan.cleared:
        _garden(canvas, house, day, rng)
    for house in plan.cleared:
        _bare_earth(canvas, house)
    canvas.colour *= (1 + 0.045 * canvas.mottle + 0.04 * clouds(rng, SHAPE, 6, 1))[..., None]
    _streets(canvas, plan)
    for house in plan.houses:
        _house(canvas, house, rng)
    for x, y, radius in plan.trees:
        _tree(canvas, x, y, radius)

    image = canvas.colour * _light(canvas.height, day) * day.tint
    image = ndimage.shift(
        image, (*np.divide(day.offset_m[::-1], CELL_M), 0), order=0, mode="nearest"
    )
    image = ndimage.gaussian_filter(image, (0.7, 0.7, 0))
    image = image.reshape(SHAPE[0] // FINE, FINE, -1, FINE, 3).mean(axis=(1, 3))
    image += 8 + rng.normal(0, 1.8, (*image.shape[:2], 1))
    return np.asarray(image.clip(1, 254).transpose(2, 0, 1), np.uint8)


def _garden(canvas: Canvas, house: House, day: Day, rng: Generator) -> None:
    window, ends, sides = canvas.around(house.lot)
    inside = np.minimum(ends, sides)
    watered = np.clip(rng.uniform(0.25, 0.9) + 0.14 * canvas.mottle[window], 0, 1)
    canvas.paint(window, ramp(inside, -0.5, 0.5) * watered, np.multiply(day.grass, (0.9, 1, 0.9)))


def _bare_earth(canvas: Canvas, house: House) -> None:
    for wing in house.wings:
        window, ends, sides = canvas.around(wing)
        edge = np.minimum(ends, sides) + 0.9 * canvas.mottle[window]
        canvas.paint(window, 0.8 * ramp(edge, -2.5, 1.5), SOIL)
        canvas.paint(window, 0.6 * ramp(edge, 0, 3) * ramp(canvas.mottle[window], -1, 1), RUBBLE)


def _streets(canvas: Canvas, plan: Plan) -> None:
    distance = distance_to(np.concatenate(plan.streets) / CELL_M, SHAPE) * CELL_M
    for x, y in (street[-1] for street in plan.streets):
        if 0 < x < SIZE_M[0] and 0 < y < SIZE_M[1]:
            window, ends, sides = canvas.around(Block(x, y, 30, 30, 0))
            turning_circle = np.hypot(15 - ends, 15 - sides) - 6
            distance[window] = np.minimum(distance[window], turning_circle)
    wear = (1 + 0.025 * canvas.mottle + 0.03 * canvas.patches)[..., None]
    canvas.paint(..., 0.8 * (np.abs(distance - 6.6) < 0.6), CONCRETE)
    for house in plan.houses:
        window, ends, sides = canvas.around(house.drive)
        canvas.paint(window, np.minimum(ends, sides) > 0, wear[window] * CONCRETE)
    canvas.paint(..., 0.8 * (distance < 4.6), CONCRETE)
    canvas.paint(..., distance < 4.1, wear * ASPHALT)


def _house(canvas: Canvas, house: House, rng: Generator) -> None:
    back = house.lot.beside(0, 9, house.lot.length, house.lot.depth - 18)
    for fence in (back.beside(0, 12, back.length, 0.3), back.beside(back.length / 2, 0, 0.3, 24)):
        window, ends, sides = canvas.around(fence)
        canvas.build(window, 1.2 * (np.minimum(ends, sides) > 0), FENCE)
    if rng.random() < 0.6:
        car = house.drive.beside(rng.choice((-1.3, 1.3)), rng.uniform(-3.5, -2), 1.9, 4.5)
        window, ends, sides = canvas.around(car)
        canvas.build(window, 1.4 * ramp(np.minimum(ends, sides), 0, 0.3), rng.choice(CARS))
    for wing in house.wings:
        window, ends, sides = canvas.around(wing)
        inside = np.minimum(ends, sides)
        from_eaves = (sides if wing.length > wing.depth else ends) if house.gabled else inside
        shingles = (1 + 0.02 * canvas.mottle[window] + 0.015 * canvas.leaves[window])[..., None]
        canvas.build(window, (3.2 + 0.55 * from_eaves) * (inside > 0), shingles * house.roof)


def _tree(canvas: Canvas, x: float, y: float, radius: float) -> None:
    window, ends, sides = canvas.around(Block(x, y, 2 * radius, 2 * radius, 0))
    leaves = canvas.leaves[window]
    crown = 1 - (np.hypot(radius - ends, radius - sides) / radius) ** 2 + 0.22 * leaves
    height = (radius * (0.7 + 0.7 * np.sqrt(crown.clip(0))) + 0.25 * leaves) * (crown > 0)
    # Its place picks a tree's shade, so that it is the same on both days.
    canvas.build(window, height, np.add((46, 62, 42), np.multiply((26, 22, 10), x * 7 % 1)))


def _light(height: Field, day: Day) -> Field:
    azimuth, elevation = np.radians([day.sun_azimuth_deg, day.sun_elevation_deg])
    east, south, rise = np.sin(azimuth), -np.cos(azimuth), np.tan(elevation)
    horizon = np.zeros_like(height)
    for step in range(2, round(height.max() / rise / CELL_M)):
        sunward = np.roll(height, (-round(step * south), -round(step * east)), (0, 1))
        np.maximum(horizon, sunward - np.float32(step * CELL_M * rise), out=horizon)
    down, across = np.clip(np.gradient(height, CELL_M), -1.2, 1.2)
    facing = (1 - (across * east + down * south) / rise) / np.sqrt(1 + across**2 + down**2)
    sun = facing.clip(0) * ramp(horizon - height, 0.5, 0.1)
    return np.asarray(SKYLIGHT + (1 - SKYLIGHT) * sun[..., None], np.float32)
