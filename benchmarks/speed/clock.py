"""Timing one case, in a process of its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_SETTINGS = Path(__file__).with_name("qgis.ini")
_START = """
from qgis.PyQt.QtCore import QTimer
from slickbrick.benchmarks.speed.desktop import main
QTimer.singleShot(500, main)
"""


@dataclass(frozen=True)
class Timing:
    seconds: list[float]
    found: int = 0
    peak_mb: float = 0
    load_s: float = 0
    model_loads: int = 0
    outside: float = 0
    """The share of the last run in which no inference was running."""

    @property
    def best(self) -> float:
        return min(self.seconds)


def in_qgis(way: str, images: Sequence[object], runs: int = 2, **more: object) -> Timing:
    """`way` is a method of `Desktop`."""
    with TemporaryDirectory() as folder:
        case = {"way": way, "images": list(images), "runs": runs, "more": more, "folder": folder}
        (script := Path(folder, "start.py")).write_text(_START)
        command = [
            "xvfb-run",
            "-a",
            "qgis",
            "--nologo",
            "--noversioncheck",
            "--profiles-path",
            folder,
        ]
        command += ["--globalsettingsfile", str(_SETTINGS), "--code", str(script)]
        environment = {
            "QT_QPA_PLATFORM": "xcb",
            "GDAL_PAM_ENABLED": "NO",
            "SLICKBRICK_CASE": json.dumps(case, default=str),
        }
        done = subprocess.run(
            command, env=os.environ | environment, capture_output=True, check=False
        )
        if done.returncode:
            sys.exit(f"QGIS ended with status {done.returncode}:\n{done.stdout.decode()}")
        facts = json.loads(Path(folder, "facts.json").read_text())
    if "error" in facts:
        sys.exit(facts["error"])
    return Timing(**facts)


def program(*arguments: object, runs: int = 2) -> Timing:
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run(list(map(str, arguments)), capture_output=True, check=True)
        seconds.append(time.perf_counter() - started)
    return Timing(seconds)


def python(*arguments: object) -> Timing:
    return program(sys.executable, *arguments)
