"""Points at one detection on the map."""

from qgis.core import Qgis, QgsCsException, QgsFeature, QgsGeometry, QgsVectorLayer
from qgis.gui import QgsMapCanvas, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

from ...algorithms.facts import framing


class Spotlight:
    """A frame, because a selection's fill would hide the very pixels that are being judged."""

    def __init__(self, canvas: QgsMapCanvas) -> None:
        self._canvas = canvas
        self._frame = QgsRubberBand(canvas, Qgis.GeometryType.Line)
        self._frame.setStrokeColor(QColor("white"))
        self._frame.setSecondaryStrokeColor(QColor(0, 0, 0, 200))
        self._frame.setWidth(1)

    def show(self, layer: QgsVectorLayer, feature: QgsFeature, *, zoom: bool) -> None:
        self.clear()
        outline = feature.geometry()
        try:
            outline.transform(self._canvas.mapSettings().layerTransform(layer))
        except QgsCsException:
            return
        if outline.isEmpty():
            return
        box, view = outline.boundingBox(), framing(feature, outline)
        box.grow(view.width() / 25)
        self._frame.setToGeometry(QgsGeometry.fromRect(box).convertToType(Qgis.GeometryType.Line))
        if zoom:
            self._canvas.setExtent(view)
            self._canvas.refresh()

    def clear(self) -> None:
        if not sip.isdeleted(self._frame):
            self._frame.reset(Qgis.GeometryType.Line)

    def shut_down(self) -> None:
        sip.delete(self._frame)
