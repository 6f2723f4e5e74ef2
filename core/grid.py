"""The working grid: a raster's own lattice, rescaled to square pixels of a wanted ground size."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .earth import WGS84, geocentric
from .errors import SlickBrickError
from .georeference import Georeference
from .raster import Raster
from .windows import Window

# A step this near a whole number of pixels becomes whole, which spares a resampling.
_SNAP = 0.1


@dataclass(frozen=True)
class Grid:
    """Points are rows of (x, y), in pixels from the top left corner."""

    georeference: Georeference
    extent: Window
    origin: Floats
    """In the raster's pixels, as `step` is."""
    step: Floats
    pixel_m: float | None
    """Nominal. None if the raster has neither a place nor a stated pixel size."""

    @classmethod
    def over(cls, raster: Raster, native_m: Floats | None, pixel_m: float) -> "Grid":
        size = np.array(raster.extent.shape[::-1], float)
        step = np.ones(2) if native_m is None else pixel_m / native_m
        whole = np.maximum(step.round(), 1)
        step = np.where(np.abs(step / whole - 1) < _SNAP, whole, step)
        cols, rows = (max(1, math.floor(length + 1e-6)) for length in size / step)
        nominal_m = None if native_m is None else math.sqrt(np.prod(native_m * step))
        # A south-up file is read upside down, so that it gives what its north-up twin gives.
        flipped = np.array([False, raster.georeference.geotransform[5] > 0])
        origin, step = size * flipped, np.where(flipped, -step, step)
        return cls(raster.georeference, Window(0, 0, rows, cols), origin, step, nominal_m)

    @property
    def on_earth(self) -> bool:
        return self.georeference.crs is not None

    def to_raster(self, points: Floats) -> Floats:
        return points * self.step + self.origin

    def to_crs(self, points: Floats, crs: str | None) -> Floats:
        return self.georeference.to_crs(self.to_raster(points), crs)

    def from_crs(self, points: Floats, crs: str | None) -> Floats:
        return (self.georeference.from_crs(points, crs) - self.origin) / self.step

    def to_metres(self, points: Floats) -> Floats:
        """Positions in space, between which distances are true. NaN if the scale is unknown."""
        if self.on_earth:
            return geocentric(self.to_crs(points, WGS84))
        return np.column_stack([points, np.zeros(len(points))]) * (self.pixel_m or np.nan)

    def pixel_areas_m2(self, points: Floats) -> Floats:
        across, down = _sides(self.to_metres(_cross(points)))
        areas: Floats = np.linalg.norm(np.cross(across, down), axis=1)
        return areas


def native_pixel_m(raster: Raster, at: Floats, stated_m: float | None) -> Floats | None:
    """The ground width and height of the raster's pixel at a (column, row)."""
    if raster.georeference.crs is None:
        return None if stated_m is None else np.full(2, float(stated_m))
    lonlat = raster.georeference.to_crs(_cross(at[None]), WGS84)
    sizes: Floats = np.linalg.norm(_sides(geocentric(lonlat)), axis=-1)[:, 0]
    if not (np.all(np.abs(lonlat[:, 1]) <= 90) and np.all(sizes > 1e-4)):
        raise SlickBrickError(
            "The coordinates of {raster} do not fit its CRS. Give the layer its true CRS.",
            raster=raster.name,
        )
    return sizes


def _cross(points: Floats) -> Floats:
    arms = np.array([[-0.5, 0], [0.5, 0], [0, -0.5], [0, 0.5]])
    return np.concatenate([points + arm for arm in arms])


def _sides(cross_m: Floats) -> tuple[Floats, Floats]:
    left, right, top, bottom = cross_m.reshape(4, -1, 3)
    return right - left, bottom - top
