"""A simulated Sentinel-1 scene of the sea between Capraia and Elba, in Italy."""

import numpy as np
import shapely
from numpy.random import Generator
from osgeo import gdal
from scipy import ndimage

from ..core.shoreline import land_within
from .texture import Field, clouds, curve, distance_to, ramp

EPSG = 32632
PIXEL_M = 40.0
SHAPE = (1200, 1600)
GEOTRANSFORM = (560_000.0, PIXEL_M, 0.0, 4_775_000.0, 0.0, -PIXEL_M)
DEGREES = (9.6, 42.6, 10.7, 43.2)

LOOKS = 16
NOISE_FLOOR_DB = -27.0
# Sentinel-1's amplitude is about this many counts at 0 dB.
GAIN = 560

# In pixels. The trail's course starts at the vessel.
TRAIL = ((1010, 130), (860, 215), (690, 335), (560, 385), (420, 505))
PATCHES = (
    (((215, 760), (275, 790), (320, 850), (395, 880)), 15),
    (((880, 520), (935, 500), (985, 530), (1040, 505)), 10),
)
CALM = (1440, 130)


def simulate_scene(rng: Generator) -> tuple[Field, list[Field]]:
    """VV amplitude, and a mask for each slick."""
    land = _land()
    films = [_trail(rng), *(_patch(rng, spine, width_px) for spine, width_px in PATCHES)]
    damping_db = np.max(films, axis=0) * (7.5 + 0.6 * clouds(rng, SHAPE, 40))
    power = 10 ** (np.where(land, _land_db(rng, land), _sea_db(rng, land) - damping_db) / 10)
    power = ndimage.gaussian_filter(power + _ships(rng, land), 0.5) + 10 ** (NOISE_FLOOR_DB / 10)
    power *= rng.gamma(LOOKS, 1 / LOOKS, SHAPE)
    return (GAIN * np.sqrt(power)).astype(np.uint16), [film > 0.5 for film in films]


def _land() -> Field:
    raster = gdal.GetDriverByName("MEM").Create("", *SHAPE[::-1])
    raster.SetGeoTransform(GEOTRANSFORM)
    raster.SetProjection(f"EPSG:{EPSG}")
    gdal.Rasterize(raster, shapely.to_geojson(land_within(DEGREES).geometry), burnValues=[1])
    return np.asarray(raster.ReadAsArray(), bool)


def _sea_db(rng: Generator, land: Field) -> Field:
    rows, columns = np.indices(SHAPE, np.float32)
    incidence = -12.5 - 3.0 * columns / SHAPE[1]
    wind = 0.55 * clouds(rng, SHAPE, 500, 1.5) + 0.2 * clouds(rng, SHAPE, 30)
    # Wind rolls: noise drawn out along the wind, which blows from the north-west.
    rolls = ndimage.convolve(clouds(rng, SHAPE, 25, 2), np.eye(41, dtype=np.float32) / 41)
    lee = ndimage.gaussian_filter(np.roll(land, (22, 22), (0, 1)).astype(np.float32), 18)
    from_calm = np.hypot((columns - CALM[0]) / 1.2, rows - CALM[1])
    calm = ramp(from_calm + 45 * clouds(rng, SHAPE, 400, 1.9), 400, 40)
    return np.asarray(incidence + wind + 0.45 * rolls - 2.5 * lee - 6.5 * calm)


def _land_db(rng: Generator, land: Field) -> Field:
    ridges = 3 - np.abs(clouds(rng, SHAPE, 120, 2.1))
    height = ridges * ramp(ndimage.distance_transform_edt(land), -2, 22)
    facing_the_radar = np.gradient(height, axis=1)
    towns = ramp(clouds(rng, SHAPE, 60), 1.6, 2.6) * rng.exponential(5, SHAPE)
    relief = 5 * np.tanh(5 * facing_the_radar)
    return np.asarray(-11 + relief + 0.9 * clouds(rng, SHAPE, 12, 1) + towns)


def _trail(rng: Generator) -> Field:
    """Oil from a moving vessel, which widens and breaks up as it ages."""
    course = curve(TRAIL, 0.5)[12:]
    age = ramp(np.arange(SHAPE[1]), TRAIL[0][0] + 60, TRAIL[-1][0])
    distance = _stirred(rng, distance_to(course, SHAPE), 0.5 + 4 * age)
    half_width = (2 + 4 * age) * np.exp(0.3 * age * clouds(rng, SHAPE, 50))
    return ramp(distance / half_width, 1.4, 0.6)


def _patch(rng: Generator, spine: tuple[tuple[int, int], ...], width_px: float) -> Field:
    distance = _stirred(rng, distance_to(curve(spine, 0.5), SHAPE), 8)
    half_width = width_px * np.exp(0.35 * clouds(rng, SHAPE, 70, 1.7))
    return ramp(distance / half_width, 1.15, 0.85)


def _stirred(rng: Generator, field: Field, reach_px: Field | float) -> Field:
    eddies = [reach_px * clouds(rng, SHAPE, 110, 2.1) for _ in SHAPE]
    where = np.indices(SHAPE, np.float32) + eddies
    return np.asarray(ndimage.map_coordinates(field, where, order=1, mode="nearest"))


def _ships(rng: Generator, land: Field) -> Field:
    echoes = np.zeros(SHAPE, np.float32)
    for column, row in [TRAIL[0], *rng.integers(20, np.subtract(SHAPE[::-1], 20), (16, 2))]:
        if not land[row, column]:
            echoes[row - 1 : row + 2, column - 1 : column + 1] += rng.uniform(0.5, 5)
            # Side lobes draw a cross around a strong echo.
            lobes = rng.uniform(0, 0.5) ** 2 / (1 + np.abs(np.arange(-9, 10)))
            echoes[row - 9 : row + 10, column] += lobes
            echoes[row, column - 9 : column + 10] += lobes
    return echoes
