"""The Review tab: which layer, its minimum score, its totals, and the hand-over."""

import math

from qgis.core import Qgis, QgsProject, QgsVectorLayer
from qgis.gui import QgisInterface, QgsMapLayerComboBox
from qgis.PyQt.QtCore import QSignalBlocker, Qt, QTimer
from qgis.PyQt.QtWidgets import QFormLayout, QLabel, QSlider, QVBoxLayout, QWidget

from ...algorithms.facts import is_result
from ...algorithms.provenance import Provenance
from ...algorithms.text import tr
from ...core.result import ACCEPTED, PENDING, REJECTED
from ..widgets import Notice, narrow, paragraph, row
from .handover import Handover
from .judge import Judge
from .queue import Queue
from .score_filter import split_filter


class ReviewTab(QWidget):
    def __init__(self, iface: QgisInterface) -> None:
        super().__init__()
        self.queue: Queue | None = None
        self.layers = narrow(QgsMapLayerComboBox())
        self.layers.setFilters(Qgis.LayerFilter.PolygonLayer)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setToolTip(tr("Hides lower scores from the list, the map and the hand-over"))
        self._floor_label = QLabel()
        # A drag sends many values, and only the latest is worth a query.
        self._filter_soon = QTimer(self, singleShot=True, timeout=self._filter)
        self.slider.valueChanged.connect(self._slide)
        self.totals = paragraph()
        self.notice = Notice()
        self.judge = Judge(iface.mapCanvas())
        self.handover = Handover()

        self._head = QWidget()
        self._scores = QWidget()
        self._scores.setLayout(row(QLabel(tr("Score from")), self.slider, self._floor_label))
        form = QFormLayout(self._head)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Layer"), self.layers)
        form.addRow(self._scores)
        form.addRow(self.totals)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 9, 6, 6)
        layout.addWidget(self._head)
        layout.addWidget(self.notice)
        layout.addWidget(self.judge, 1)
        layout.addWidget(self.handover)
        layout.addStretch()

        QgsProject.instance().layersAdded.connect(self._list_results)
        QgsProject.instance().layersWillBeRemoved.connect(self._let_go)
        self.layers.layerChanged.connect(self._load)
        self.layers.currentIndexChanged.connect(self._load)
        self._list_results()
        self._set_queue(None)

    def begin(self) -> None:
        self.judge.begin()

    def shut_down(self) -> None:
        QgsProject.instance().layersAdded.disconnect(self._list_results)
        QgsProject.instance().layersWillBeRemoved.disconnect(self._let_go)
        self.layers.blockSignals(True)
        self.handover.shut_down()
        self._set_queue(None)
        self.judge.shut_down()

    def showEvent(self, event: object) -> None:
        self._load()

    def _list_results(self) -> None:
        layers = QgsProject.instance().mapLayers().values()
        self.layers.setExceptedLayerList([layer for layer in layers if not is_result(layer)])
        self._find_dates()

    def _let_go(self, layer_ids: list[str]) -> None:
        if self.queue and self.queue.layer.id() in layer_ids:
            self._set_queue(None)

    def _load(self) -> None:
        """Only while the tab shows, so that a big layer costs nothing until it is reviewed."""
        layer = self.layers.currentLayer()
        if self.isVisible() and layer is not (self.queue and self.queue.layer):
            self._set_queue(Queue(layer, self) if is_result(layer) else None)

    def _set_queue(self, queue: Queue | None) -> None:
        self.judge.set_queue(queue)
        if self.queue:
            self.queue.layer.selectionChanged.disconnect(self._follow_selection)
            self.queue.close()
        self.queue = queue
        if queue:
            queue.counted.connect(self._count)
            queue.layer.selectionChanged.connect(self._follow_selection)
        self.handover.set_layer(queue and queue.layer)
        self._find_dates()
        self._count()

    def _find_dates(self) -> None:
        layer = self.queue and self.queue.layer
        provenance = Provenance.of(layer) if layer else None
        dates = provenance.dates(QgsProject.instance()) if provenance else []
        self.judge.compare.set_dates(dates)

    def _follow_selection(self, selected: list[int]) -> None:
        if len(selected) == 1 and self.isVisible():
            self.judge.go_to_feature(selected[0], zoom=False)

    def _slide(self, hundredths: int) -> None:
        self._floor_label.setText(f"{hundredths / 100:.2f}")
        self._filter_soon.start()

    def _filter(self) -> None:
        if self.queue:
            lowest = self.slider.value() == self.slider.minimum()
            self.queue.set_floor(0 if lowest else self.slider.value() / 100)

    def _count(self) -> None:
        queue = self.queue
        listed = bool(queue and queue.entries)
        self._head.setVisible(queue is not None)
        self.handover.setVisible(queue is not None)
        for widget in (self._scores, self.totals, self.judge):
            widget.setVisible(listed)
        self.handover.drift_button.setEnabled(listed)
        if advice := _advice(queue and queue.layer, listed):
            self.notice.say("info", advice)
        else:
            self.notice.hide()
        if not (queue and listed):
            return
        if not self._filter_soon.isActive():
            with QSignalBlocker(self.slider):
                self.slider.setRange(math.floor(queue.entries[-1].score * 100), 100)
                self.slider.setValue(round(queue.floor * 100))
            self._floor_label.setText(f"{self.slider.value() / 100:.2f}")
        self.slider.setEnabled(not queue.layer.isEditable())
        tally, hidden = queue.tally(), len(queue.entries) - queue.rowCount()
        counts = [
            tr("{count:,} pending", count=tally[PENDING]),
            tr("{count:,} accepted", count=tally[ACCEPTED]),
            tr("{count:,} rejected", count=tally[REJECTED]),
            *([tr("{count:,} hidden", count=hidden)] if hidden else []),
        ]
        self.totals.setText(" · ".join(count.replace(" ", "\u00a0") for count in counts))


def _advice(layer: QgsVectorLayer | None, listed: bool) -> str:
    if layer is None:
        return tr("Nothing to review yet. Run a detection, or add a saved result to the map.")
    if not listed and any(split_filter(layer)):
        return tr("The layer’s filter hides every detection.")
    if not listed:
        return tr("Nothing was found. A report can still record what was searched.")
    if layer.isEditable():
        return tr("The layer is being edited, so verdicts are saved with your other edits.")
    if layer.isTemporary():
        return tr("This layer is temporary. Save it to a file, or your verdicts go with it.")
    return ""
