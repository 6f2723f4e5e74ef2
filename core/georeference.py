"""Where a raster's pixels lie: by geotransform, by control points, or nowhere."""

import threading
from typing import Any

import numpy as np
from osgeo import gdal

from .arrays import Floats
from .earth import WGS84, centred_on, is_geographic, mean_position, reference, reproject, wrap_near
from .errors import SlickBrickError

MAX_CONTROL_POINTS = 2_000

# How QGIS draws an image that has no georeferencing.
_UNPLACED = (0.0, 1.0, 0.0, 0.0, 0.0, -1.0)


class Georeference:
    """Maps (column, row) points to and from a plane, by a geotransform."""

    curved = False

    def __init__(self, geotransform: tuple[float, ...], crs: str | None, size: Floats) -> None:
        self.geotransform = geotransform
        self.crs = crs
        """The plane's; None if it is not known to be on the Earth."""
        self.output_crs = crs
        self._origin = np.array(geotransform[::3])
        self._axes = np.array([geotransform[1:3], geotransform[4:6]]).T
        self._centre = size / 2 @ self._axes + self._origin

    def to_plane(self, pixels: Floats) -> Floats:
        return np.asarray(pixels @ self._axes + self._origin)

    def from_plane(self, points: Floats) -> Floats:
        if self.crs and is_geographic(self.crs):
            points = np.column_stack([wrap_near(points[:, 0], self._centre[0]), points[:, 1]])
        pixels: Floats = (points - self._origin) @ np.linalg.inv(self._axes)
        return pixels

    def to_crs(self, pixels: Floats, crs: str | None) -> Floats:
        """With no CRS on either side, coordinates are taken as they are."""
        points = self.to_plane(pixels)
        return reproject(points, self.crs, crs) if self.crs and crs else points

    def from_crs(self, points: Floats, crs: str | None) -> Floats:
        return self.from_plane(reproject(points, crs, self.crs) if self.crs and crs else points)


class ControlPoints(Georeference):
    """A thin plate spline, exact at the points. Its own plane spares it poles and antimeridian."""

    curved = True

    def __init__(self, pixels: Floats, lonlat: Floats) -> None:
        self.crs = centred_on(*mean_position(lonlat))
        self.output_crs = WGS84
        self.geotransform = _UNPLACED
        places = reproject(lonlat, WGS84, self.crs)
        holder = gdal.GetDriverByName("MEM").Create("", 1, 1)
        holder.SetGCPs([gdal.GCP(*xy, 0, *at) for xy, at in zip(places, pixels, strict=True)], "")
        self._spline = gdal.Transformer(holder, None, ["METHOD=GCP_TPS"])
        self._turn = threading.Lock()

    def to_plane(self, pixels: Floats) -> Floats:
        return self._follow(pixels, inverse=False)

    def from_plane(self, points: Floats) -> Floats:
        return self._follow(points, inverse=True)

    def _follow(self, points: Floats, *, inverse: bool) -> Floats:
        moved = np.full(points.shape, np.nan)
        finite = np.isfinite(points).all(axis=1)
        if finite.any():
            with self._turn:
                found, _ = self._spline.TransformPoints(int(inverse), points[finite].tolist())
            moved[finite] = np.array(found)[:, :2]
        return moved


def read_georeference(dataset: Any, name: str, crs_override: str | None) -> Georeference:
    size = np.array([dataset.RasterXSize, dataset.RasterYSize], float)
    geotransform = dataset.GetGeoTransform(can_return_null=True)
    if geotransform and geotransform != (0, 1, 0, 0, 0, 1):
        if not abs(geotransform[1] * geotransform[5] - geotransform[2] * geotransform[4]) > 0:
            raise SlickBrickError(
                "{raster} has a pixel size of zero. Georeference it again.", raster=name
            )
        return Georeference(geotransform, _earthly(crs_override or dataset.GetProjection()), size)
    crs = _earthly(dataset.GetGCPProjection())
    if not (dataset.GetGCPCount() and crs):
        return Georeference(_UNPLACED, None, size)
    table = np.array([(p.GCPPixel, p.GCPLine, p.GCPX, p.GCPY) for p in dataset.GetGCPs()])
    table = table[np.unique(table[:, :2], axis=0, return_index=True)[1]]
    # The spline's cost is cubic in its points, so a denser grid is thinned at random.
    table = np.random.default_rng(0).permutation(table)[:MAX_CONTROL_POINTS]
    pixels, lonlat = table[:, :2], reproject(table[:, 2:], crs, WGS84)
    if np.isnan(lonlat).any() or np.linalg.matrix_rank(pixels - pixels[0]) < 2:
        raise SlickBrickError(
            "The control points of {raster} cannot place it: it needs three that are on the "
            "Earth and not in a line.",
            raster=name,
        )
    return ControlPoints(pixels, lonlat)


def _earthly(crs: str) -> str | None:
    system = reference(crs) if crs else None
    return crs if system and (system.IsGeographic() or system.IsProjected()) else None
