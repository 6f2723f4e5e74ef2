"""One measurement inside the real QGIS desktop, which starts this with `--code`."""

import json
import os
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import processing
from qgis import utils
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer, QgsRectangle
from qgis.PyQt.QtCore import QEventLoop, QTimer


def _memory_mb(measure: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(measure)) / 1024


def _wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        loop = QEventLoop()
        QTimer.singleShot(5, loop.quit)
        loop.exec()


class Desktop:
    def __init__(self, case: dict[str, Any]) -> None:
        self._case, self._oil = case, len(case["images"]) == 1
        self._canvas = utils.iface.mapCanvas()
        # Drawing the imagery is no part of a search, for us or for the peer.
        self._canvas.setRenderFlag(False)
        self._names = ("INPUT",) if self._oil else ("BEFORE", "AFTER")
        self._runs = 0

    def measure(self) -> dict[str, Any]:
        """The first run pays for imports, so a second is timed where the case has one."""
        started = time.perf_counter()
        from ... import classFactory

        self._plugin = classFactory(utils.iface)
        self._plugin.initGui()
        facts: dict[str, Any] = {"load_s": time.perf_counter() - started}
        from .busy import Busy

        busy, work = Busy(), getattr(self, self._case["way"])()
        idle_mb = _memory_mb("VmRSS")
        Path("/proc/self/clear_refs").write_text("5")
        for _ in range(self._case["runs"]):
            started = time.perf_counter()
            facts["found"] = work()
            facts.setdefault("seconds", []).append(time.perf_counter() - started)
            facts["outside"] = 1 - busy.seconds_since(started) / facts["seconds"][-1]
            facts.setdefault("peak_mb", _memory_mb("VmHWM") - idle_mb)
        from ...core.runtime import load_network

        return facts | {"model_loads": load_network.cache_info().misses}

    def toolbox(self) -> Callable[[], int]:
        """Batch mode is this, row after row."""
        algorithm = "detectoilslicks" if self._oil else "detectbuildingchanges"
        given = dict(zip(self._names, self._case["images"], strict=True)) | self._case["more"]

        def run() -> int:
            self._runs += 1
            self._output = f"{self._case['folder']}/{self._runs}.gpkg"
            done = processing.runAndLoadResults(
                f"slickbrick:{algorithm}", given | {"OUTPUT": self._output}
            )
            return int(done["COUNT"])

        return run

    def report(self) -> Callable[[], int]:
        self.toolbox()()
        given = {"INPUT": self._output, "OUTPUT": f"{self._case['folder']}/report.pdf"}
        return lambda: int(processing.run("slickbrick:createreport", given)["COUNT"])

    def dock(self) -> Callable[[], int]:
        layers = self._layers()
        self._plugin.show_dock()
        dock: Any = self._plugin.dock
        tab = dock.oil if self._oil else dock.change
        for name, layer in zip(self._names, layers, strict=True):
            tab.images[name].choose(layer)
        if side_m := self._case["more"].get("view_m"):
            self._canvas.setFixedSize(600, 600)
            self._canvas.setDestinationCrs(layers[-1].crs())
            QgsApplication.processEvents()
            centre = layers[-1].extent().center()
            self._canvas.setExtent(QgsRectangle.fromCenterAndSize(centre, side_m, side_m))
            tab.area.choose("view")
        _wait_until(lambda: dock.status)

        def run() -> int:
            tab.run()
            _wait_until(lambda: not tab.bar.busy)
            return int(utils.iface.activeLayer().featureCount())

        return run

    def deepness(self) -> Callable[[], int]:
        from .peer import run_deepness

        (layer,), options = self._layers(), self._case["more"]
        checkout = options.pop("checkout")

        def run() -> int:
            earlier = set(QgsProject.instance().mapLayers())
            run_deepness(checkout, layer, self._canvas, **options)
            added = QgsProject.instance().mapLayers().items()
            return min(int(new.featureCount()) for key, new in added if key not in earlier)

        return run

    def _layers(self) -> list[QgsRasterLayer]:
        project = QgsProject.instance()
        project.setPresetHomePath(self._case["folder"])
        return [project.addMapLayer(QgsRasterLayer(p, Path(p).stem)) for p in self._case["images"]]


def main() -> None:
    case = json.loads(os.environ["SLICKBRICK_CASE"])
    try:
        facts = Desktop(case).measure()
    except Exception:  # noqa: BLE001 - QGIS would show it in a dialog, and wait
        facts = {"error": traceback.format_exc()}
    Path(case["folder"], "facts.json").write_text(json.dumps(facts))
    os._exit(0)
