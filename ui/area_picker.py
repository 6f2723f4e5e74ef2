"""Where to search: the whole layer, the map view, a drawn rectangle or selected polygons."""

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFields,
    QgsGeometry,
    QgsMemoryProviderUtils,
    QgsProcessingFeatureSourceDefinition,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas, QgsMapLayerComboBox, QgsMapTool, QgsMapToolExtent, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QComboBox, QVBoxLayout, QWidget

from ..algorithms.styles import SEARCHED_COLOUR
from ..algorithms.text import tr
from ..core.errors import SlickBrickError
from .widgets import narrow, paragraph, row, theme_icon, tool_button

WHOLE, VIEW, RECTANGLE, SELECTION = "whole", "view", "rectangle", "selection"
# So that straight edges keep their place in another CRS.
POINTS_PER_EDGE = 16


class AreaPicker(QWidget):
    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._drawn: tuple[QgsGeometry, QgsCoordinateReferenceSystem] | None = None
        self._earlier_tool: QgsMapTool | None = None
        self._tool = QgsMapToolExtent(canvas)
        self._tool.extentChanged.connect(self._take_rectangle)
        self._band = QgsRubberBand(canvas, Qgis.GeometryType.Polygon)
        self._band.setStrokeColor(QColor(SEARCHED_COLOUR))
        self._band.setFillColor(QColor(0, 0, 0, 0))
        self._band.setWidth(2)

        self.mode = narrow(QComboBox())
        self.mode.addItem(theme_icon("mActionZoomToLayer"), tr("Whole layer"), WHOLE)
        self.mode.addItem(theme_icon("mActionMapIdentification"), tr("Map view"), VIEW)
        self.mode.addItem(theme_icon("mActionSelectRectangle"), tr("Drawn rectangle"), RECTANGLE)
        self.mode.addItem(theme_icon("mIconPolygonLayer"), tr("Selected polygons"), SELECTION)
        self.mode.currentIndexChanged.connect(self._change_mode)
        self.setFocusProxy(self.mode)
        self.redraw = tool_button(theme_icon("mActionToggleEditing"), tr("Draw again"), self._draw)
        self.polygons = narrow(QgsMapLayerComboBox())
        self.polygons.setFilters(Qgis.LayerFilter.PolygonLayer)
        self._hint = paragraph(tr("Drag a rectangle on the map."), small=True)
        self._hint.setWordWrap(False)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(self.mode, self.redraw))
        layout.addWidget(self.polygons)
        layout.addWidget(self._hint)
        self._change_mode()

    def choose(self, mode: str) -> None:
        self.mode.setCurrentIndex(self.mode.findData(mode))

    def suit(self, image: QgsRasterLayer | None) -> None:
        """A web layer has no end, so it needs an area."""
        if image and image.providerType() != "gdal" and self.mode.currentData() == WHOLE:
            self.choose(VIEW)

    def value(
        self, image: QgsRasterLayer
    ) -> QgsVectorLayer | QgsProcessingFeatureSourceDefinition | None:
        """The value of the AOI parameter."""
        mode = self.mode.currentData()
        if mode == WHOLE:
            return None
        if mode == SELECTION:
            layer = self.polygons.currentLayer()
            if layer is None or not layer.selectedFeatureCount():
                raise SlickBrickError("Select one or more polygons on the map, then press Run.")
            return QgsProcessingFeatureSourceDefinition(layer.id(), selectedFeaturesOnly=True)
        settings = self._canvas.mapSettings()
        view = QgsGeometry.fromQPolygonF(settings.visiblePolygon()).convertToType(
            Qgis.GeometryType.Polygon
        )
        area = (view, settings.destinationCrs()) if mode == VIEW else self._drawn
        if area is None:
            self._draw()
            raise SlickBrickError("Drag a rectangle on the map, then press Run.")
        outline, crs = area
        # QGIS draws an image that has no CRS at its own coordinates, whatever the map's CRS.
        crs = crs if image.crs().isValid() else image.crs()
        return _layer_of(self.mode.currentText(), outline, crs)

    def shut_down(self) -> None:
        self._stop_drawing()
        sip.delete(self._tool)
        sip.delete(self._band)

    def showEvent(self, event: object) -> None:
        self._show_rectangle()

    def hideEvent(self, event: object) -> None:
        if not sip.isdeleted(self._band):
            self._stop_drawing()
            self._band.hide()

    def _change_mode(self) -> None:
        mode = self.mode.currentData()
        self.redraw.setVisible(mode == RECTANGLE)
        self.polygons.setVisible(mode == SELECTION)
        self._stop_drawing()
        self._show_rectangle()
        if mode == RECTANGLE and self._drawn is None:
            self._draw()
        if mode == SELECTION:
            layers = [self.polygons.layer(index) for index in range(self.polygons.count())]
            if selected := [layer for layer in layers if layer.selectedFeatureCount()]:
                self.polygons.setLayer(selected[0])

    def _draw(self) -> None:
        if self._canvas.mapTool() is not self._tool:
            self._earlier_tool = self._canvas.mapTool()
            self._canvas.setMapTool(self._tool)
        self._hint.show()

    def _stop_drawing(self) -> None:
        self._hint.hide()
        if self._canvas.mapTool() is self._tool:
            self._tool.clearRubberBand()
            self._canvas.unsetMapTool(self._tool)
            if self._earlier_tool is not None and not sip.isdeleted(self._earlier_tool):
                self._canvas.setMapTool(self._earlier_tool)

    def _take_rectangle(self, rectangle: QgsRectangle) -> None:
        if not rectangle.isEmpty():
            outline = QgsGeometry.fromRect(rectangle)
            self._drawn = outline, self._canvas.mapSettings().destinationCrs()
            self._stop_drawing()
            self._show_rectangle()

    def _show_rectangle(self) -> None:
        if self._drawn:
            self._band.setToGeometry(*self._drawn)
        self._band.setVisible(self.mode.currentData() == RECTANGLE)


def _layer_of(name: str, outline: QgsGeometry, crs: QgsCoordinateReferenceSystem) -> QgsVectorLayer:
    layer = QgsMemoryProviderUtils.createMemoryLayer(name, QgsFields(), Qgis.WkbType.Polygon, crs)
    layer.setCrs(crs)
    feature = QgsFeature()
    feature.setGeometry(outline.densifyByCount(POINTS_PER_EDGE))
    layer.dataProvider().addFeature(feature)
    return layer
