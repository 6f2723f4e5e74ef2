import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from slickbrick.core.gdal_scope import gdal_scope
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import ground, oiled, write


@gdal_scope()
def inputs(folder):
    patch = np.s_[100:140, 100:160]
    return [
        write(folder / "scene.tif", oiled(patch)),
        write(folder / "a.tif", ground(), 0.5),
        write(folder / "b.tif", ground(patch), 0.5),
        standins.oil_model(folder / "oil.onnx"),
        standins.change_model(folder / "change.onnx"),
    ]


def test_200_runs_with_cancels_and_reloads_leak_nothing(tmp_path):
    command = [sys.executable, Path(__file__).with_name("soak.py"), tmp_path, *inputs(tmp_path)]
    printed = subprocess.check_output(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    found, memory_mb, threads, handles = np.transpose(json.loads(printed))
    assert found.min() >= 16
    # The first rounds fill caches and pools.
    assert memory_mb[-3:].min() - memory_mb[2:5].max() < 25, memory_mb
    assert threads[-1] <= threads[:3].max(), threads
    assert handles[-1] <= handles[:3].max(), handles
