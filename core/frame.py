"""One equal-area plane, in which polygons from any CRS can be compared."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import MultiPolygon

from .arrays import Floats
from .earth import WGS84, centred_on, mean_position, reproject
from .errors import SlickBrickError
from .inputs import Area, Features
from .shapes import Geometries, repaired, union

_SEGMENTS = 64
# Shorter edges bend by less than a pixel under any change of projection.
_STRAIGHT_M = 2_000
_SAMPLED = 200


@dataclass(frozen=True)
class Frame:
    """With no CRS on either side, coordinates are taken as they are."""

    crs_wkt: str | None

    @classmethod
    def around(cls, *layers: Features) -> "Frame":
        if not all(layer.crs_wkt for layer in layers):
            return cls(None)
        corners = [
            reproject(shapely.bounds(layer.shapes[:_SAMPLED])[:, :2], str(layer.crs_wkt), WGS84)
            for layer in layers
        ]
        lonlat = np.nan_to_num(np.concatenate(corners))
        lon, lat = mean_position(lonlat) if len(lonlat) else (0, 0)
        return cls(centred_on(lon, lat, "laea"))

    def features(self, features: Features) -> Features:
        """Valid, and in this frame."""
        shapes = self.placed(_valid(features.shapes), features.crs_wkt)
        if not np.isfinite(shapely.get_coordinates(shapes)).all():
            raise SlickBrickError(
                "The coordinates of {raster} do not fit its CRS. Give the layer its true CRS.",
                raster=features.name,
            )
        shapes = _valid(shapes)
        return replace(features, shapes=shapes, crs_wkt=self.crs_wkt)[shapely.area(shapes) > 0]

    def area(self, area: Area, name: str) -> MultiPolygon:
        placed = self.features(Features(name, np.array([area.geometry]), area.crs_wkt))
        return union(placed.shapes)

    def placed(self, shapes: Geometries, source: str | None) -> Geometries:
        if not (source and self.crs_wkt) or source == self.crs_wkt:
            return shapes

        def move(points: Floats) -> Floats:
            placed = reproject(points, source, str(self.crs_wkt))
            return np.nan_to_num(placed, nan=np.inf)

        moved: Geometries = shapely.transform(shapes, move)
        long = shapely.length(moved) > 4 * _STRAIGHT_M
        dense = shapely.segmentize(shapes[long], shapely.length(shapes[long]) / 4 / _SEGMENTS)
        moved[long] = shapely.transform(dense, move)
        return moved


def _valid(shapes: Geometries) -> Geometries:
    valid, faulty = shapes.copy(), ~shapely.is_valid(shapes)
    valid[faulty] = np.array([repaired(shape) for shape in shapes[faulty]], object)
    return valid


def clipped(features: Features, ground: MultiPolygon) -> Features:
    """Without what only grazes the ground, as its neighbour does after a change of CRS."""
    shapely.prepare(ground)
    near = features[shapely.intersects(ground, features.shapes)]
    shapes = near.shapes.copy()
    cut = ~shapely.contains_properly(ground, shapes)
    shapes[cut] = np.array([repaired(shape & ground) for shape in shapes[cut]], object)
    return replace(near, shapes=shapes)[shapely.area(shapes) > 1e-3 * shapely.area(near.shapes)]
