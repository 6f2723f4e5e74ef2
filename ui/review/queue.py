"""A layer's detections as a table, best score first. Verdicts go straight into the layer."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from qgis.core import Qgis, QgsFeatureRequest, QgsVectorLayer
from qgis.PyQt.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, QTimer, pyqtSignal

from ...algorithms.base import icon
from ...algorithms.facts import holds_changes, verdict_of
from ...algorithms.text import area_text, choice_text, tr
from ...core.errors import SlickBrickError
from ...core.result import ACCEPTED, PENDING, REJECTED
from .score_filter import set_floor, split_filter

NUMBER, SCORE, AREA, STATE = range(4)
_READ = ("id", "score", "area_m2", "change", "review", "note")


@dataclass(slots=True)
class Entry:
    fid: int
    number: object
    score: float
    area_m2: float | None
    change: str
    review: str
    note: str


class Queue(QAbstractTableModel):
    """Reads the layer once, so that the score filter and each verdict cost next to nothing."""

    counted = pyqtSignal()

    def __init__(self, layer: QgsVectorLayer, parent: QObject) -> None:
        super().__init__(parent)
        self.layer = layer
        self.entries: list[Entry] = []
        self.floor = 0.0
        self._shown = 0
        self._rows: dict[int, int] = {}
        self._history: list[tuple[int, str, str]] = []
        self._acting = False
        self._icons = {verdict: icon(verdict) for verdict in (PENDING, ACCEPTED, REJECTED)}
        self._reload_soon = QTimer(self, singleShot=True, timeout=self.reload)
        for signal in (
            layer.attributeValueChanged,
            layer.featureAdded,
            layer.featuresDeleted,
            layer.subsetStringChanged,
            layer.editingStarted,
            layer.editingStopped,
            layer.dataSourceChanged,
        ):
            signal.connect(self._changed_elsewhere)
        # These can give a feature's id to another: a shapefile closes the gaps in its numbering.
        for signal in (layer.committedFeaturesRemoved, layer.dataSourceChanged):
            signal.connect(self._forget)
        self.reload()

    def reload(self) -> None:
        self.beginResetModel()
        _, self.floor = split_filter(self.layer)
        self._filter_layer(0)
        self.entries = sorted(_read(self.layer), key=lambda entry: -entry.score)
        self._filter_layer(self.floor)
        self._rows = {entry.fid: row for row, entry in enumerate(self.entries)}
        self._shown = self._count_above(self.floor)
        self.endResetModel()
        self.counted.emit()

    def close(self) -> None:
        self._acting = True
        self._reload_soon.stop()
        self.deleteLater()

    def set_floor(self, floor: float) -> None:
        self.floor, shown = floor, self._count_above(floor)
        self._filter_layer(floor)
        if shown < self._shown:
            self.beginRemoveRows(QModelIndex(), shown, self._shown - 1)
            self._shown = shown
            self.endRemoveRows()
        elif shown > self._shown:
            self.beginInsertRows(QModelIndex(), self._shown, shown - 1)
            self._shown = shown
            self.endInsertRows()
        self.counted.emit()

    def row_of(self, fid: int) -> int | None:
        row = self._rows.get(fid, self._shown)
        return row if row < self._shown else None

    def next_pending(self, after: int) -> int | None:
        rows = chain(range(after + 1, self._shown), range(after))
        return next((row for row in rows if self.entries[row].review == PENDING), None)

    def widest(self) -> tuple[str, str, str]:
        """About the longest text of each column but the last."""
        largest = max((entry.area_m2 or 0 for entry in self.entries), default=0)
        return f"0{len(self.entries)}", tr("Score"), max(area_text(largest), "0,000 m²", key=len)

    def tally(self) -> Counter[str]:
        return Counter(entry.review for entry in self.entries[: self._shown])

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def record(self, fid: int, field: str, value: str) -> None:
        """Set a detection's `review` or `note`."""
        if fid not in self._rows:
            return
        earlier = getattr(self.entries[self._rows[fid]], field)
        if value != earlier:
            self._write(fid, field, value)
            self._history.append((fid, field, earlier))
            self.counted.emit()

    def undo(self) -> int:
        """Returns the feature that it restored."""
        fid, field, earlier = self._history[-1]
        self._write(fid, field, earlier)
        self._history.pop()
        self.counted.emit()
        return fid

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else self._shown

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return 4

    def headerData(self, section: int, orientation: Qt.Orientation, role: int) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            state = tr("Change") if holds_changes(self.layer) else tr("Verdict")
            return ("#", tr("Score"), tr("Size"), f"  {state}")[section]
        return _alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry, column = self.entries[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            state = choice_text(entry.change or entry.review) + (" ✎" if entry.note else "")
            return (str(entry.number), f"{entry.score:.2f}", area_text(entry.area_m2), state)[
                column
            ]
        if role == Qt.ItemDataRole.DecorationRole and column == STATE:
            return self._icons[entry.review]
        return _alignment(column) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def _count_above(self, floor: float) -> int:
        return bisect_right(self.entries, -floor, key=lambda entry: -entry.score)

    def _filter_layer(self, floor: float) -> None:
        # QGIS cannot change a filter while the layer is being edited.
        if floor != split_filter(self.layer)[1] and not self.layer.isEditable():
            self._acting = True
            set_floor(self.layer, floor)
            self._acting = False

    def _changed_elsewhere(self) -> None:
        if not self._acting:
            self._reload_soon.start()

    def _forget(self) -> None:
        self._history.clear()

    def _write(self, fid: int, field: str, value: str) -> None:
        index, stored = self.layer.fields().indexOf(field), value or None
        self._acting = True
        if self.layer.isEditable():
            saved = self.layer.changeAttributeValue(fid, index, stored)
        else:
            provider = self.layer.dataProvider()
            provider.clearErrors()
            saved = (
                not self.layer.readOnly()
                and provider.changeAttributeValues({fid: {index: stored}})
                and not provider.hasErrors()
            )
        self._acting = False
        if not saved:
            raise SlickBrickError(
                "Cannot save to {name}: it is read-only, or another program has it locked. "
                "Free it, or export a copy and review that.",
                name=self.layer.name(),
            )
        self.layer.triggerRepaint()
        if (row := self._rows.get(fid)) is not None:
            setattr(self.entries[row], field, value)
            self.dataChanged.emit(self.index(row, NUMBER), self.index(row, STATE))


def _alignment(column: int) -> int:
    side = Qt.AlignmentFlag.AlignLeft if column == STATE else Qt.AlignmentFlag.AlignRight
    return int(side | Qt.AlignmentFlag.AlignVCenter)


def _read(layer: QgsVectorLayer) -> list[Entry]:
    indexes = [layer.fields().indexOf(name) for name in _READ]
    request = QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)
    request.setSubsetOfAttributes([index for index in indexes if index >= 0])
    entries = []
    for feature in layer.getFeatures(request):
        values = feature.attributes()
        number, score, area, change, review, note = (
            values[index] or None if index >= 0 else None for index in indexes
        )
        fid = feature.id()
        entries.append(
            Entry(
                fid, number or fid, score or 0, area, change or "", verdict_of(review), note or ""
            )
        )
    return entries
