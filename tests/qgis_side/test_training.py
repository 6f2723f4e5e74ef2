"""Training and assessing from the toolbox."""

import subprocess
import sys
from pathlib import Path

import pytest
import shapely
from qgis.core import QgsProcessingException, QgsProcessingFeedback

from slickbrick.algorithms import own_models
from slickbrick.algorithms.runtime import training
from slickbrick.tests.qgis_side.support import OIL, column, opened, polygons, wait_until


@pytest.fixture(autouse=True)
def profile(tmp_path, monkeypatch):
    profile = tmp_path / "Geração 기름" / "my data"
    monkeypatch.setattr(own_models.QgsApplication, "qgisSettingsDirPath", lambda: str(profile))
    return profile


def test_a_reviewed_result_trains_a_model_that_the_picker_offers(run, dock, samples, tmp_path):
    scene = str(samples.scene)
    reviewed = opened(run(OIL, INPUT=scene, OUTPUT=str(tmp_path / "found.gpkg"))["OUTPUT"])
    index = reviewed.fields().indexOf("review")
    verdicts = {key: {index: "accepted"} for key in reviewed.allFeatureIds()}
    assert reviewed.dataProvider().changeAttributeValues(verdicts)

    report = tmp_path / "report.html"
    asked = {
        "INPUT": [scene],
        "LABELS": reviewed,
        "NAME": "Elba",
        "STEPS": 2,
        "REPORT": str(report),
    }
    results = run("trainoilmodel", OUTPUT=None, **asked)

    assert Path(results["OUTPUT"]) == own_models.folder() / "elba.onnx"
    assert results["PARENT_F1"] > 0.9
    assert "<polyline" in report.read_text()
    picker = dock.oil.model
    wait_until(lambda: picker.combo.findText("Elba") >= 0)
    picker.combo.setCurrentText("Elba")
    assert "The parent’s F1" in picker.terms.text()
    assert set(column(run(OIL, INPUT=scene, MODEL="elba")["OUTPUT"], "model")) == {"elba"}
    assert own_models.unused_path("Elba").name == "elba-2.onnx"


def test_cancelling_stops_the_training_and_writes_no_model(run, samples, tmp_path):
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 8 and feedback.cancel())
    pair = {"BEFORE": str(samples.before), "AFTER": str(samples.after)}
    labels = polygons([shape for _, shape in samples.changes], "EPSG:32614")
    output = tmp_path / "city.onnx"
    run("trainchangemodel", feedback, **pair, LABELS=labels, MINUTES=30, OUTPUT=str(output))
    assert feedback.isCanceled()
    assert list(tmp_path.glob("*city.onnx*")) == []


def test_a_python_without_torch_is_named_with_the_way_out(run, samples, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = str(tmp_path / "bare/bin/python")
    with pytest.raises(QgsProcessingException, match=r"needs torch.*Set up training"):
        run(
            "trainoilmodel",
            INPUT=[str(samples.scene)],
            LABELS=polygons(samples.slicks),
            PYTHON=python,
            OUTPUT=None,
        )


def test_setting_up_training_installs_apart_from_qgis(run, tmp_path, monkeypatch):
    from slickbrick.tests.qgis_side.test_runtime import write_wheel

    write_wheel(tmp_path, "torch", {"torch/__init__.py": "__version__ = '9.9'", "timm.py": ""})
    monkeypatch.setattr(training, "REQUIREMENTS", ("torch",))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert run("setuptraining") == {"VERSION": "9.9"}
    folder = training.training_python("").environment["PYTHONPATH"]
    assert Path(folder, "torch").is_dir()
    assert folder not in sys.path


def test_accuracy_is_assessed_into_a_styled_layer(run, tmp_path):
    def squares(*wests):
        return polygons([shapely.box(x, 4.7e6, x + 100, 4.7e6 + 100) for x in wests])

    results = run(
        "assessaccuracy",
        INPUT=squares(5e5, 5e5 + 200),
        REFERENCE=squares(5e5, 5e5 + 400, 5e5 + 600),
        AREA=polygons([shapely.box(5e5, 4.7e6, 5e5 + 550, 4.7e6 + 200)]),
        REPORT=str(tmp_path / "report.html"),
    )
    rates = results["F1"], results["OBJECT_RECALL"], results["FALSE_POSITIVE_RATE"]
    assert rates == pytest.approx((0.5, 0.5, 1 / 9), abs=1e-4)
    assert column(results["OUTPUT"], "outcome") == ["hit", "false alarm", "miss"]
    assert results["OUTPUT"].renderer().type() == "categorizedSymbol"
    assert "Kappa" in (tmp_path / "report.html").read_text()
