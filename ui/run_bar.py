"""The button that starts a job, and what stands in its place until the job ends."""

import time

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QProgressBar, QPushButton, QVBoxLayout, QWidget

from ..algorithms.base import Values
from ..algorithms.text import tr
from .job import Job, Outcome, error_text
from .widgets import Notice, paragraph, push_button, row

# An estimate from less than this would jump about.
STEADY_S = 2.0


def time_left_text(elapsed_s: float, done: float, remaining: float) -> str:
    """`done` is the progress that took `elapsed_s`."""
    if elapsed_s < STEADY_S or done <= 0:
        return tr("Working…")
    left_s = elapsed_s * remaining / done
    if left_s < 55:
        return tr("About {seconds} s left", seconds=max(5, 5 * round(left_s / 5)))
    hours, minutes = divmod(round(left_s / 60), 60)
    if hours:
        return tr("About {hours} h {minutes} min left", hours=hours, minutes=minutes)
    return tr("About {minutes} min left", minutes=minutes)


class RunBar(QWidget):
    succeeded = pyqtSignal(Outcome)
    failed = pyqtSignal(str)
    busy_changed = pyqtSignal(bool)

    def __init__(self, button: QPushButton) -> None:
        super().__init__()
        self.button = button
        self.progress = QProgressBar()
        self.cancel_button = push_button(tr("Cancel"), self._cancel)
        self.time_left = paragraph(small=True)
        self.notice = Notice()
        self._job: Job | None = None
        self._first: tuple[float, float] | None = None

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(button)
        layout.addLayout(row(self.progress, self.cancel_button))
        layout.addWidget(self.time_left)
        layout.addWidget(self.notice)
        self._show_busy()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, algorithm_id: str, parameters: Values) -> None:
        self._job, self._first = Job(algorithm_id, parameters), None
        self._job.progressed.connect(self._advance)
        self._job.ended.connect(self._end)
        self.progress.setRange(0, 0)
        self.cancel_button.setEnabled(True)
        self.time_left.setText(tr("Working…"))
        self.notice.hide()
        self._show_busy()
        self._job.start()

    def fail(self, text: str) -> None:
        self.notice.say("error", error_text(text))
        self.failed.emit(text)

    def shut_down(self) -> None:
        if self._job:
            self._job.abandon()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self.cancel_button.setEnabled(False)
            self.time_left.setText(tr("Cancelling…"))

    def _advance(self, percent: float) -> None:
        # Timed from the first step, since opening files and loading a model happen only once.
        self._first = self._first or (time.monotonic(), percent)
        since, start = self._first
        self.progress.setRange(0, 100)
        self.progress.setValue(round(percent))
        if self.cancel_button.isEnabled():
            self.time_left.setText(
                time_left_text(time.monotonic() - since, percent - start, 100 - percent)
            )

    def _end(self, outcome: Outcome) -> None:
        self._job = None
        self._show_busy()
        if outcome.results:
            self.succeeded.emit(outcome)
        elif outcome.error:
            self.fail(outcome.error)
        else:
            self.notice.say("info", tr("Cancelled. Nothing was changed."))

    def _show_busy(self) -> None:
        self.button.setVisible(not self.busy)
        for widget in (self.progress, self.cancel_button, self.time_left):
            widget.setVisible(self.busy)
        self.busy_changed.emit(self.busy)
