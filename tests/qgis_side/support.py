"""What the tests and the desktop journey share."""

import subprocess
import time
import zipfile
from datetime import UTC, datetime
from importlib.metadata import distribution

import shapely
from qgis.core import (
    QgsApplication,
    QgsFeature,
    QgsGeometry,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop, QTimer

OIL, CHANGE = "detectoilslicks", "detectbuildingchanges"


def pause(milliseconds=20):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        pause()


def finish(bar):
    """Wait for a run bar's job, and return what its notice says."""
    wait_until(lambda: not bar.busy)
    return bar.notice.label.text()


def idle():
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    pause()


def add_raster(source, name, provider="gdal"):
    return QgsProject.instance().addMapLayer(QgsRasterLayer(str(source), name, provider))


def opened(layer):
    return layer if isinstance(layer, QgsVectorLayer) else QgsVectorLayer(str(layer), "result")


def column(layer, field):
    return [feature[field] for feature in opened(layer).getFeatures()]


def outlines(layer):
    features = opened(layer).getFeatures()
    return [shapely.from_wkb(bytes(feature.geometry().asWkb())) for feature in features]


def iou(these, those):
    one, other = shapely.union_all(these), shapely.union_all(those)
    return (one & other).area / (one | other).area


def polygons(shapes, crs="EPSG:32632"):
    layer = QgsVectorLayer(f"MultiPolygon?crs={crs}&field=n:integer", "zones", "memory")
    for number, shape in enumerate(shapes):
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(shape.wkt))
        feature["n"] = number
        layer.dataProvider().addFeature(feature)
    return layer


def halves(path):
    west, south, east, north = shapely.from_wkt(QgsRasterLayer(path).extent().asWktPolygon()).bounds
    middle = (west + east) / 2
    return [shapely.box(west, south, middle, north), shapely.box(middle, south, east, north)]


def judge(source, verdict="accepted"):
    layer = opened(source)
    index = layer.fields().indexOf("review")
    assert layer.dataProvider().changeAttributeValues(
        {min(layer.allFeatureIds()): {index: verdict}}
    )
    return layer


def text_of(pdf):
    pages = subprocess.run(["pdftotext", "-layout", pdf, "-"], capture_output=True, check=True)
    return " ".join(pages.stdout.decode().split())


def write_detections(path, count, task="oil", **values):
    """A result of squares, 1 km apart, whose scores fall from 0.99 to 0.5."""
    from slickbrick.core.catalog import find_model
    from slickbrick.core.earth import reference
    from slickbrick.core.result import FIELDS, Detection, Result
    from slickbrick.core.vectors import write_table

    detections = []
    for index in range(count):
        x, y = 560_000 + 1000 * (index % 300), 4_740_000 + 1000 * (index // 300)
        known = {
            "id": index + 1,
            "score": round(0.99 - 0.49 * index / max(1, count - 1), 6),
            "area_m2": 160_000.0,
            "review": "pending",
            "change": "new",
            "acquired": datetime(2024, 5, 31, 23, 7, 12, tzinfo=UTC),
            **values,
        }
        square = shapely.MultiPolygon([shapely.box(x, y, x + 400, y + 400)])
        detections.append(Detection(square, {name: known.get(name) for name in FIELDS[task]}))
    crs, ground = reference("EPSG:32632").ExportToWkt(), shapely.MultiPolygon()
    card = find_model(None, task).card
    write_table(path, Result(card, detections, crs, ground, 0.0, 0, "CPU", {}).table)
    return QgsVectorLayer(str(path), path.stem)


def write_runtime_wheel(folder):
    """The environment's ONNX Runtime as a wheel again, so that no test downloads one."""
    installed = distribution("onnxruntime")
    tag = installed.read_text("WHEEL").partition("Tag: ")[2].split()[0]
    path = folder / f"onnxruntime-{installed.version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for file in installed.files:
            if file.parts[0].startswith("onnxruntime") and file.suffix != ".pyc":
                wheel.write(file.locate(), file.as_posix())
    return path
