"""200 runs from the dock in one QGIS, with cancels and reloads. Prints what the process holds."""

import gc
import importlib
import json
import os
import sys

import psutil
from qgis.core import QgsApplication, QgsProject, QgsSettings
from qgis.PyQt.QtCore import QEvent

folder, scene, before, after, oil_model, change_model = sys.argv[1:]
application = QgsApplication([], True, folder)
application.initQgis()
QgsSettings().remove("slickbrick")

from slickbrick.tests.qgis_side.conftest import Desktop  # noqa: E402
from slickbrick.tests.qgis_side.support import add_raster, finish, idle, wait_until  # noqa: E402


def twenty_runs(desktop):
    """In a fresh import of the plugin, as QGIS reloads one."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "slickbrick"]:
        del sys.modules[name]
    plugin = importlib.import_module("slickbrick").classFactory(desktop)
    plugin.initGui()
    plugin.show_dock()
    dock, project, found = plugin.dock, QgsProject.instance(), 0
    wait_until(lambda: dock.status)
    for run in range(20):
        project.setPresetHomePath(folder)
        tab, images, model = (
            (dock.oil, [scene], oil_model)
            if run % 2
            else (dock.change, [before, after], change_model)
        )
        for picker, image in zip(tab.images.values(), images, strict=True):
            picker.choose(add_raster(image, "image"))
        tab.model.choose(model)
        tab.run()
        if run % 5 == 0:
            tab.bar.cancel_button.click()
        found += "1 found" in finish(tab.bar)
        desktop.canvas.stopRendering()
        project.clear()
    plugin.unload()
    idle()
    QgsApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return found


window, process, rounds = Desktop(), psutil.Process(), []
window.canvas.setRenderFlag(False)
for _ in range(10):
    found = twenty_runs(window)
    gc.collect()
    held = process.memory_info().rss / 1e6, process.num_threads(), process.num_fds()
    rounds.append((found, *held))
print(json.dumps(rounds), flush=True)  # noqa: T201
os._exit(0)
