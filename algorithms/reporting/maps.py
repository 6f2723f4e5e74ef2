"""The report's maps: their layers, their CRS and what they frame."""

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeature,
    QgsFillSymbol,
    QgsGeometry,
    QgsMemoryProviderUtils,
    QgsPalLayerSettings,
    QgsRectangle,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtGui import QColor

from ..areas import WGS84, world_map
from ..facts import framing, values_of
from ..styles import style_detections
from .contents import Contents
from .sheet import INK, PAPER, RULE, Sheet, text_format

# Wider than this, one UTM zone would distort the map.
ZONE_DEGREES = 20
MAX_LABELS = 100


def draw_overview(sheet: Sheet, area: QRectF, contents: Contents) -> None:
    outlines = [_outlines(contents, contents.features)] if contents.features else []
    if 0 < len(contents.features) <= MAX_LABELS:
        _number(outlines[0])
    searched = [contents.searched] if contents.searched else []
    images = list(contents.images.values())
    files = [image for image in images if image.providerType() == "gdal"]
    boxes = [
        (QgsGeometry.fromRect(layer.extent()).densifyByCount(8), layer.crs())
        for layer in [*outlines, *(searched or files)]
        if not layer.extent().isEmpty()
    ]
    if not boxes:
        sheet.box(area, PAPER)
        return
    crs = _local_crs(boxes)
    view = _bounds(boxes, crs)
    view.scale(1.06)
    backdrop = [_land()] if crs.isValid() and not contents.is_change else []
    sheet.map(area, [*outlines, *searched, *images, *backdrop], crs, view)


def draw_detection(sheet: Sheet, areas: list[QRectF], contents: Contents, one: QgsFeature) -> None:
    """In one area, or in two for before and after."""
    if not one.hasGeometry():
        return
    crs = _local_crs([(one.geometry(), contents.crs)])
    view = framing(one, _moved(one.geometry(), contents.crs, crs))
    outline = _outlines(contents, [one], filled=False)
    images = [contents.before, contents.image_of(one)][-len(areas) :]
    for area, image in zip(areas, images, strict=True):
        sheet.map(area, [outline, image] if image else [outline], crs, view)


def position_text(feature: QgsFeature, contents: Contents) -> str:
    """A slick's recorded position, or a point on the outline's surface."""
    values = values_of(feature)
    if "lon" in values and "lat" in values:
        lon, lat = values["lon"], values["lat"]
    elif contents.crs.isValid() and feature.hasGeometry():
        degrees = QgsCoordinateReferenceSystem(WGS84)
        lon, lat = _moved(feature.geometry().pointOnSurface(), contents.crs, degrees).asPoint()
    else:
        return ""
    return f"{abs(lat):.5f}° {'NS'[lat < 0]}, {abs(lon):.5f}° {'EW'[lon < 0]}"


def _outlines(
    contents: Contents, features: list[QgsFeature], *, filled: bool = True
) -> QgsVectorLayer:
    layer = QgsMemoryProviderUtils.createMemoryLayer(
        "outlines", features[0].fields(), Qgis.WkbType.MultiPolygon, contents.crs
    )
    layer.dataProvider().addFeatures(features)
    layer.updateExtents()
    style_detections(layer, filled=filled)
    return layer


def _land() -> QgsVectorLayer:
    land = world_map()
    symbol = QgsFillSymbol.createSimple({"color": RULE, "outline_style": "no"})
    land.setRenderer(QgsSingleSymbolRenderer(symbol))
    land.setLabelsEnabled(False)
    return land


def _number(layer: QgsVectorLayer) -> None:
    style = text_format(7.5, "white", bold=True)
    style.buffer().setEnabled(True)
    style.buffer().setSize(0.6)
    style.buffer().setColor(QColor(INK))
    labels = QgsPalLayerSettings()
    labels.fieldName = "id"
    labels.placement = Qgis.LabelPlacement.OutsidePolygons
    labels.dist = 0.8
    labels.setFormat(style)
    layer.setLabeling(QgsVectorLayerSimpleLabeling(labels))
    layer.setLabelsEnabled(True)


def _local_crs(
    shapes: list[tuple[QgsGeometry, QgsCoordinateReferenceSystem]],
) -> QgsCoordinateReferenceSystem:
    """A UTM zone, so that shapes and scale bars are true whatever the result's own CRS."""
    if not shapes[0][1].isValid():
        return shapes[0][1]
    degrees = QgsCoordinateReferenceSystem(WGS84)
    box = _bounds(shapes, degrees)
    corner = _moved(QgsGeometry(shapes[0][0].vertexAt(0)), shapes[0][1], degrees).asPoint()
    # A box around the whole globe is one that crosses the antimeridian.
    centre = corner if box.width() > 360 - ZONE_DEGREES else box.center()
    if ZONE_DEGREES < box.width() <= 360 - ZONE_DEGREES:
        return degrees
    zone = int((centre.x() + 180) % 360 // 6) + 1
    return QgsCoordinateReferenceSystem(f"EPSG:{(32600 if centre.y() >= 0 else 32700) + zone}")


def _bounds(
    shapes: list[tuple[QgsGeometry, QgsCoordinateReferenceSystem]],
    crs: QgsCoordinateReferenceSystem,
) -> QgsRectangle:
    moved = [_moved(shape, source, crs) for shape, source in shapes]
    box = moved[0].boundingBox()
    for shape in moved[1:]:
        box.combineExtentWith(shape.boundingBox())
    return box


def _moved(
    shape: QgsGeometry, source: QgsCoordinateReferenceSystem, target: QgsCoordinateReferenceSystem
) -> QgsGeometry:
    moved = QgsGeometry(shape)
    moved.transform(QgsCoordinateTransform(source, target, QgsCoordinateTransformContext()))
    return moved
