"""What a caller hands to a detector."""

from collections.abc import Callable
from dataclasses import dataclass

from shapely import Geometry

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class RasterInput:
    path: str
    """Anything that GDAL opens."""
    name: str | None = None
    """What results and messages call it; the file's name by default."""
    crs_wkt: str | None = None
    """Replaces the CRS of a file that has a geotransform."""
    nodata: tuple[tuple[float, float], ...] = ()
    """Ranges of values, ends included, that are nodata besides the file's own."""


@dataclass(frozen=True)
class Area:
    """Polygons, valid or not. With no CRS they are in the raster's own coordinates."""

    geometry: Geometry
    crs_wkt: str | None


# The land that meets a box of (west, south, east, north) degrees within -180..180.
Land = Callable[[Bounds], Area]
