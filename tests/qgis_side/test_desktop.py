"""The built zip in an empty profile of the real QGIS, on a machine with no ONNX Runtime."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from qgis.core import QgsApplication

from slickbrick.tests.qgis_side.support import column, iou, outlines, text_of
from slickbrick.tools.package import write_zip

HERE = Path(__file__).parent
ABSENT = ("onnx", "torch", "timm", "slickbrick", "__editable__")
# No news, update check or fonts: QGIS itself must not reach for the network either.
SETTINGS = """
[core]
httpsfeedqgisorg\\disabled=true
[plugin-manager]
automatically-check-for-updates=false
[fonts]
downloadMissingFonts=false
[UI]
UITheme={theme}
[locale]
overrideFlag=true
userLocale={language}
"""
WITHOUT_SITE_PACKAGES = """
import sys
sys.path.remove({real!r})
sys.meta_path[:] = [finder for finder in sys.meta_path if "__editable__" not in finder.__module__]
"""

pytestmark = pytest.mark.skipif(
    not (shutil.which("xvfb-run") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


class Computer:
    def __init__(self, folder, samples, wheel):
        self.folder = folder
        write_zip(folder / "slickbrick.zip")
        images = {name: str(getattr(samples, name)) for name in ("scene", "before", "after")}
        self.plan = {
            **images,
            "folder": str(folder),
            "zip": str(folder / "slickbrick.zip"),
            "wheel": str(wheel),
            "support": str(HERE / "support.py"),
        }
        python = Path(QgsApplication.pkgDataPath(), "python")
        paths = (self._bare_packages(), python, python / "plugins")
        self.environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "QGIS_CUSTOM_CONFIG_PATH": str(folder),
            "PROJ_NETWORK": "OFF",
            "LC_ALL": "C.UTF-8",
        }
        self.environment.pop("QGIS_OPTIONS_PATH", None)

    def _bare_packages(self):
        """A folder that stands in for site-packages, less what an analyst lacks."""
        real, bare = Path(sysconfig.get_path("purelib")), self.folder / "packages"
        bare.mkdir()
        for entry in real.iterdir():
            if not entry.name.startswith(ABSENT) and entry.name != "__pycache__":
                (bare / entry.name).symlink_to(entry)
        (bare / "sitecustomize.py").write_text(WITHOUT_SITE_PACKAGES.format(real=str(real)))
        return bare

    def desktop(self, day, language="en_US", theme="default"):
        defaults = self.folder / "defaults.ini"
        defaults.write_text(SETTINGS.format(language=language, theme=theme))
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x800x24", "timeout", "600", "qgis"]
        command += ["--nologo", "--noversioncheck", "--lang", language]
        command += ["--globalsettingsfile", defaults, "--code", HERE / "journey.py"]
        plan = json.dumps({**self.plan, "day": day})
        self._call(command, JOURNEY=plan, QT_QPA_PLATFORM="xcb")
        outcome = json.loads((self.folder / f"{day}.json").read_text())
        assert not outcome["errors"], "\n".join(outcome["errors"])
        return outcome

    def process(self, algorithm, **parameters):
        arguments = [f"--{name}={value}" for name, value in parameters.items()]
        command = ["qgis_process", "--json", "run", f"slickbrick:{algorithm}", *arguments]
        return json.loads(self._call(command, QT_QPA_PLATFORM="offscreen"))["results"]

    def _call(self, command, **variables):
        environment = self.environment | variables
        done = subprocess.run(
            command, env=environment, cwd=self.folder, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def computer(tmp_path_factory, samples, runtime_wheel):
    folder = tmp_path_factory.mktemp("desktop") / "Geração 기름" / "my data"
    folder.mkdir(parents=True)
    return Computer(folder, samples, runtime_wheel)


@pytest.fixture(scope="module")
def first_day(computer):
    return computer.desktop("first_day")


def test_from_the_zip_to_a_reviewed_and_exported_result(computer, first_day):
    assert "Note sharp" in text_of(computer.folder / "slicks.pdf")
    changes = text_of(computer.folder / "changes.pdf")
    assert ("#2 " in changes, "#3 " in changes) == (True, False)
    drift = f"/vsizip/{computer.folder}/slicks.zip/slicks.shp"
    assert (column(drift, "DATE")[0], column(drift, "TIME")[0]) == ("05/31/2024", "1715")
    assert first_day["examples"] == [True, True]


def test_verdicts_and_runtime_outlive_a_restart_and_an_upgrade(computer, first_day, samples):
    next_day = computer.desktop("next_day", "ko", "Night Mapping")
    changes = next_day["verdicts"][f"{samples.after.stem}_changes"]
    assert (changes["accepted"], changes["rejected"]) == (2, 1)
    assert next_day["verdicts"][f"{samples.scene.stem}_slicks"]["accepted"] == 1
    assert (next_day["device"], next_day["tab"]) == ("CPU", "검토")
    assert Path(next_day["runtime"]).is_relative_to(computer.folder / "profiles")
    assert not list(computer.folder.glob(".slickbrick-*"))


def test_qgis_process_finds_the_runtime_and_gives_the_docks_polygons(computer, first_day, samples):
    pair = {"BEFORE": samples.before, "AFTER": samples.after}
    runs = {
        f"{samples.scene.stem}_slicks": ("detectoilslicks", {"INPUT": samples.scene}),
        f"{samples.after.stem}_changes": ("detectbuildingchanges", pair),
    }
    for name, (algorithm, inputs) in runs.items():
        results = computer.process(algorithm, **inputs, DEVICE="cpu", OUTPUT=f"{algorithm}.gpkg")
        from_dock = outlines(f"{computer.folder / name}.gpkg|layername={name}")
        assert iou(outlines(results["OUTPUT"]), from_dock) > 0.9999
