"""The dock: a tab for each detector, one for review, and the state of the runtime."""

import shutil
from functools import partial
from pathlib import Path

from qgis.core import QgsApplication, QgsProject, QgsTask
from qgis.gui import QgisInterface, QgsDockWidget
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QApplication,
    QFrame,
    QMenu,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..algorithms.base import ROOT
from ..algorithms.runtime.status import Status, diagnostics, probe
from ..algorithms.text import tr
from ..algorithms.warm_up import warm_up
from .detect_tab import ChangeTab, OilTab
from .review.tab import ReviewTab
from .setup_dialog import SetupDialog, status_text
from .widgets import Notice, paragraph, push_button, row, theme_icon


class _Probe(QgsTask):
    probed = pyqtSignal(Status)

    def __init__(self) -> None:
        super().__init__("SlickBrick", QgsTask.Flag.Hidden | QgsTask.Flag.CancelWithoutPrompt)

    def run(self) -> bool:
        status = probe()
        if status.ready:
            warm_up()
        self.probed.emit(status)
        return True


class Dock(QgsDockWidget):
    def __init__(self, iface: QgisInterface) -> None:
        super().__init__("SlickBrick", iface.mainWindow())
        self.setObjectName("SlickBrickDock")
        self._iface = iface
        self._last_error = ""
        self._probe: _Probe | None = None
        self.status: Status | None = None
        self.oil, self.change, self.review = OilTab(iface), ChangeTab(iface), ReviewTab(iface)
        self.setup = SetupDialog(self)
        self.setup.installed.connect(self.check_runtime)
        self.setup.bar.failed.connect(self._note_error)
        copy = push_button(tr("Copy diagnostics"), self.copy_diagnostics)
        self.setup.buttons.addButton(copy, self.setup.buttons.ButtonRole.ResetRole)
        self.review.handover.failed.connect(self._note_error)
        for tab in (self.oil, self.change):
            tab.bar.failed.connect(self._note_error)
            tab.result_added.connect(self.review.layers.setLayer)
            tab.review_asked.connect(self._start_review)

        self.banner = Notice()
        self.tabs = QTabWidget()
        self.tabs.addTab(_scrolling(self.oil), tr("Oil slicks"))
        self.tabs.addTab(_scrolling(self.change), tr("Building changes"))
        self.tabs.addTab(_scrolling(self.review), tr("Review"))
        self.footer = paragraph(small=True)
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(2, 4, 2, 2)
        layout.addWidget(self.banner)
        layout.addWidget(self.tabs)
        layout.addLayout(row(self.footer, self._menu_button()))
        self.setWidget(body)

        # Once the layer tree has settled, however many layers came or went.
        self._guess_soon = QTimer(self, singleShot=True, timeout=self._guess)
        QgsProject.instance().layerTreeRoot().layerOrderChanged.connect(self._guess_soon.start)
        self._guess()
        if self.oil.images["INPUT"].layer() is None and self.change.images["AFTER"].layer():
            self.tabs.setCurrentIndex(1)
        self.check_runtime()

    def check_runtime(self) -> None:
        self._show_status(None)
        self._probe = _Probe()
        self._probe.probed.connect(self._show_status)
        QgsApplication.taskManager().addTask(self._probe)

    def copy_diagnostics(self) -> None:
        report = diagnostics(self.status or Status(installed=False), self._last_error)
        QApplication.clipboard().setText(report)
        self._iface.messageBar().pushSuccess("SlickBrick", tr("Diagnostics copied."))

    def add_example_models(self) -> None:
        """Copies, which the user is free to edit, and which a second call leaves alone."""
        folder = Path(QgsApplication.qgisSettingsDirPath(), "processing", "models")
        folder.mkdir(parents=True, exist_ok=True)
        for example in (ROOT / "algorithms" / "examples").glob("*.model3"):
            if not (folder / example.name).exists():
                shutil.copyfile(example, folder / example.name)
        if models := QgsApplication.processingRegistry().providerById("model"):
            models.refreshAlgorithms()
        self._iface.messageBar().pushSuccess(
            "SlickBrick", tr("The examples are in the Processing toolbox, under Models.")
        )

    def shut_down(self) -> None:
        QgsProject.instance().layerTreeRoot().layerOrderChanged.disconnect(self._guess_soon.start)
        self._guess_soon.stop()
        for part in (self.oil, self.change, self.review, self.setup.bar):
            part.shut_down()
        if self._probe is not None and not sip.isdeleted(self._probe):
            self._probe.waitForFinished(0)

    def _menu_button(self) -> QToolButton:
        menu = QMenu(self)
        for name in ("trainoilmodel", "trainchangemodel", "assessaccuracy"):
            algorithm = QgsApplication.processingRegistry().algorithmById(f"slickbrick:{name}")
            menu.addAction(f"{algorithm.displayName()}…", partial(_open_dialog, algorithm.id()))
        menu.addSeparator()
        menu.addAction(tr("Set up ONNX Runtime…"), self.setup.show)
        menu.addAction(tr("Add the example models to the toolbox"), self.add_example_models)
        menu.addAction(tr("Copy diagnostics"), self.copy_diagnostics)
        button = QToolButton()
        button.setIcon(theme_icon("mActionOptions"))
        button.setToolTip(tr("Train, assess and set up"))
        button.setAutoRaise(True)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setMenu(menu)
        return button

    def _guess(self) -> None:
        self.oil.preselect()
        self.change.preselect()

    def _start_review(self, layer_id: str) -> None:
        self.review.layers.setLayer(QgsProject.instance().mapLayer(layer_id))
        self.tabs.setCurrentIndex(2)
        self.review.begin()

    def _note_error(self, text: str) -> None:
        self._last_error = text

    def _show_status(self, status: Status | None) -> None:
        self.status = status
        self.footer.setText(status_text(status))
        self.setup.show_status(status)
        usable = status is None or status.ready
        for tab in (self.oil, self.change):
            tab.bar.button.setEnabled(usable)
        if status is None or usable:
            self.banner.hide()
        elif status.installed:
            text = tr("ONNX Runtime is installed but does not work: {cause}", cause=status.problem)
            self.banner.say("error", text, tr("Repair…"), self.setup.show)
        else:
            text = tr("One step before the first run: install ONNX Runtime, which runs the models.")
            self.banner.say("info", text, tr("Install…"), self.setup.show)


def _open_dialog(algorithm_id: str) -> None:
    import processing

    processing.execAlgorithmDialog(algorithm_id)


def _scrolling(page: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setWidget(page)
    return area
