"""Short trainings of each kind on the user's own data, through the command."""

import json
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import onnx
import pytest
import timm
import torch

from slickbrick.cli import main
from slickbrick.core.catalog import find_model, open_model
from slickbrick.core.child import Python
from slickbrick.core.feedback import Feedback
from slickbrick.core.gdal_scope import gdal_scope
from slickbrick.core.inputs import RasterInput
from slickbrick.core.oil import detect_oil
from slickbrick.core.settings import OilSettings
from slickbrick.core.teaching import trainer
from slickbrick.core.teaching.course import EVENT
from slickbrick.models.networks.layers import LIGHT_ENCODER
from slickbrick.tests.core.layers import write_polygons
from slickbrick.tests.core.rasters import Log, box, ground, in_utm, iou, oiled, write

ROOFS = [np.s_[row : row + 24, col : col + 30] for row in (30, 130, 230) for col in (40, 180, 320)]
SPAWNING = """
import multiprocessing, sys
multiprocessing.set_start_method("spawn")
sys.meta_path[:] = [finder for finder in sys.meta_path if "__editable__" not in finder.__module__]
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Geração 기름" / "my data").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with gdal_scope():
        yield


def test_a_model_from_clean_sea_alone_finds_a_slick_in_that_sea(tmp_path, monkeypatch):
    # As on Windows and macOS, in a Python that does not have SlickBrick on its path.
    (tmp_path / "sitecustomize.py").write_text(SPAWNING)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    write("clean.tif", oiled(shape=(400, 600), looks=12))
    area = write_polygons("clean.json", [box(*np.s_[0:400, 0:600])])
    assert main(["train", "oil", "clean.tif", "--area", area, "--steps", "4", "-o", "m.onnx"]) == 0
    slick = np.s_[100:140, 100:300]
    scene = RasterInput(write("oiled.tif", oiled(slick, looks=12)))
    result = detect_oil(scene, OilSettings(model="m.onnx"), feedback=Feedback())
    assert result.card.architecture == "res6-deep11"
    assert iou(in_utm(result), box(*slick)) > 0.8


def test_a_killed_training_resumes_and_gives_the_model_of_an_unbroken_one(capsys):
    write("scene.tif", oiled(*ROOFS, looks=12))
    labels = write_polygons("slicks.json", [box(*slick) for slick in ROOFS])
    command = ["train", "oil", "scene.tif", "--labels", labels, "--steps", "6", "--seed", "3"]
    here = Path.cwd()
    with subprocess.Popen(
        [sys.executable, "-m", "slickbrick.cli", *command, "-o", "a.onnx"]
    ) as run:
        while not list(here.glob(".a.onnx.training/*.checkpoint")):
            assert run.poll() is None
            time.sleep(0.02)
        run.kill()
    assert main([*command, "-o", "a.onnx"]) == 0
    assert "Going on with" in capsys.readouterr().err
    assert main([*command, "-o", "b.onnx"]) == 0
    assert onnx.load("a.onnx").graph == onnx.load("b.onnx").graph
    assert onnx.load("a.onnx").graph != onnx.load(find_model(None, "oil").path).graph
    assert not list(here.glob(".*"))


def test_a_data_set_trains_validates_and_is_tested_in_one_line(capsys):
    mask = np.zeros((300, 400), np.uint8)
    for roof in ROOFS:
        mask[roof] = 255
    images = {"A": ground(shape=mask.shape), "B": ground(*ROOFS, shape=mask.shape), "label": mask}
    for split in ("train", "val", "test"):
        for part, values in images.items():
            Path("set", split, part).mkdir(parents=True)
            write(f"set/{split}/{part}/1.png", values, crs=None)
    more = ["--steps", "3", "--name", "<Mine>", "--report", "r.html"]
    assert main(["train", "change", "--folder", "set", "-o", "m.onnx", *more]) == 0
    assert "Kappa" in capsys.readouterr().out
    card, parent = open_model(Path("m.onnx")).card, find_model(None, "change").card
    assert (card.title, card.parent, card.terms) == ("<Mine>", parent.title, parent.terms)
    assert set(parent.sources) < set(card.sources)
    assert len(card.scores) == 2
    assert "&lt;Mine&gt;" in Path("r.html").read_text()


def test_a_model_from_an_encoder_carries_no_terms_of_the_shipped_one(monkeypatch, capsys):
    weights = timm.create_model(LIGHT_ENCODER).state_dict()
    torch.save(weights, "encoder.pth")
    write("a.tif", ground(), 0.5), write("b.tif", ground(*ROOFS), 0.5)
    labels = write_polygons("new.json", [box(*roof, 0.5) for roof in ROOFS], "EPSG:4326")
    start = ["--encoder", "encoder.pth", "--steps", "2", "-o", "m.onnx"]
    command = ["train", "change", "a.tif", "b.tif", "--labels", labels, *start]
    with monkeypatch.context() as interrupted:
        interrupted.setattr(
            "slickbrick.core.teaching.teach.Outcome", Mock(side_effect=KeyboardInterrupt)
        )
        assert main(command) == 130
    # A training that was stopped while it was validated is not done again.
    assert main(command) == 0
    assert capsys.readouterr().err.count("Training on CPU") == 1
    card = open_model(Path("m.onnx")).card
    assert "commercial" not in card.terms
    assert [source.name for source in card.sources] == ["a.tif, b.tif", "encoder.pth"]


def test_a_training_that_never_began_leaves_nothing(capsys):
    write("scene.tif", oiled(*ROOFS, looks=12))
    labels = write_polygons("slicks.json", [box(*slick) for slick in ROOFS])
    more = ["--labels", labels, "--encoder", "no-such-encoder", "-o", "m.onnx"]
    assert main(["train", "oil", "scene.tif", *more]) == 1
    assert "Cannot load the encoder" in capsys.readouterr().err
    assert not list(Path().glob(".*"))


def test_a_step_whose_loss_overflows_does_not_end_the_training(monkeypatch):
    events = [{"done": 1, "seconds": 60, "loss": loss} for loss in (np.nan, 0.5, np.inf)]
    lines = "\n".join(EVENT + json.dumps(event) for event in events)
    Path("worker.py").write_text(f"print({lines!r})")
    monkeypatch.setattr(trainer, "_SCRIPT", "worker.py")
    monkeypatch.setattr(trainer, "_LOG_EVERY_S", -1)
    assert trainer.run_training(Python(), Path(), log := Log()).tolist() == [[1, 0.5]]
    assert "the loss is 0.500" in log
