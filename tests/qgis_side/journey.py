"""An analyst's first day, played inside the QGIS desktop: `qgis --code journey.py`.

JOURNEY names a folder that holds the zip, a wheel and the samples. A picture of each step and
the outcome are left there.
"""

import json
import os
import runpy
import subprocess
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace

from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QAction, QApplication, QDockWidget, QLineEdit, QMessageBox, QToolBar
from qgis.utils import iface, plugins

PLAN = json.loads(os.environ["JOURNEY"])
FOLDER = Path(PLAN["folder"])
support = SimpleNamespace(**runpy.run_path(PLAN["support"]))
window, canvas, project = iface.mainWindow(), iface.mapCanvas(), QgsProject.instance()


def picture(name, widget=window):
    support.pause(150)
    support.wait_until(lambda: not canvas.isDrawing())
    iface.messageBar().clearWidgets()
    support.pause(150)
    widget.grab().save(str(FOLDER / f"{name}.png"))


def click(button):
    assert button.isVisible()
    assert button.isEnabled()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def keys(*names):
    """Through the X server, so that they meet QGIS's own shortcuts as a user's would."""
    window.activateWindow()
    support.wait_until(window.isActiveWindow)
    subprocess.run(["xdotool", "key", *names], check=True)
    support.pause(300)


def save_as(button, name):
    def answer():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(FOLDER / name))
        dialog.accept()

    QTimer.singleShot(0, answer)
    click(button)
    support.wait_until((FOLDER / name).exists)
    support.wait_until(lambda: QApplication.activeModalWidget() is None)


def install_and_open():
    import pyplugin_installer

    pyplugin_installer.instance().installFromZipFile(PLAN["zip"])
    assert Path(sys.modules["slickbrick"].__file__).is_relative_to(FOLDER)
    window.setGeometry(0, 0, 1280, 800)
    for panel in window.findChildren(QDockWidget):
        panel.setVisible(panel.objectName() == "Layers")
    shown = ("mFileToolBar", "mMapNavToolBar", "mPluginToolBar")
    for toolbar in window.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
        toolbar.setVisible(toolbar.objectName() in shown)
    support.pause()
    window.findChild(QAction, "SlickBrickAction").trigger()
    dock = plugins["slickbrick"].dock
    widths = [230, 320]
    window.resizeDocks(
        [window.findChild(QDockWidget, "Layers"), dock], widths, Qt.Orientation.Horizontal
    )
    support.wait_until(lambda: dock.status)
    return dock


def set_up_runtime(dock):
    assert not dock.status.installed
    picture("first-run")
    click(dock.banner.button)
    picture("setup", dock.setup)
    dock.setup.choices["wheel"].click()
    dock.setup.wheel.setFilePath(PLAN["wheel"])
    click(dock.setup.bar.button)
    support.finish(dock.setup.bar)
    support.wait_until(lambda: dock.status and dock.status.ready)
    picture("setup-done", dock.setup)
    dock.setup.close()


def detect(tab, name):
    picture(f"{name}-ready")
    click(tab.bar.button)
    support.wait_until(lambda: tab.bar.progress.value() > 20 or not tab.bar.busy)
    window.grab().save(str(FOLDER / f"{name}-running.png"))
    said = support.finish(tab.bar)
    assert tab.bar.notice.tone in ("success", "warning"), said
    picture(f"{name}-found")
    click(tab.bar.notice.button)
    return iface.activeLayer()


def slicks(dock):
    layer = detect(dock.oil, "oil")
    keys("n", *"sharp", "Return", "a", "r", "ctrl+z")
    assert support.column(layer, "review")[:2] == ["accepted", "pending"][: layer.featureCount()]
    assert support.column(layer, "note")[0] == "sharp"
    keys("Up")
    save_as(dock.review.handover.report_button, "slicks.pdf")
    save_as(dock.review.handover.drift_button, "slicks.zip")
    picture("oil-review")


def buildings(dock):
    dock.tabs.setCurrentIndex(1)
    for path in (PLAN["before"], PLAN["after"]):
        iface.addRasterLayer(path, Path(path).stem)
    project.setCrs(iface.activeLayer().crs())
    iface.zoomToActiveLayer()
    detect(dock.change, "change")
    keys("a", "a", "r", "f")
    compare = dock.review.judge.compare
    assert compare.curtain.divide == 1
    compare.swipe.setValue(50)
    support.wait_until(lambda: len(compare.curtain.pictures) == 2)
    picture("change-review")
    save_as(dock.review.handover.report_button, "changes.pdf")


def first_day():
    iface.newProject()
    project.write(str(FOLDER / "day.qgz"))
    iface.addRasterLayer(PLAN["scene"], Path(PLAN["scene"]).stem)
    dock = install_and_open()
    iface.zoomToActiveLayer()
    set_up_runtime(dock)
    slicks(dock)
    buildings(dock)
    dock.add_example_models()
    project.write()
    models = QgsApplication.processingRegistry().providerById("model").algorithms()
    return {"examples": [model.canExecute()[0] for model in models]}


def next_day():
    """After a restart and an upgrade. It ends by quitting in the middle of a run."""
    plugins["slickbrick"].show_dock()
    project.read(str(FOLDER / "day.qgz"))
    dock = install_and_open()
    dock.tabs.setCurrentIndex(2)
    verdicts = {}
    for index in range(dock.review.layers.count()):
        dock.review.layers.setCurrentIndex(index)
        verdicts[Path(dock.review.queue.layer.source().partition("|")[0]).stem] = (
            dock.review.queue.tally()
        )
    picture("reopened")
    dock.tabs.setCurrentIndex(0)
    click(dock.oil.bar.button)
    return {
        "verdicts": verdicts,
        "device": dock.status.device,
        "runtime": sys.modules["onnxruntime"].__file__,
        "tab": dock.tabs.tabText(2),
    }


def agree_to_stop_tasks():
    if isinstance(question := QApplication.activeModalWidget(), QMessageBox):
        question.button(QMessageBox.StandardButton.Yes).click()


def play():
    errors = []
    sys.excepthook = lambda *error: errors.append("".join(traceback.format_exception(*error)))
    try:
        outcome = globals()[PLAN["day"]]()
    except Exception:  # noqa: BLE001
        outcome = {}
        errors.append(traceback.format_exc())
        window.grab().save(str(FOLDER / "failure.png"))
    (FOLDER / f"{PLAN['day']}.json").write_text(json.dumps({**outcome, "errors": errors}))
    QTimer(window, interval=50, timeout=agree_to_stop_tasks).start()
    QTimer(window, interval=100, timeout=leave).start()
    leave()


def leave():
    project.setDirty(False)
    iface.actionExit().trigger()


QTimer.singleShot(0, play)
