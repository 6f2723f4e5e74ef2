"""Installs or repairs ONNX Runtime."""

from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGroupBox,
    QLayout,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from ..algorithms.install import InstallRuntime, wheel_filter
from ..algorithms.runtime.builds import best_build, offered_builds
from ..algorithms.runtime.status import Status
from ..algorithms.text import tr
from .job import Outcome
from .run_bar import RunBar
from .widgets import paragraph, push_button

WHEEL = "wheel"


def status_text(status: Status | None) -> str:
    if status is None:
        return tr("Checking the device…")
    if status.ready:
        return tr("{device} · ONNX Runtime {version}", device=status.device, version=status.version)
    return tr("ONNX Runtime does not work") if status.installed else tr("No ONNX Runtime")


class SetupDialog(QDialog):
    installed = pyqtSignal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set up SlickBrick"))
        self._awaiting_status = False
        labels = {
            "cpu": tr("CPU: works everywhere (about 20 MB)"),
            "cuda": tr("CUDA: NVIDIA graphics cards (about 2 GB)"),
            "directml": tr("DirectML: any recent graphics card (about 25 MB)"),
        }
        best = best_build()
        labels[best] = tr("{build}, recommended", build=labels[best])
        self.choices = {build: QRadioButton(labels[build]) for build in offered_builds()}
        self.choices[WHEEL] = QRadioButton(tr("From a wheel file, for a computer that is offline"))
        self.wheel = QgsFileWidget()
        self.wheel.setFilter(wheel_filter())
        self.wheel.setEnabled(False)
        self.choices[WHEEL].toggled.connect(self.wheel.setEnabled)
        self._now = paragraph()
        self.bar = RunBar(push_button(tr("Install"), self._install))
        self.bar.button.setDefault(True)
        self.bar.succeeded.connect(self._installed)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)

        group = QGroupBox(tr("Build"))
        self.bar.busy_changed.connect(group.setDisabled)
        builds = QVBoxLayout(group)
        for widget in (*self.choices.values(), self.wheel):
            builds.addWidget(widget)
        self.choices[best].setChecked(True)
        intro = paragraph(
            tr(
                "SlickBrick runs its models with ONNX Runtime. This downloads it from PyPI into "
                "your QGIS profile, and leaves QGIS’s own packages as they are. "
                "You can keep working meanwhile."
            )
        )
        intro.setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        layout.setSpacing(10)
        for widget in (intro, self._now, group, self.bar, self.buttons):
            layout.addWidget(widget)

    def show_status(self, status: Status | None) -> None:
        self._now.setText(tr("Now: {status}", status=status_text(status)))
        if status and self._awaiting_status:
            self._awaiting_status = False
            if status.ready:
                ready = tr("Ready. Models run on {device}.", device=status.device)
                self.bar.notice.say("success", ready)
            else:
                self.bar.fail(status.problem)

    def _install(self) -> None:
        choice = next(name for name, button in self.choices.items() if button.isChecked())
        if choice != WHEEL:
            self.bar.start(InstallRuntime.ID, {"BUILD": choice})
        elif self.wheel.filePath():
            self.bar.start(InstallRuntime.ID, {"WHEEL": self.wheel.filePath()})
        else:
            self.bar.notice.say("warning", tr("Choose the wheel file first."))

    def _installed(self, outcome: Outcome) -> None:
        if outcome.results["RESTART"]:
            self.bar.notice.say("success", "\n".join(outcome.warnings))
        else:
            self._awaiting_status = True
            self.installed.emit()
