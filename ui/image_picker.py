"""Chooses a raster layer, or adds one from a file."""

from pathlib import Path

from qgis.core import Qgis, QgsProject, QgsRasterLayer, QgsSettings
from qgis.gui import QgsMapLayerComboBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QFileDialog, QWidget

from ..algorithms.parameters import RasterParameter
from ..algorithms.rasters import open_image
from ..algorithms.styles import reveal_scene
from ..algorithms.text import render, tr
from ..core.errors import SlickBrickError
from .widgets import narrow, row, theme_icon, tool_button

FOLDER_KEY = "slickbrick/imageFolder"


class ImagePicker(QWidget):
    changed = pyqtSignal()
    refused = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self._chosen_id = ""
        self.combo = narrow(QgsMapLayerComboBox())
        self.combo.setFilters(Qgis.LayerFilter.RasterLayer)
        self.combo.setAllowEmptyLayer(True, tr("Choose a layer or a file"))
        self.combo.setLayer(None)
        self.combo.layerChanged.connect(self.changed)
        self.combo.activated.connect(self._keep)
        self.setFocusProxy(self.combo)
        self.browse_button = tool_button(
            theme_icon("mActionFileOpen"), tr("Open a file"), self._browse
        )
        self.setLayout(row(self.combo, self.browse_button))

    def layer(self) -> QgsRasterLayer | None:
        return self.combo.currentLayer()

    def choose(self, layer: QgsRasterLayer | None) -> None:
        self.combo.setLayer(layer)
        self._keep()

    def suggest(self, layer: QgsRasterLayer | None) -> None:
        """A guess never overrules the user."""
        if QgsProject.instance().mapLayer(self._chosen_id) is None:
            self.combo.setLayer(layer)

    def open_file(self, path: str) -> None:
        try:
            layer = open_image(path)
        except SlickBrickError as error:
            self.refused.emit(render(error.message))
            return
        reveal_scene(layer)
        self.choose(QgsProject.instance().addMapLayer(layer))

    def _keep(self) -> None:
        layer = self.layer()
        self._chosen_id = layer.id() if layer else ""

    def _browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self,
            tr("Open a file"),
            QgsSettings().value(FOLDER_KEY, ""),
            RasterParameter("").createFileFilter(),
        )
        if path:
            QgsSettings().setValue(FOLDER_KEY, str(Path(path).parent))
            self.open_file(path)
