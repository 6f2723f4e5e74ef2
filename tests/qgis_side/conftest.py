import gc

import pytest
from osgeo import gdal
from qgis.core import QgsApplication, QgsMapLayer, QgsProcessingContext, QgsProject, QgsSettings
from qgis.gui import QgsLayerTreeMapCanvasBridge, QgsMapCanvas, QgsMessageBar
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent
from qgis.PyQt.QtWidgets import QMainWindow

import slickbrick
from slickbrick.core.feedback import Feedback
from slickbrick.core.inputs import RasterInput
from slickbrick.core.oil import detect_oil
from slickbrick.core.settings import OilSettings
from slickbrick.demo.simulate import write_samples
from slickbrick.tests.qgis_side.support import idle, wait_until, write_runtime_wheel


class Desktop(QMainWindow):
    """The part of QgisInterface that the plugin uses, around a real canvas."""

    def __init__(self):
        super().__init__()
        self.canvas, self.bar, self.active = QgsMapCanvas(self), QgsMessageBar(self), None
        self.bridge = QgsLayerTreeMapCanvasBridge(
            QgsProject.instance().layerTreeRoot(), self.canvas, self
        )
        self.setCentralWidget(self.canvas)
        self.toolbar, self.menu = self.addToolBar("Plugins"), self.menuBar().addMenu("Raster")
        self.addToolBarIcon = self.toolbar.addAction
        self.removeToolBarIcon = self.toolbar.removeAction
        self.addTabifiedDockWidget = self.addDockWidget
        self.resize(900, 800)

    def mainWindow(self):
        return self

    def mapCanvas(self):
        return self.canvas

    def messageBar(self):
        return self.bar

    def setActiveLayer(self, layer):
        self.active = layer.id()

    def addPluginToRasterMenu(self, title, action):
        self.menu.addAction(action)

    def removePluginRasterMenu(self, title, action):
        self.menu.removeAction(action)


@pytest.fixture(scope="session", autouse=True)
def _nothing_outlives_qgis(qgis_app):
    """QGIS never frees the traceback of an algorithm that failed, nor the layers in its frames.

    Freed only when Python exits, after QGIS and GDAL have gone, they would crash it.
    """
    yield
    gc.collect()
    for kind in (QgsProcessingContext, QgsMapLayer):
        for held in gc.get_objects():
            if issubclass(type(held), kind) and not sip.isdeleted(held) and sip.ispyowned(held):
                sip.delete(held)


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples"))


@pytest.fixture(scope="session")
def scene(samples):
    """The sample around its vessel's trail, small enough to search many times."""
    path = samples.scene.with_name("trail_20240531T171512.tif")
    west, south, east, north = samples.slicks[0].buffer(4000).bounds
    gdal.Translate(str(path), str(samples.scene), projWin=(west, north, east, south)).Close()
    return str(path)


@pytest.fixture(scope="session")
def expected(scene):
    result = detect_oil(RasterInput(scene), OilSettings(), feedback=Feedback())
    assert result.detections
    return [detection.geometry for detection in result.detections]


@pytest.fixture(scope="session")
def runtime_wheel(tmp_path_factory):
    return write_runtime_wheel(tmp_path_factory.mktemp("wheels"))


@pytest.fixture(scope="session")
def desktop():
    window = Desktop()
    window.show()
    yield window
    window.close()


@pytest.fixture
def project(tmp_path):
    project = QgsProject.instance()
    project.setPresetHomePath(str(tmp_path))
    yield project
    project.clear()


@pytest.fixture
def plugin(qgis_processing, desktop, project, monkeypatch):
    # It would pass pytest-qgis's mock of the layer tree view to C++.
    monkeypatch.setattr("processing.gui.Postprocessing.iface", None)
    QgsSettings().remove("slickbrick")
    plugin = slickbrick.classFactory(desktop)
    plugin.initGui()
    yield plugin
    plugin.unload()
    idle()
    desktop.canvas.stopRendering()
    QgsApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def run(plugin):
    import processing

    def run(algorithm, feedback=None, **parameters):
        parameters.setdefault("OUTPUT", "memory:")
        return processing.run(f"slickbrick:{algorithm}", parameters, feedback=feedback)

    return run


@pytest.fixture
def dock(plugin):
    plugin.show_dock()
    wait_until(lambda: plugin.dock.status)
    return plugin.dock


@pytest.fixture(autouse=True)
def no_unhandled_errors(monkeypatch):
    """An exception in a slot would otherwise only be printed."""
    errors = []
    monkeypatch.setattr("sys.excepthook", lambda kind, error, trace: errors.append(error))
    yield
    if errors:
        raise errors[0]
