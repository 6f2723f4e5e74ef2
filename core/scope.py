"""What a run covers: the working grid, and the part of it that is searched."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import MultiPolygon

from .areas import onto_grid
from .arrays import Floats, Mask
from .errors import SlickBrickError
from .grid import Grid, native_pixel_m
from .inputs import Area
from .raster import Raster
from .shapes import burn
from .windows import Window

MAX_SEARCH_PX = 10**11

# The network sees this much around an area of interest, on the lattice that it has without one.
_CONTEXT_PX = 64
_SURROUNDINGS_PX = 1024


@dataclass(frozen=True)
class Scope:
    grid: Grid
    region: Window
    aoi: MultiPolygon | None
    """In the grid's pixels."""

    def meets(self, window: Window) -> bool:
        return self.aoi is None or self.aoi.intersects(shapely.box(*window.bounds))

    def wanted(self, valid: Mask, window: Window) -> Mask:
        return valid if self.aoi is None else valid & burn(self.aoi, window)

    @property
    def surroundings(self) -> Window:
        """Where an image's statistics are taken: a small area alone would not be typical."""
        return self.region.grown(_SURROUNDINGS_PX) & self.grid.extent

    def within(self, window: Window) -> "Scope":
        return replace(self, region=self.region & window)


def plan_scope(
    raster: Raster,
    aoi: Area | None,
    stated_pixel_m: float | None,
    choose_pixel_m: Callable[[float], float],
) -> Scope:
    """`choose_pixel_m` gives the grid's resolution from the raster's own."""
    native = Grid.over(raster, None, 1)
    rough = _bounds(raster, native, onto_grid(aoi, native, native.extent) if aoi else None)
    centre = native.to_raster(np.reshape(rough.bounds, (2, 2)).mean(0))
    native_m: Floats | None = native_pixel_m(raster, centre, stated_pixel_m)
    pixel_m = 1 if native_m is None else choose_pixel_m(float(np.sqrt(native_m.prod())))
    grid = Grid.over(raster, native_m, pixel_m)
    area = onto_grid(aoi, grid, grid.extent) if aoi else None
    region = _bounds(raster, grid, area).grown(_CONTEXT_PX).snapped(_CONTEXT_PX, _CONTEXT_PX)
    region &= grid.extent
    if region.shape[0] * region.shape[1] > MAX_SEARCH_PX:
        raise SlickBrickError(
            "{raster} is over the limit of {limit:,} pixels to search. Give an area of interest.",
            raster=raster.name,
            limit=MAX_SEARCH_PX,
        )
    return Scope(grid, region, area)


def _bounds(raster: Raster, grid: Grid, aoi: MultiPolygon | None) -> Window:
    if aoi is None:
        return grid.extent
    inside = aoi & shapely.box(*grid.extent.bounds)
    if not inside.area:
        raise SlickBrickError(
            "The area of interest does not overlap {raster}. Check the area and its CRS.",
            raster=raster.name,
        )
    return Window.around(*inside.bounds)
