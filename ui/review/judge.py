"""The list of detections, and the controls that give the current one its verdict and note."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtCore import QModelIndex, QObject, Qt
from qgis.PyQt.QtWidgets import QHeaderView, QLineEdit, QTableView, QVBoxLayout, QWidget

from ...algorithms.base import icon
from ...algorithms.facts import holds_changes, measurements
from ...algorithms.text import render, tr
from ...core.errors import SlickBrickError
from ...core.result import ACCEPTED, PENDING, REJECTED
from ..widgets import Notice, paragraph, push_button, row, theme_icon, tool_button
from .compare import Compare
from .keys import Keys
from .queue import Queue
from .spotlight import Spotlight


class Judge(QWidget):
    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._queue: Queue | None = None
        self._fid: int | None = None
        self._zoom = True
        self._spotlight = Spotlight(canvas)
        self.table = _table()
        self.table.clicked.connect(self._show)
        self.facts = paragraph(small=True)
        accept, reject = partial(self._decide, ACCEPTED), partial(self._decide, REJECTED)
        back, forward = partial(self._step, -1), partial(self._step, 1)
        self.previous_button = tool_button(theme_icon("mActionArrowUp"), tr("Previous (↑)"), back)
        self.next_button = tool_button(theme_icon("mActionArrowDown"), tr("Next (↓)"), forward)
        self.accept_button = push_button(tr("Accept"), accept, icon(ACCEPTED))
        self.reject_button = push_button(tr("Reject"), reject, icon(REJECTED))
        self.undo_button = tool_button(theme_icon("mActionUndo"), tr("Undo"), self._undo)
        self.note = QLineEdit()
        self.note.setPlaceholderText(tr("Note"))
        self.note.editingFinished.connect(self._save_note)
        self.note.returnPressed.connect(self.table.setFocus)
        self.compare = Compare(canvas)
        self.notice = Notice()
        self._hint = paragraph(small=True)

        buttons = (self.previous_button, self.next_button, self.accept_button, self.reject_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.facts)
        layout.addLayout(row(*buttons, self.undo_button))
        for widget in (self.note, self.compare, self._hint, self.notice):
            layout.addWidget(widget)

        actions = {
            Qt.Key.Key_A: accept,
            Qt.Key.Key_R: reject,
            Qt.Key.Key_P: partial(self._decide, PENDING),
            Qt.Key.Key_N: self.note.setFocus,
            Qt.Key.Key_F: self.compare.flip,
        }
        self._keys = Keys(self, dict(actions), self._undo, self._listens)
        for widget in (self.table, self.compare.swipe, canvas):
            widget.installEventFilter(self._keys)
        # The keyboard stays with the list, whatever was clicked.
        for button in (*buttons, self.undo_button, self.compare.flip_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(self.table.setFocus)

    def set_queue(self, queue: Queue | None) -> None:
        self._save_note()
        self._queue, self._fid = queue, None
        self.notice.hide()
        self.table.setModel(queue)
        if queue:
            self.table.selectionModel().currentRowChanged.connect(self._show)
            queue.modelReset.connect(self._return)
            queue.counted.connect(self._enable)
            for column, sample in enumerate(queue.widest()):
                self.table.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample) + 12)
            keys = [tr("A accept"), tr("R reject"), tr("P pending"), tr("N note")]
            keys += [tr("F flip")] if holds_changes(queue.layer) else []
            self._hint.setText(" · ".join(key.replace(" ", "\u00a0") for key in keys))
        self._show(QModelIndex())

    def begin(self) -> None:
        """Go to the best detection that has no verdict yet."""
        if self._queue and self._queue.rowCount():
            self._go(self._queue.next_pending(-1) or 0)
            self.table.setFocus()

    def go_to_feature(self, fid: int, *, zoom: bool) -> None:
        if self._queue and (found := self._queue.row_of(fid)) is not None:
            self._zoom = zoom
            self._go(found)
            self._zoom = True

    def shut_down(self) -> None:
        self._canvas.removeEventFilter(self._keys)
        self.compare.shut_down()
        self._spotlight.shut_down()

    def showEvent(self, event: object) -> None:
        self._return()

    def hideEvent(self, event: object) -> None:
        self._save_note()
        self._spotlight.clear()

    def _listens(self, watched: QObject) -> bool:
        """On the map, keys belong to QGIS's tools while any layer is being edited."""
        if watched is self._canvas and any(layer.isEditable() for layer in self._canvas.layers()):
            return False
        return self.isVisible() and not self.visibleRegion().isEmpty() and self._fid is not None

    def _go(self, row_number: int) -> None:
        index = self.table.model().index(row_number, 0)
        if index.row() == self.table.currentIndex().row():
            self._show(index)
        self.table.setCurrentIndex(index)

    def _return(self) -> None:
        self._save_note()
        if self._fid is not None:
            fid, self._fid = self._fid, None
            self._show(QModelIndex())
            self.go_to_feature(fid, zoom=False)

    def _step(self, rows: int) -> None:
        if self._queue and self._queue.rowCount():
            last = self._queue.rowCount() - 1
            self._go(min(max(self.table.currentIndex().row() + rows, 0), last))

    def _show(self, index: QModelIndex) -> None:
        self._save_note()
        entry = self._queue.entries[index.row()] if self._queue and index.isValid() else None
        self._fid = entry.fid if entry else None
        self.note.setText(entry.note if entry else "")
        facts = {}
        if self._queue and entry:
            feature = self._queue.layer.getFeature(entry.fid)
            self._spotlight.show(self._queue.layer, feature, zoom=self._zoom and self.isVisible())
            facts = measurements(feature)
        else:
            self._spotlight.clear()
        pairs = (f"{name} {value}".replace(" ", "\u00a0") for name, value in facts.items())
        self.facts.setText(" · ".join(pairs))
        self.facts.setVisible(bool(facts))
        self._enable()

    def _enable(self) -> None:
        for button in (self.accept_button, self.reject_button):
            button.setEnabled(self._fid is not None)
        # Not disabled, after which Qt 5 leaves its placeholder too pale to read.
        self.note.setReadOnly(self._fid is None)
        self.undo_button.setEnabled(bool(self._queue and self._queue.can_undo))

    def _decide(self, verdict: str) -> None:
        if self._queue and self._fid is not None:
            with self._saving():
                self._queue.record(self._fid, "review", verdict)
                following = self._queue.next_pending(self.table.currentIndex().row())
                if verdict != PENDING and following is not None:
                    self._go(following)

    def _save_note(self) -> None:
        if self._queue and self._fid is not None and self.note.isModified():
            with self._saving():
                self._queue.record(self._fid, "note", self.note.text())
                self.note.setModified(False)

    def _undo(self) -> None:
        self._save_note()
        if self._queue and self._queue.can_undo:
            with self._saving():
                self.go_to_feature(self._queue.undo(), zoom=True)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        self.notice.hide()
        try:
            yield
        except SlickBrickError as error:
            self.notice.say("error", render(error.message))


def _table() -> QTableView:
    table = QTableView()
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.horizontalHeader().setStretchLastSection(True)
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setSectionsClickable(False)
    rows = table.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(table.fontMetrics().height() + 8)
    table.setMinimumHeight(rows.defaultSectionSize() * 5)
    return table
