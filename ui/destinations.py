"""Where the dock saves a result, and how the result reaches the map."""

import re
from itertools import count
from pathlib import Path

from qgis.core import QgsDataSourceUri, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QStandardPaths

from ..algorithms.base import Values
from ..algorithms.dressing import open_result
from ..algorithms.styles import searched_name, style_scores
from ..algorithms.text import tr

MAX_STEM = 80


def default_folder() -> Path:
    """Beside the project once it is saved. Never a temporary folder: verdicts must last."""
    if home := QgsProject.instance().homePath():
        return Path(home)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents, "SlickBrick")


def safe_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name).strip("_")[:MAX_STEM] or "image"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (stem + (f"_{number}" if number > 1 else "") + suffix for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def geopackage_table(path: Path, table: str) -> str:
    """A table as Processing's "Save to GeoPackage" names it."""
    uri = QgsDataSourceUri()
    uri.setDatabase(str(path))
    uri.setDataSource("", table, "geom")
    return f"ogr:{uri.uri()}"


def add_results(results: Values) -> QgsVectorLayer:
    """Put a run's layers on top of the map, in place of any that it replaced."""
    project = QgsProject.instance()
    detections = open_result(results["OUTPUT"], "")
    detections.setName(detections.metadata().title())
    layers = [detections, open_result(results["SEARCHED"], searched_name())]
    if results.get("SCORES"):
        layers.append(QgsRasterLayer(results["SCORES"], tr("Scores")))
        style_scores(layers[-1])

    sources = {layer.source() for layer in layers}
    project.removeMapLayers(
        [key for key, layer in project.mapLayers().items() if layer.source() in sources]
    )
    for layer in reversed(layers):
        project.addMapLayer(layer, addToLegend=False)
        project.layerTreeRoot().insertLayer(0, layer).setExpanded(layer is detections)
    return detections
