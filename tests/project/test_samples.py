import os
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime

import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsProject

from slickbrick.core.change import detect_changes
from slickbrick.core.feedback import Feedback
from slickbrick.core.inputs import RasterInput
from slickbrick.core.oil import detect_oil
from slickbrick.core.settings import ChangeSettings, OilSettings
from slickbrick.demo.simulate import write_samples


def iou(first, second):
    return (first & second).area / (first | second).area


def test_samples_say_that_they_are_simulated(simulated):
    for path in (simulated.scene, simulated.before, simulated.after):
        assert "simulated" in path.name.lower()
        assert "Simulated" in gdal.Open(str(path)).GetMetadataItem("TIFFTAG_IMAGEDESCRIPTION")


def test_samples_are_the_same_each_time(simulated, tmp_path):
    again = write_samples(tmp_path)
    for name in ("scene", "before", "after"):
        assert getattr(again, name).read_bytes() == getattr(simulated, name).read_bytes()


def test_the_oil_model_finds_the_slicks_and_not_the_calm_or_the_land(simulated):
    result = detect_oil(RasterInput(str(simulated.scene)), OilSettings(), feedback=Feedback())
    found = [detection.geometry for detection in result.detections]
    for slick in simulated.slicks:
        assert max(iou(slick, outline) for outline in found) > 0.6
    assert iou(shapely.union_all(found), shapely.union_all(simulated.slicks)) > 0.6
    taken = datetime(2024, 5, 31, 17, 15, 12, tzinfo=UTC)
    assert {detection.values["acquired"] for detection in result.detections} == {taken}


def test_the_building_model_finds_most_changes_and_little_else(simulated):
    pair = RasterInput(str(simulated.before)), RasterInput(str(simulated.after))
    found = detect_changes(*pair, ChangeSettings(), feedback=Feedback()).detections
    truth = Counter(kind for kind, _ in simulated.changes)
    right = Counter(
        kind
        for kind, building in simulated.changes
        if any(d.values["change"] == kind and iou(d.geometry, building) > 0.5 for d in found)
    )
    assert right["new"] >= 0.75 * truth["new"]
    assert right["demolished"] >= 0.75 * truth["demolished"]
    changed = shapely.union_all([building for _, building in simulated.changes])
    assert sum(not detection.geometry.intersects(changed) for detection in found) <= 2


def demonstrate(folder, *arguments):
    headless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "slickbrick.demo", "--output", folder, *arguments]
    return subprocess.run(command, env=headless, capture_output=True, text=True, check=False)


def test_without_a_display_the_demonstration_leaves_a_project_and_a_picture(tmp_path):
    done = demonstrate(tmp_path)
    assert done.returncode == 0, done.stderr
    written = dict(line.split(": ", 1) for line in done.stdout.splitlines()[-2:])

    project = QgsProject()
    assert project.read(written["QGIS project"])
    assert [layer.isValid() for layer in project.mapLayers().values()] == [True] * 5
    red, _, blue = gdal.Open(written["Picture"]).ReadAsArray()[:3, :, :800].astype(int)
    assert (red - blue > 100).sum() > 500, "no coloured outlines over the grey scene"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--scene", "absent.tif"], "absent.tif"), (["--before", "a.tif"], "both BEFORE and AFTER")],
)
def test_the_demonstration_refuses_bad_input_and_writes_nothing(tmp_path, arguments, complaint):
    done = demonstrate(tmp_path, *arguments)
    assert done.returncode != 0
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
