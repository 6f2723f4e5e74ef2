"""Flips or swipes between the two dates, over the map and without touching the layer tree."""

from itertools import takewhile

from qgis.core import (
    QgsMapLayer,
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsProject,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas, QgsMapCanvasItem
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QImage, QPainter, QPen
from qgis.PyQt.QtWidgets import QSlider, QWidget

from ...algorithms.facts import is_result
from ...algorithms.text import tr
from ..widgets import push_button, row, theme_icon

STEPS = 100


class Curtain(QgsMapCanvasItem):
    """The earlier picture left of a divide, and the later one right of it."""

    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.pictures: dict[int, QImage] = {}
        self.divide = 0.0
        # Above the map, and below rubber bands and highlights.
        self.setZValue(-1)

    def boundingRect(self) -> QRectF:
        return QRectF(self._canvas.viewport().rect())

    def updatePosition(self) -> None:
        self.prepareGeometryChange()
        self.setPos(0, 0)

    def paint(self, painter: QPainter, *_: object) -> None:
        whole = self.boundingRect()
        x = whole.width() * self.divide
        sides = QRectF(0, 0, x, whole.height()), QRectF(x, 0, whole.width() - x, whole.height())
        for date, (side, name) in enumerate(zip(sides, (tr("Before"), tr("After")), strict=True)):
            if date in self.pictures and side.width():
                painter.setClipRect(side)
                painter.drawImage(whole, self.pictures[date])
                tag = QRectF(painter.fontMetrics().boundingRect(name)).adjusted(-10, -5, 10, 5)
                tag.moveTo(whole.width() - tag.width() - 10 if date else 10, 10)
                painter.fillRect(tag, QColor(0, 0, 0, 180))
                painter.setPen(QColor("white"))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, name)
        painter.setClipping(False)
        if 0 < self.divide < 1:
            painter.setPen(QPen(QColor("white"), 2))
            painter.drawLine(sides[1].topLeft(), sides[1].bottomLeft())


class Compare(QWidget):
    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._dates: list[str] = []
        self._jobs: list[QgsMapRendererParallelJob] = []
        self.curtain = Curtain(canvas)
        self.curtain.hide()
        self.flip_button = push_button(tr("Flip"), self.flip, theme_icon("mActionReverseLine"))
        self.flip_button.setToolTip(tr("Flip between before and after (F)"))
        self.swipe = QSlider(Qt.Orientation.Horizontal)
        self.swipe.setRange(0, STEPS)
        self.swipe.setToolTip(tr("Swipe between before and after"))
        self.swipe.valueChanged.connect(self._move)
        self.setLayout(row(self.flip_button, self.swipe))
        canvas.renderStarting.connect(self._render)
        canvas.extentsChanged.connect(self._clear)
        QgsProject.instance().layersWillBeRemoved.connect(self._stop)

    def set_dates(self, dates: list[QgsMapLayer]) -> None:
        """With fewer than two there is nothing to compare."""
        self._dates = [date.id() for date in dates] if len(dates) == 2 else []
        self.setVisible(bool(self._dates))
        self._open()

    def flip(self) -> None:
        if self._dates:
            self.swipe.setValue(0 if self.swipe.value() > STEPS / 2 else STEPS)

    def shut_down(self) -> None:
        self._canvas.renderStarting.disconnect(self._render)
        self._canvas.extentsChanged.disconnect(self._clear)
        QgsProject.instance().layersWillBeRemoved.disconnect(self._stop)
        self._stop()
        sip.delete(self.curtain)

    def showEvent(self, event: object) -> None:
        self._open()

    def hideEvent(self, event: object) -> None:
        if not sip.isdeleted(self.curtain):
            self.curtain.hide()

    def _open(self) -> None:
        self.curtain.setVisible(self.isVisible())
        self._clear()
        self._render()

    def _move(self, step: int) -> None:
        self.curtain.divide = step / STEPS
        self.curtain.update()

    def _clear(self) -> None:
        self._stop()
        self.curtain.pictures.clear()
        self.curtain.update()

    def _stop(self) -> None:
        for job in self._jobs:
            job.finished.disconnect(self._collect)
            job.cancel()
        self._jobs = []

    def _render(self) -> None:
        self._stop()
        if not self.curtain.isVisible():
            return
        # What lies over the images on the map lies over each date, and so do results.
        shown = self._canvas.layers()
        above = list(takewhile(lambda layer: layer.id() not in self._dates, shown))
        vectors = [
            layer
            for layer in shown
            if is_result(layer) or (layer in above and isinstance(layer, QgsVectorLayer))
        ]
        for date in map(QgsProject.instance().mapLayer, self._dates):
            settings = QgsMapSettings(self._canvas.mapSettings())
            settings.setLayers([*vectors, date] if date else vectors)
            job = QgsMapRendererParallelJob(settings)
            job.finished.connect(self._collect)
            self._jobs.append(job)
            job.start()

    def _collect(self) -> None:
        for date, job in enumerate(self._jobs):
            if not job.isActive():
                self.curtain.pictures[date] = job.renderedImage()
        self.curtain.update()
