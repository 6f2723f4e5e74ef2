"""Bringing two images onto one working grid, over the ground that they share."""

import numpy as np
import shapely

from .align import MAX_SHIFT_PX
from .areas import footprint, onto_grid
from .errors import Message, SlickBrickError
from .grid import Grid, native_pixel_m
from .inputs import Area
from .optical import Photo, Photos
from .raster import Raster
from .scope import Scope, plan_scope
from .windows import Window

COARSEST_M = 2.0


def plan_pair(
    earlier: Raster, later: Raster, aoi: Area | None, stated_pixel_m: float | None, pixel_m: float
) -> tuple[Scope, Photos]:
    """The grid follows the later image."""
    _check_placing(earlier, later)
    for raster in (later, earlier):
        _check_sharpness(raster, stated_pixel_m, pixel_m)
    scope = plan_scope(later, aoi, stated_pixel_m, lambda _: pixel_m)
    grid = scope.grid
    photos = Photo(earlier, grid), Photo(later, grid)
    covered = onto_grid(footprint(Grid.over(earlier, None, 1)), grid, grid.extent)
    shared = covered & shapely.box(*grid.extent.bounds)
    if (shared & shapely.box(*scope.region.bounds)).area < 1:
        raise no_overlap(earlier, later)
    overlap = Window.around(*shared.bounds) & grid.extent
    # Alignment may bring in ground from beyond where the earlier image says that it ends.
    scope = scope.within(overlap.grown(MAX_SHIFT_PX))
    for photo in photos:
        photo.calibrate(scope.surroundings & overlap)
    if earlier.path == later.path:
        later.feedback.warn(Message("The same image was given for both dates."))
    return scope, Photos(*photos)


def no_overlap(earlier: Raster, later: Raster) -> SlickBrickError:
    return SlickBrickError(
        "{before} and {after} do not overlap where both have data. Check the images and the "
        "area of interest.",
        before=earlier.name,
        after=later.name,
    )


def _check_placing(earlier: Raster, later: Raster) -> None:
    unplaced = [raster for raster in (earlier, later) if raster.georeference.crs is None]
    if len(unplaced) == 1:
        raise SlickBrickError(
            "{raster} has no CRS, so it cannot be laid over the other image. Georeference it, or "
            "set its layer's CRS.",
            raster=unplaced[0].name,
        )
    same_frame = earlier.georeference.geotransform == later.georeference.geotransform
    if unplaced and same_frame and earlier.extent != later.extent:
        raise SlickBrickError(
            "{before} and {after} have no georeferencing and differ in size, so there is no "
            "telling how they overlap. Georeference them, or crop them alike.",
            before=earlier.name,
            after=later.name,
        )


def _check_sharpness(raster: Raster, stated_m: float | None, wanted_m: float) -> None:
    sides_m = native_pixel_m(raster, np.array(raster.extent.shape[::-1]) / 2, stated_m)
    own_m = 0 if sides_m is None else np.sqrt(sides_m.prod())
    if own_m > max(COARSEST_M, 2 * wanted_m) * 1.05:
        raise SlickBrickError(
            "{raster} has pixels of {size} m, which cannot show buildings. Use images of "
            "{limit} m or finer.",
            raster=raster.name,
            size=f"{own_m:.3g}",
            limit=f"{COARSEST_M:g}",
        )
