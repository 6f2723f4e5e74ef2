"""Models, devices, cancelling and memory."""

import json
import os
import shutil
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from osgeo import gdal

from slickbrick.core.card import Card
from slickbrick.core.catalog import open_model, shipped_models
from slickbrick.core.errors import CancelledError, SlickBrickError
from slickbrick.core.raster import Raster
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import NORTH, WEST, Log, in_utm, iou, oiled, write

SLICK = np.s_[100:140, 100:300]


@pytest.fixture
def scene(tmp_path):
    return write(tmp_path / "scene.tif", oiled(SLICK, shape=(700, 900)))


@pytest.fixture
def listed_gpu(monkeypatch, tmp_path):
    """A model that no session has been made for, on a runtime that claims to have CUDA."""
    providers = ["CUDAExecutionProvider", "CPUExecutionProvider"]
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: providers)
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: None, raising=False)
    return standins.oil_model(tmp_path / "fresh.onnx")


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_does_not_start_gives_way_unless_it_was_named(oil, scene, log, listed_gpu):
    assert oil(scene, model=listed_gpu).device == "CPU"
    assert "CUDA failed" in log
    with pytest.raises(SlickBrickError, match="cannot run on CUDA"):
        oil(scene, model=listed_gpu, device="cuda")


class PretendGpu(onnxruntime.InferenceSession):
    def __init__(self, model, options, providers, **_):
        super().__init__(model, options, ["CPUExecutionProvider"])
        self.claimed = providers[0] if isinstance(providers[0], str) else providers[0][0]
        self.halved = b"twin/" in model

    def get_providers(self):
        return [self.claimed]


def test_a_gpu_short_of_memory_goes_on_with_smaller_batches(
    oil, scene, log, listed_gpu, monkeypatch
):
    class SmallGpu(PretendGpu):
        def run_with_iobinding(self, binding, options):
            if binding.get_outputs()[0].shape()[0] > 1:
                raise RuntimeError("out of memory")
            super().run_with_iobinding(binding, options)

    monkeypatch.setattr(onnxruntime, "InferenceSession", SmallGpu)
    result = oil(scene, model=listed_gpu)
    assert (result.device, len(result.detections)) == ("CUDA", 1)
    assert "goes on with fewer" in log


@pytest.mark.usefixtures("listed_gpu")
def test_a_gpu_gets_batches_for_the_half_twin_and_finds_the_cpus_slicks(oil, tmp_path, monkeypatch):
    calls = []

    class Watched(PretendGpu):
        def run_with_iobinding(self, binding, options):
            calls.append((self.halved, binding.get_outputs()[0].shape()[0]))
            super().run_with_iobinding(binding, options)

    model = shutil.copy(shipped_models("oil")[0].path, tmp_path)
    scene = write(tmp_path / "s.tif", oiled(np.s_[100:112, 500:900], shape=(256, 1472), looks=70))
    on_cpu = oil(scene, model=model, device="cpu")
    monkeypatch.setattr(onnxruntime, "InferenceSession", Watched)
    assert iou(in_utm(oil(scene, model=model)), in_utm(on_cpu)) > 0.99
    assert calls == [(True, 2)]


def test_a_device_that_the_runtime_lacks_is_refused(oil, scene):
    with pytest.raises(SlickBrickError, match="cannot use DirectML"):
        oil(scene, device="directml")


def test_a_run_leaves_no_trace_of_the_runtimes_usage_reports(scene, oil_model, tmp_path):
    """Where they are on, the runtime keeps a device id and a queue under the home folder."""
    (home := tmp_path / "home").mkdir()
    environment = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [
        "-m",
        "slickbrick.cli",
        "oil",
        scene,
        "--model",
        oil_model,
        "-o",
        tmp_path / "o.gpkg",
    ]
    subprocess.run([sys.executable, *command], env=environment, check=True)
    assert [path for path in home.rglob("*") if "onnxruntime" in str(path).lower()] == []


def test_the_default_models_ship_first():
    assert [model.card.name for model in shipped_models("oil")] == ["slicknet", "res6-deep11"]
    assert "commercial" in shipped_models("change")[0].card.terms


def test_a_model_for_the_other_task_is_refused(oil, scene, change_model):
    with pytest.raises(SlickBrickError, match="finds building changes, not oil"):
        oil(scene, model=change_model)


