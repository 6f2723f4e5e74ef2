"""What QGIS holds: the Processing provider, the toolbar button and the menu."""

from typing import TYPE_CHECKING

from qgis.core import QgsApplication
from qgis.gui import QgisInterface
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QLocale, Qt, QTranslator
from qgis.PyQt.QtWidgets import QAction

from .algorithms.base import ROOT, icon, missing_package_text
from .algorithms.provider import Provider
from .algorithms.runtime.location import activate
from .algorithms.text import tr

if TYPE_CHECKING:
    from .ui.dock import Dock

TITLE = "SlickBrick"


class Plugin:
    def __init__(self, iface: QgisInterface | None) -> None:
        self._iface: QgisInterface = iface
        self._provider: Provider | None = None
        self._action: QAction | None = None
        self.dock: Dock | None = None
        self._translator = QTranslator()
        language = QLocale(QgsApplication.locale()).name().partition("_")[0]
        if self._translator.load(str(ROOT / "i18n" / f"slickbrick_{language}.qm")):
            QCoreApplication.installTranslator(self._translator)

    def initProcessing(self) -> None:
        if self._provider is None:
            activate()
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()
        self._action = QAction(icon("slickbrick"), TITLE, self._iface.mainWindow())
        self._action.setObjectName("SlickBrickAction")
        self._action.setToolTip(tr("SlickBrick: find oil slicks and building changes"))
        self._action.triggered.connect(self._toggle_dock)
        self._iface.addToolBarIcon(self._action)
        self._iface.addPluginToRasterMenu(TITLE, self._action)

    def show_dock(self) -> None:
        if self.dock is None:
            try:
                from .ui.dock import Dock
            except ModuleNotFoundError as error:
                self._iface.messageBar().pushCritical(TITLE, missing_package_text(error))
                return
            self.dock = Dock(self._iface)
            # As a tab, because beside the toolbox it would get half the height.
            self._iface.addTabifiedDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.setUserVisible(True)

    def _toggle_dock(self) -> None:
        if self.dock and self.dock.isUserVisible():
            self.dock.setUserVisible(False)
        else:
            self.show_dock()

    def unload(self) -> None:
        if self.dock:
            self.dock.shut_down()
            self._iface.removeDockWidget(self.dock)
            self.dock.deleteLater()
        if self._action:
            self._iface.removeToolBarIcon(self._action)
            self._iface.removePluginRasterMenu(TITLE, self._action)
            sip.delete(self._action)
        if self._provider:
            QgsApplication.processingRegistry().removeProvider(self._provider)
        self.dock = self._action = self._provider = None
        QCoreApplication.removeTranslator(self._translator)
