"""The land around a scene: a mask on the working grid, and distances to it."""

import numpy as np
import shapely
from scipy import ndimage
from shapely import Geometry, MultiPolygon

from . import shoreline
from .areas import boxes_around, lonlat_boxes, onto_grid
from .arrays import Floats, Mask
from .contrast import FLOOR_DB, REACH_PX
from .earth import WGS84, centred_on, distance_m, reproject
from .feedback import Feedback
from .inputs import Land
from .scope import Scope
from .settings import OilSettings
from .shapes import Geometries, burn, polygons_of, repaired
from .windows import Window

FARTHEST_COAST_M = 1_000_000

# How far inland of the built-in shoreline a harbour or a shifted shore may lie.
_SHORELINE_ERROR_M = 1_000
# Land must outshine the sea by this much before the image is trusted over the shoreline.
_CLEAR_CONTRAST_DB = 3
_DEGREE_M = 110_500


class Coast:
    def __init__(self, land: Land | None, scope: Scope, settings: OilSettings) -> None:
        self._grid = grid = scope.grid
        self._source = land or shoreline.land_within
        self._mask = MultiPolygon()
        self._margin_px = 0
        # A land layer may be drawn over an image that has no georeferencing.
        if not settings.mask_land or not (land or grid.on_earth):
            return
        buffer_px = settings.land_buffer_m / grid.pixel_m if grid.pixel_m else 0
        window = scope.region.grown(REACH_PX + round(buffer_px))
        boxes = boxes_around(grid, window, WGS84) if grid.on_earth else [(-180, -90, 180, 90)]
        parts = [onto_grid(self._source(box), grid, window).geoms for box in boxes]
        self._mask = repaired(MultiPolygon([polygon for part in parts for polygon in part]))
        if buffer_px:
            self._mask = repaired(self._mask.simplify(0.25).buffer(buffer_px, quad_segs=6))
        elif not land and grid.pixel_m:
            self._margin_px = round(_SHORELINE_ERROR_M / grid.pixel_m)

    def land(self, window: Window) -> Mask:
        return burn(self._mask, window)

    def is_inland(self, window: Window) -> bool:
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

    def distances_m(self, shapes: Geometries, feedback: Feedback) -> Floats:
        """From each shape's edge to the nearest land; NaN if there is none within the limit."""
        distances = np.full(len(shapes), np.nan)
        if not (self._grid.on_earth and len(shapes)):
            return distances
        # Neighbours share one search, on a plane centred among them.
        centres = shapely.get_coordinates(shapely.centroid(shapes))
        districts = np.unique(
            centres * (self._grid.pixel_m or 1) // 100e3, axis=0, return_inverse=True
        )[1].ravel()
        for district in range(districts.max() + 1):
            members = districts == district
            distances[members] = self._nearby_distances_m(
                shapes[members], centres[members], feedback
            )
        return distances

    def _nearby_distances_m(
        self, shapes: Geometries, centres: Floats, feedback: Feedback
    ) -> Floats:
        lon, lat = self._grid.to_crs(centres.mean(axis=0)[None], WGS84)[0]
        plane = centred_on(lon, lat)
        flat = shapely.transform(shapes, lambda points: self._grid.to_crs(points, plane))
        spread_m = np.linalg.norm(shapely.get_coordinates(flat), axis=1).max()
        distances = np.full(len(shapes), np.nan)
        for reach_m in (FARTHEST_COAST_M / 3**power for power in (4, 3, 2, 1, 0)):
            feedback.stop_if_cancelled()
            shores = self._shores(lon, lat, reach_m + spread_m, plane)
            if len(shores):
                nearest = shores[shapely.STRtree(shores).nearest(flat)]
                ends = shapely.get_coordinates(shapely.shortest_line(flat, nearest))
                ends = reproject(ends, plane, WGS84)
                found = distance_m(ends[::2], ends[1::2])
                distances = np.where(found <= reach_m, found, np.nan)
            if not np.isnan(distances).any():
                break
        return distances

    def _shores(self, lon: float, lat: float, radius_m: float, plane: str) -> Geometries:
        north = radius_m / _DEGREE_M
        east = min(180, north / max(np.cos(np.radians(min(abs(lat) + north, 90))), 1e-3))
        shores: list[Geometry] = []
        for box in lonlat_boxes(lon - east, lat - north, lon + east, lat + north):
            area = self._source(box)
            polygons = polygons_of(area.geometry)
            if len(polygons):
                crs = area.crs_wkt or self._grid.georeference.output_crs or WGS84
                polygons = shapely.segmentize(
                    polygons, np.ptp(shapely.total_bounds(polygons)[::2]) / 200
                )
                shores.extend(
                    shapely.transform(polygons, lambda xy, crs=crs: reproject(xy, crs, plane))
                )
        return np.array([shore for shore in shores if np.isfinite(shore.length)], object)