@pytest.mark.parametrize("operator", ["Sqrt", "GlobalMaxPool"])
def test_a_model_that_gives_nan_or_no_map_is_refused(oil, scene, tmp_path, operator):
    graph = f"g (float[n,1,h,w] input) => (float[n,1,y,x] score) {{ score = {operator} (input) }}"
    with pytest.raises(SlickBrickError, match="NaN, out of range or of another shape"):
        oil(scene, model=standins.write_model(tmp_path / "nan.onnx", graph))


def test_a_model_with_external_data_is_refused(change_model, tmp_path):
    model = onnx.load(change_model)
    first = model.graph.initializer[0]
    first.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(first), first.name))
    onnx.save(model, tmp_path / "split.onnx", save_as_external_data=True, size_threshold=0)
    with pytest.raises(SlickBrickError, match="in other files"):
        open_model(tmp_path / "split.onnx")


def test_a_card_of_a_newer_format_is_refused():
    newer = json.dumps(json.loads(standins.CARD.to_json()) | {"format": 2})
    with pytest.raises(SlickBrickError, match="newer SlickBrick"):
        Card.from_json(newer, "m.onnx")


@settings(suppress_health_check=list(HealthCheck))
@given(st.integers(0, 700), st.binary(max_size=6))
def test_a_mutated_model_file_opens_or_is_refused_in_words(oil_model, tmp_path, at, junk):
    content = Path(oil_model).read_bytes()
    path = tmp_path / f"{at}-{junk.hex()}.onnx"
    path.write_bytes(content[:at] + junk + content[at + 3 :])
    try:
        outcome = open_model(path).card.task
    except SlickBrickError as error:
        outcome = str(error)
    assert outcome == "oil" or path.name in outcome


def test_a_run_stops_at_whichever_check_is_cancelled_and_leaves_no_threads(oil, scene):
    class Impatient(Log):
        def __init__(self, patience):
            super().__init__()
            self.patience, self.checks = patience, 0

        def cancelled(self):
            self.checks += 1
            return self.checks > self.patience

    oil(scene, feedback=(whole := Impatient(np.inf)))
    for patience in np.linspace(0, whole.checks - 15, 8):
        with pytest.raises(CancelledError):
            oil(scene, feedback=Impatient(patience))
        assert not [thread for thread in threading.enumerate() if "slickbrick" in thread.name]


def peak_bytes(run):
    tracemalloc.start()
    try:
        return run(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_memory_does_not_grow_with_the_scene(oil, tmp_path):
    short, long = (write(tmp_path / f"{n}.tif", oiled(SLICK, shape=(n, 600))) for n in (1200, 7200))
    oil(short)
    assert peak_bytes(lambda: oil(long))[1] < 1.3 * peak_bytes(lambda: oil(short))[1]


@pytest.mark.parametrize("options", [[], ["COMPRESS=DEFLATE"], ["COMPRESS=DEFLATE", "TILED=YES"]])
def test_each_pixel_of_a_scene_is_read_about_once(oil, tmp_path, monkeypatch, options):
    scene = write(tmp_path / "s.tif", oiled(SLICK, shape=(2200, 3200)), creationOptions=options)
    read, reads = Raster.read, []
    monkeypatch.setattr(Raster, "read", lambda *call: reads.append(call[1]) or read(*call))
    oil(scene, model=None, scaling="power")
    assert sum(np.prod(window.shape) for window in reads) == pytest.approx(2200 * 3200, rel=0.2)


def test_a_sparse_mosaic_of_50000_pixels_a_side_is_read_only_where_it_has_data(oil, tmp_path):
    corners = (WEST - 200_000, NORTH - 500_000), (WEST + 300_000 - 9000, NORTH - 1_000_000 + 7000)
    parts = [
        write(tmp_path / f"{x}.tif", oiled(SLICK, shape=(700, 900)), 10, corner=(x, y))
        for x, y in corners
    ]
    with gdal.BuildVRT(str(tmp_path / "mosaic.vrt"), parts) as mosaic:
        assert mosaic.RasterXSize == mosaic.RasterYSize == 50_000
    result, peak = peak_bytes(lambda: oil(tmp_path / "mosaic.vrt"))
    assert len(result.detections) == 2
    assert peak < 300e6
