"""Passing over sea in which a model's scout sees nothing."""

from pathlib import Path

import numpy as np
import pytest

from slickbrick.core.catalog import add_companion, find_model
from slickbrick.core.image_files import images_in
from slickbrick.core.runner import Runner
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import oiled, write

BLIND = "b (float[n, 1, h, w] input) => (float[n, 1, h, w] none) { none = Sub (input, input) }"


def test_a_scout_is_heeded_only_for_polygons_at_the_models_threshold_or_above(oil, tmp_path):
    blind = Path(standins.write_model(tmp_path / "blind.onnx", BLIND)).read_bytes()
    model = standins.oil_model(tmp_path / "scouted.onnx")
    add_companion(Path(model), "scout", blind)
    scene = write(tmp_path / "scene.tif", oiled(np.s_[100:140, 100:300]))
    passed_over = oil(scene, model=model)
    assert (passed_over.detections, passed_over.searched_px) == ([], 300 * 400)
    assert oil(scene, model=model, threshold=0.4).detections
    assert oil(scene, model=model, scores=tmp_path / "scores.tif").detections


def test_the_shipped_scout_rules_out_plain_sea_but_not_a_faint_thin_trail(log):
    runner = Runner(find_model(None, "oil"), "cpu", log)
    contrast_db = np.random.default_rng(0).normal(0, 0.5, (1, 1, 512, 512)).astype(np.float32)
    assert runner.rules_out(contrast_db)
    contrast_db[..., 200:202, 100:400] -= 1.5
    assert not runner.rules_out(contrast_db)


@pytest.mark.parametrize("kind", ["oil", "no_oil"])
def test_the_shipped_scout_changes_no_real_detection(oil, data, tmp_path, kind):
    for chip in images_in(data / "oil/csiro/val" / kind)[::3]:
        thorough = oil(chip, model=None, scores=tmp_path / "scores.tif")
        assert oil(chip, model=None).detections == thorough.detections
