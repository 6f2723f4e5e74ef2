import os
import sys
import zipfile

import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback

from slickbrick.algorithms.runtime import builds, location
from slickbrick.tests.qgis_side.support import finish, wait_until

INSTALL = "installruntime"
WORKS = """
__version__ = '1.22.0'
def get_available_providers(): return ['CPUExecutionProvider']
def disable_telemetry_events(): pass
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty profile, and a pip that sees only the folder `index`."""
    import onnxruntime  # noqa: F401 - loaded, so that no test swaps it for a stand-in

    profile = tmp_path / "Geração 기름" / "my data"
    monkeypatch.setattr(location.QgsApplication, "qgisSettingsDirPath", lambda: str(profile))
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    return location.home()


def write_wheel(folder, name, files, needs=()):
    path, info = folder / f"{name}-1.22.0-py3-none-any.whl", f"{name}-1.22.0.dist-info"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.22.0", *needs]
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{info}/METADATA", "\n".join(metadata))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
        for file, text in files.items():
            wheel.writestr(file, text)
    return str(path)


def runtime(folder, code=WORKS):
    return write_wheel(folder, "onnxruntime", {"onnxruntime/__init__.py": code})


def packages():
    [install] = location.installs()
    return sorted(path.name for path in install.iterdir() if "dist-info" not in path.name)


def test_the_cuda_build_brings_its_libraries_and_never_numpy(run, tmp_path):
    index = tmp_path / "index"
    needs = ["Requires-Dist: numpy", "Provides-Extra: cuda", "Provides-Extra: cudnn"]
    needs.append('Requires-Dist: nvidia-cudnn; extra == "cudnn"')
    write_wheel(index, "onnxruntime_gpu", {"onnxruntime/__init__.py": WORKS}, needs)
    write_wheel(index, "nvidia_cudnn", {"nvidia/cudnn/__init__.py": ""})
    write_wheel(index, "numpy", {"numpy/__init__.py": "raise SystemExit('shadowed')"})

    assert run(INSTALL, BUILD="cuda") == {"VERSION": "1.22.0", "RESTART": True}
    assert packages() == ["nvidia", "onnxruntime"]


def test_pip_installs_the_real_runtime(run, runtime_wheel, monkeypatch):
    monkeypatch.setenv("PIP_FIND_LINKS", str(runtime_wheel.parent))
    assert run(INSTALL, BUILD="cpu")["VERSION"] == sys.modules["onnxruntime"].__version__
    assert packages() == ["onnxruntime"]


def test_with_no_download_the_message_points_to_a_wheel(run, home):
    with pytest.raises(QgsProcessingException, match="install from that file"):
        run(INSTALL, BUILD="cpu")
    assert not list(home.iterdir())


@pytest.mark.parametrize("code", ["raise ImportError('DLL load failed')", "import os; os._exit(9)"])
def test_a_build_that_does_not_load_leaves_the_working_one(run, tmp_path, code):
    run(INSTALL, WHEEL=runtime(tmp_path))
    working = location.installs()
    with pytest.raises(QgsProcessingException, match="does not load here"):
        run(INSTALL, WHEEL=runtime(tmp_path, code))
    assert list(location.home().iterdir()) == working


def test_other_files_are_refused(run, tmp_path):
    (tmp_path / "text.whl").write_text("half a download")
    numpy = write_wheel(tmp_path, "numpy", {"numpy/__init__.py": ""})
    for wheel in (numpy, tmp_path / "text.whl", tmp_path / "missing.whl"):
        with pytest.raises(QgsProcessingException, match="not a whole ONNX Runtime wheel"):
            run(INSTALL, WHEEL=str(wheel))


def test_a_half_finished_try_is_never_used_and_is_cleared(run, home, tmp_path):
    (home / ".slickbrick-killed" / "drafts" / "kept" / "onnxruntime").mkdir(parents=True)
    assert not location.installs()
    run(INSTALL, WHEEL=runtime(tmp_path))
    assert list(home.iterdir()) == location.installs() != []


def test_a_folder_that_cannot_be_written_is_named(run, home, tmp_path):
    # A file in the way stops root too, which permissions do not.
    home.parent.mkdir(parents=True)
    home.touch()
    with pytest.raises(QgsProcessingException, match=r"my data.*Make that folder writable"):
        run(INSTALL, WHEEL=runtime(tmp_path))


def test_cancelling_installs_nothing(run, home, tmp_path):
    class Impatient(QgsProcessingFeedback):
        def pushInfo(self, text):
            if "loads" in text:
                self.cancel()

    wheel = runtime(tmp_path, "import time; time.sleep(600)")
    assert run(INSTALL, Impatient(), WHEEL=wheel) == {}
    assert not list(home.iterdir())


def test_a_broken_runtime_is_offered_repair_and_needs_no_restart(plugin, tmp_path, monkeypatch):
    real = sys.modules["onnxruntime"]
    (tmp_path / "onnxruntime.py").write_text("raise OSError('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in [name for name in sys.modules if name.startswith("onnxruntime")]:
        monkeypatch.delitem(sys.modules, name)
    plugin.show_dock()
    dock = plugin.dock
    wait_until(lambda: dock.status)
    assert "DLL load failed" in dock.banner.label.text()
    assert not dock.oil.bar.button.isEnabled()

    # A native library cannot load twice in a process, so the repair hands over the loaded one.
    monkeypatch.setattr(sys, "real", real, raising=False)
    code = f"{WORKS}\nimport sys\nif hasattr(sys, 'real'): sys.modules[__name__] = sys.real"
    dock.banner.button.click()
    dock.setup.choices["wheel"].click()
    dock.setup.wheel.setFilePath(runtime(tmp_path, code))
    dock.setup.bar.button.click()
    finish(dock.setup.bar)
    wait_until(lambda: dock.status)
    assert dock.footer.text().startswith("CPU")
    assert dock.oil.bar.button.isEnabled()
    assert dock.banner.isHidden()
    dock.setup.close()


@pytest.mark.parametrize(
    ("platform", "driver", "package"),
    [
        ("linux", 0, "onnxruntime>"),
        ("linux", 11_080, "onnxruntime>"),
        ("linux", 13_000, "onnxruntime-gpu["),
        ("win32", 0, "onnxruntime-directml"),
        ("darwin", 0, "onnxruntime>"),
    ],
)
def test_the_build_suits_the_machine(monkeypatch, platform, driver, package):
    monkeypatch.setattr(builds, "cuda_driver_version", lambda: driver)
    best = builds.best_build(platform)
    assert best in builds.offered_builds(platform)
    assert builds.requirement(best, platform).startswith(package)
