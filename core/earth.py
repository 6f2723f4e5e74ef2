"""Coordinate systems, and positions on the WGS 84 ellipsoid."""

from functools import lru_cache
from typing import Any

import numpy as np
from osgeo import osr

from .arrays import Floats
from .errors import SlickBrickError
from .proj_thread import on_proj_thread

WGS84: str = osr.SRS_WKT_WGS84_LAT_LONG

_RADIUS_M = 6_378_137.0
_ECCENTRICITY_2 = 6.694_379_990_14e-3


def reference(definition: str) -> Any:
    """With x first, whatever order the authority gives the axes."""
    system = osr.SpatialReference()
    system.SetFromUserInput(definition)
    system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return system


def centred_on(lon: float, lat: float, projection: str = "aeqd") -> str:
    """A metric plane that is true around a point."""
    return f"+proj={projection} +lon_0={lon:.8f} +lat_0={lat:.8f} +datum=WGS84 +units=m"


@lru_cache(maxsize=16)
def is_geographic(crs: str) -> bool:
    return bool(reference(crs).IsGeographic())


def transformation(source: str, target: str) -> Any:
    """Only for work that `on_proj_thread` runs."""
    try:
        return osr.CoordinateTransformation(reference(source), reference(target))
    except RuntimeError as error:
        raise SlickBrickError(
            "The coordinate systems of the inputs cannot be related ({cause}). "
            "Give each layer its true CRS.",
            cause=error,
        ) from error


def reproject(points: Floats, source: str, target: str) -> Floats:
    """Rows of (x, y). A point with no place in the target becomes NaN."""
    if source == target or not len(points):
        return points

    def move() -> Any:
        mapping = transformation(source, target)
        with osr.ExceptionMgr(useExceptions=False):
            return mapping.TransformPoints(points.tolist())

    moved = np.array(on_proj_thread(move))[:, :2]
    return np.where(np.isfinite(moved), moved, np.nan)


def wrap_near(lon: Floats, centre: Floats | float) -> Floats:
    return lon - 360 * np.round((lon - centre) / 360)


def geocentric(lonlat: Floats) -> Floats:
    """Metres from the Earth's centre, in which short distances hold at the poles too."""
    lon, lat = np.radians(lonlat).T
    normal = _RADIUS_M / np.sqrt(1 - _ECCENTRICITY_2 * np.sin(lat) ** 2)
    across = normal * np.cos(lat)
    height = normal * (1 - _ECCENTRICITY_2) * np.sin(lat)
    return np.column_stack([across * np.cos(lon), across * np.sin(lon), height])


def mean_position(lonlat: Floats) -> tuple[float, float]:
    x, y, z = geocentric(lonlat).mean(axis=0)
    return np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.hypot(x, y)))


def distance_m(start: Floats, end: Floats) -> Floats:
    chord = np.linalg.norm(geocentric(end) - geocentric(start), axis=1)
    arc: Floats = 2 * _RADIUS_M * np.arcsin(np.minimum(chord / (2 * _RADIUS_M), 1))
    return arc


def azimuth(at: Floats, direction: Floats) -> Floats:
    """Degrees clockwise from true north, of geocentric directions at (lon, lat) points."""
    lon, lat = np.radians(at).T
    x, y, z = direction.T
    east = y * np.cos(lon) - x * np.sin(lon)
    north = z * np.cos(lat) - (x * np.cos(lon) + y * np.sin(lon)) * np.sin(lat)
    degrees: Floats = np.degrees(np.arctan2(east, north))
    return degrees
