"""Lay detections over their imagery, as a QGIS project and as a picture."""

from dataclasses import dataclass
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsBookmark,
    QgsContrastEnhancement,
    QgsCoordinateReferenceSystem,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProject,
    QgsRasterLayer,
    QgsRasterMinMaxOrigin,
    QgsReferencedRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QRect, QSize, Qt
from qgis.PyQt.QtGui import QColor, QImage, QPainter

from ..algorithms.styles import style_detections

PANEL = QSize(800, 600)
CAPTION_PX = 34
BACKGROUND = "#1c1f24"


@dataclass(frozen=True)
class View:
    title: str
    detections: Path
    images: list[Path]
    """Earliest first."""


def write_maps(views: list[View], project_path: Path, picture_path: Path) -> None:
    application = QgsApplication([b"slickbrick", b"-platform", b"offscreen"], False)
    application.initQgis()
    _write(views, project_path, picture_path)
    application.exitQgis()


def _write(views: list[View], project_path: Path, picture_path: Path) -> None:
    project = QgsProject.instance()
    panels, extents = [], []
    for view in views:
        found = QgsVectorLayer(str(view.detections), view.title, "ogr")
        style_detections(found)
        images = [_image_layer(path) for path in view.images]
        group = project.layerTreeRoot().addGroup(view.title)
        for layer in (found, *reversed(images)):
            group.addLayer(project.addMapLayer(layer, addToLegend=False))
        for node in group.children()[1:]:
            node.setExpanded(False)

        extents.append(QgsReferencedRectangle(images[-1].extent(), images[-1].crs()))
        bookmark = QgsBookmark()
        bookmark.setName(view.title)
        bookmark.setExtent(extents[-1])
        project.bookmarkManager().addBookmark(bookmark)
        panels += [_panel(found, image, extents[-1]) for image in images]

    # The two views may be on different continents, where one's projection fails for the other.
    project.setCrs(QgsCoordinateReferenceSystem("EPSG:3857") if extents[1:] else extents[0].crs())
    project.viewSettings().setDefaultViewExtent(extents[0])
    if not project.write(str(project_path)):
        raise OSError(project.error())
    if not _side_by_side(panels).save(str(picture_path)):
        raise OSError(f"Cannot write {picture_path}")


def _image_layer(path: Path) -> QgsRasterLayer:
    layer = QgsRasterLayer(str(path), path.stem)
    if layer.isValid() and layer.dataProvider().dataType(1) != Qgis.DataType.Byte:
        # A few ships would otherwise take the whole range and leave the sea black.
        layer.setContrastEnhancement(
            QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum,
            QgsRasterMinMaxOrigin.Limits.CumulativeCut,
        )
    return layer


def _panel(found: QgsVectorLayer, image: QgsRasterLayer, extent: QgsReferencedRectangle) -> QImage:
    settings = QgsMapSettings()
    settings.setLayers([found, image])
    settings.setDestinationCrs(extent.crs())
    settings.setOutputSize(PANEL)
    settings.setExtent(extent)
    settings.setBackgroundColor(QColor(BACKGROUND))
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()

    panel = _blank(PANEL.width(), PANEL.height() + CAPTION_PX)
    with QPainter(panel) as painter:
        painter.drawImage(0, CAPTION_PX, job.renderedImage())
        painter.setPen(QColor("white"))
        caption = f"{found.name()}: {found.featureCount()}  ·  {image.name()}"
        painter.drawText(
            QRect(0, 0, PANEL.width(), CAPTION_PX), Qt.AlignmentFlag.AlignCenter, caption
        )
    return panel


def _side_by_side(panels: list[QImage]) -> QImage:
    step = PANEL.width() + 8
    picture = _blank(step * len(panels) - 8, panels[0].height())
    with QPainter(picture) as painter:
        for place, panel in enumerate(panels):
            painter.drawImage(step * place, 0, panel)
    return picture


def _blank(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(BACKGROUND))
    return image
