"""The buttons that turn a reviewed layer into a report or into drift model input."""

from functools import partial
from pathlib import Path

from qgis.core import QgsFeatureRequest, QgsVectorLayer
from qgis.PyQt.QtCore import Qt, QUrl, pyqtSignal
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QFileDialog, QInputDialog, QProgressDialog, QVBoxLayout, QWidget

from ...algorithms.base import Values
from ...algorithms.drift import ExportForDrift, zip_filter
from ...algorithms.report import CreateReport, pdf_filter
from ...algorithms.sources import file_of
from ...algorithms.text import tr
from ..destinations import default_folder, safe_stem
from ..job import Job, Outcome, error_text
from ..widgets import Notice, push_button, row, theme_icon


class Handover(QWidget):
    failed = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self._layer: QgsVectorLayer = None
        self._job: Job | None = None
        self.report_button = push_button(
            tr("PDF report…"), self._report, theme_icon("mActionSaveAsPDF")
        )
        self.drift_button = push_button(
            tr("Drift export…"), self._drift, theme_icon("mActionSharingExport")
        )
        self.drift_button.setToolTip(tr("A zipped shapefile for GNOME and OpenDrift"))
        self.notice = Notice()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(self.report_button, self.drift_button))
        layout.addWidget(self.notice)

    def set_layer(self, layer: QgsVectorLayer | None) -> None:
        self._layer = layer
        self.drift_button.setVisible(layer is not None and "acquired" in layer.fields().names())
        self.notice.hide()

    def shut_down(self) -> None:
        if self._job:
            self._job.abandon()

    def _report(self) -> None:
        if path := self._ask_path(tr("Save the report"), pdf_filter(), ".pdf"):
            self._run(CreateReport.ID, {"OUTPUT": str(path)}, tr("Open"), path)

    def _drift(self) -> None:
        acquired = ""
        undated = QgsFeatureRequest().setFilterExpression('"acquired" IS NULL').setLimit(1)
        if any(True for _ in self._layer.getFeatures(undated)):
            acquired, agreed = QInputDialog.getText(
                self,
                tr("Acquisition time"),
                tr("When was the scene taken? Give UTC, such as 2024-05-31T17:30."),
            )
            if not agreed:
                return
        if path := self._ask_path(tr("Save for drift models"), zip_filter(), ".zip"):
            parameters = {"OUTPUT": str(path), "ACQUIRED": acquired}
            self._run(ExportForDrift.ID, parameters, tr("Open the folder"), path.parent)

    def _ask_path(self, title: str, file_filter: str, suffix: str) -> Path | None:
        source = file_of(self._layer)
        if self._layer.providerType() != "ogr":
            source = default_folder() / safe_stem(self._layer.name())
        dialog = QFileDialog(self, title, str(source.with_suffix(suffix)), file_filter)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.deleteLater()
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None

    def _run(self, algorithm_id: str, parameters: Values, button: str, target: Path) -> None:
        # Modal, since a layout is drawn on the main thread. It keeps QGIS painting meanwhile.
        progress = QProgressDialog(tr("Working…"), tr("Cancel"), 0, 101, self)
        progress.setWindowTitle("SlickBrick")
        progress.setWindowModality(Qt.WindowModality.ApplicationModal)
        progress.show()
        self._job = job = Job(algorithm_id, {"INPUT": self._layer, **parameters})
        job.progressed.connect(lambda percent: progress.setValue(round(percent)))
        progress.canceled.connect(job.cancel)
        job.ended.connect(partial(self._end, progress, button, target))
        job.start()

    def _end(self, progress: QProgressDialog, button: str, target: Path, outcome: Outcome) -> None:
        self._job = None
        progress.hide()
        progress.deleteLater()
        if outcome.results:
            saved = tr("Saved as {file}.", file=Path(outcome.results["OUTPUT"]).name)
            self.notice.say(
                "warning" if outcome.warnings else "success",
                "\n".join([saved, *outcome.warnings]),
                button,
                partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(target))),
            )
        elif outcome.error:
            self.notice.say("error", error_text(outcome.error))
            self.failed.emit(outcome.error)
