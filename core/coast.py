"""The land around a scene, as a mask on the working grid."""

import threading

import numpy as np
import shapely
from scipy import ndimage
from shapely import MultiPolygon

from . import shoreline
from .areas import boxes_around, onto_grid
from .arrays import Floats, Mask
from .contrast import FLOOR_DB, REACH_PX
from .earth import WGS84
from .inputs import Land
from .scope import Scope
from .settings import OilSettings
from .shapes import burn, repaired
from .windows import Window

# How far inland of the built-in shoreline a harbour or a shifted shore may lie.
_SHORELINE_ERROR_M = 1_000
# Land must outshine the sea by this much before the image is trusted over the shoreline.
_CLEAR_CONTRAST_DB = 3


class Coast:
    def __init__(self, land: Land | None, scope: Scope, settings: OilSettings) -> None:
        grid = scope.grid
        self.source = land or shoreline.land_within
        self._mask = MultiPolygon()
        self._margin_px = 0
        # A prepared geometry is for one thread at a time.
        self._turn = threading.Lock()
        # A land layer may be drawn over an image that has no georeferencing.
        if not settings.mask_land or not (land or grid.on_earth):
            return
        buffer_px = settings.land_buffer_m / grid.pixel_m if grid.pixel_m else 0
        window = scope.region.grown(REACH_PX + round(buffer_px))
        boxes = boxes_around(grid, window, WGS84) if grid.on_earth else [(-180, -90, 180, 90)]
        parts = [onto_grid(self.source(box), grid, window).geoms for box in boxes]
        self._mask = repaired(MultiPolygon([polygon for part in parts for polygon in part]))
        if buffer_px:
            self._mask = repaired(self._mask.simplify(0.25).buffer(buffer_px, quad_segs=6))
        elif not land and grid.pixel_m:
            self._margin_px = round(_SHORELINE_ERROR_M / grid.pixel_m)

    def land(self, window: Window) -> Mask:
        with self._turn:
            return burn(self._mask, window)

    def is_inland(self, window: Window) -> bool:
        with self._turn:
            shapely.prepare(self._mask)
            return bool(self._mask.contains(shapely.box(*window.bounds)))

    def corrected(self, land: Mask, contrast_db: Floats) -> Mask:
        """Give back the water that the image shows just inside the shoreline, open to the sea."""
        if self._margin_px < 2 or not land.any():
            return land
        sea = ~land & ~np.isnan(contrast_db)
        strip = land & ndimage.maximum_filter(sea, 2 * self._margin_px + 1) & ~np.isnan(contrast_db)
        if not strip.any():
            return land
        level_db = ndimage.uniform_filter(np.nan_to_num(np.maximum(contrast_db, FLOOR_DB)), 3)
        land_db = np.percentile(level_db[strip], 70)
        if land_db < _CLEAR_CONTRAST_DB:
            return land
        # The opening keeps out ditches, roads and shadows, which would lead inland.
        water = ndimage.binary_opening(sea | (strip & (level_db < 0.4 * land_db)), np.ones((3, 3)))
        labels, count = ndimage.label(water)
        open_to_sea = np.bincount(labels[sea], minlength=count + 1) > 0
        open_to_sea[0] = False
        corrected: Mask = land & ~open_to_sea[labels]
        return corrected
