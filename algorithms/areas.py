"""QGIS's polygons as the engine's areas."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely
from qgis.core import (
    NULL,
    Qgis,
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingFeatureSource,
    QgsRectangle,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)

from ..core import shoreline
from ..core.errors import Message, SlickBrickError
from ..core.feedback import Feedback
from ..core.inputs import KEPT_FIELDS, Area, Bounds, Features, Land
from ..core.shapes import Geometries, repaired, union

WGS84 = "EPSG:4326"


def wkt_of(crs: QgsCoordinateReferenceSystem) -> str | None:
    return str(crs.toWkt(Qgis.CrsWktVariant.PreferredGdal)) if crs.isValid() else None


def crs_of(wkt: str | None) -> QgsCoordinateReferenceSystem:
    return QgsCoordinateReferenceSystem.fromWkt(wkt or "")


def to_qgis(shape: shapely.Geometry) -> QgsGeometry:
    geometry = QgsGeometry()
    geometry.fromWkb(shape.wkb)
    return geometry


def to_shapely(geometry: QgsGeometry) -> shapely.Geometry:
    flat = geometry.constGet().segmentize()
    flat.dropZValue()
    flat.dropMValue()
    return shapely.from_wkb(bytes(flat.asWkb()))


def read_aoi(source: QgsProcessingFeatureSource) -> Area:
    """The source's polygons as one area. Its filter and selection count."""
    area = union(_shapes(features_of(source, [])))
    if area.is_empty:
        raise SlickBrickError(
            "The area of interest {name} has no polygons. Check its selection and its filter.",
            name=source.sourceName(),
        )
    return Area(area, wkt_of(source.sourceCrs()))


def read_features(source: QgsProcessingFeatureSource) -> Features:
    """Its filter and selection count."""
    indices = {name: at for name in KEPT_FIELDS if (at := source.fields().lookupField(name)) >= 0}
    rows = [
        (
            to_shapely(feature.geometry()),
            {name: None if feature[at] == NULL else feature[at] for name, at in indices.items()},
        )
        for feature in features_of(source, list(indices.values()))
        if feature.hasGeometry() and not feature.geometry().isEmpty()
    ]
    return Features.of(source.sourceName(), rows, wkt_of(source.sourceCrs()))


def features_of(source: QgsProcessingFeatureSource, fields: list[int]) -> Iterable[QgsFeature]:
    """Valid or not, whatever Processing's setting for invalid geometry."""
    unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    request = QgsFeatureRequest().setSubsetOfAttributes(fields)
    features: Iterable[QgsFeature] = source.getFeatures(request, unchecked)
    return features


def land_from(layer: QgsVectorLayer, transforms: QgsCoordinateTransformContext) -> Land:
    """Call on the main thread. What it returns works on any thread, and outlives the layer."""
    crs = layer.crs()
    if not crs.isValid():
        raise SlickBrickError(
            "The land layer {name} has no CRS. Set one in its properties.", name=layer.name()
        )
    snapshot = QgsVectorLayerFeatureSource(layer)
    transform = QgsCoordinateTransform(QgsCoordinateReferenceSystem(WGS84), crs, transforms)

    def land_within(bounds: Bounds) -> Area:
        box = transform.transformBoundingBox(QgsRectangle(*bounds))
        features = snapshot.getFeatures(QgsFeatureRequest(box).setNoAttributes())
        window = shapely.from_wkt(box.asWktPolygon())
        return Area(union(shapely.intersection(_shapes(features), window)), wkt_of(crs))

    return land_within


def default_land(transforms: QgsCoordinateTransformContext, feedback: Feedback) -> Land | None:
    """None lets the engine take its own shoreline, which an unbuilt checkout lacks."""
    if shoreline.available():
        return None
    feedback.warn(
        Message(
            "This copy of SlickBrick has no shoreline, so QGIS's coarse world map masks the land. "
            "Expect errors within a few kilometres of the coast, or give a land layer."
        )
    )
    return land_from(world_map(), transforms)


def world_map() -> QgsVectorLayer:
    """The countries that come with QGIS."""
    world = Path(QgsApplication.pkgDataPath(), "resources", "data", "world_map.gpkg")
    return QgsVectorLayer(f"{world}|layername=countries", world.name)


def _shapes(features: Iterable[QgsFeature]) -> Geometries:
    geometries = (feature.geometry() for feature in features if feature.hasGeometry())
    return np.array([repaired(to_shapely(geometry)) for geometry in geometries], object)
