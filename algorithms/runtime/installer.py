"""Puts a build of ONNX Runtime into the profile: whole, proven to load, or not at all."""

import os
import sys
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from ...core.child import Python
from ...core.errors import Message, SlickBrickError
from ...core.feedback import Feedback
from ...core.runtime import NO_TELEMETRY
from .builds import requirement
from .child import interpreter
from .location import PACKAGE, home
from .packages import installing, pip_install

# The runtime and CUDA's libraries. Whatever else pip brings, numpy above all, would shadow QGIS's.
KEPT = (PACKAGE, "nvidia")
MAX_WHEEL_BYTES = 4_000_000_000

_LOAD_CHECK = f"""
import sys, numpy, {PACKAGE}
if not {PACKAGE}.__file__.startswith(sys.argv[1]) or not {PACKAGE}.get_available_providers():
    sys.exit("not a runtime")
print({PACKAGE}.__version__)
"""


def install_build(build: str, feedback: Feedback) -> str:
    """Download a build with pip. Returns its version."""
    return _install(lambda draft: _download(build, draft, feedback), feedback)


def install_wheel(wheel: Path, feedback: Feedback) -> str:
    """Needs neither a network nor pip. Returns its version."""
    return _install(lambda draft: _unpack(wheel, draft), feedback)


def _install(fill: Callable[[Path], None], feedback: Feedback) -> str:
    with installing(home()) as draft:
        fetched = draft.with_name("fetched")
        fill(fetched)
        for entry in list(fetched.iterdir()):
            if entry.name.startswith(KEPT):
                entry.rename(draft / entry.name)
        return _check(draft, feedback)


def _download(build: str, target: Path, feedback: Feedback) -> None:
    alone = [] if build == "cuda" else ["--no-deps"]
    if cause := pip_install([requirement(build)], target, feedback, alone):
        raise SlickBrickError(
            "Cannot download ONNX Runtime ({cause}). Check the connection and QGIS's proxy "
            "settings, or fetch the wheel on another computer and install from that file.",
            cause=cause,
        )


def _unpack(wheel: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(wheel) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if f"{PACKAGE}/__init__.py" not in archive.namelist() or size > MAX_WHEEL_BYTES:
                raise zipfile.BadZipFile
            archive.extractall(target)
    except (FileNotFoundError, IsADirectoryError, zipfile.BadZipFile, zlib.error) as error:
        raise SlickBrickError(
            "{path} is not a whole ONNX Runtime wheel. Choose a file named onnxruntime….whl.",
            path=wheel,
        ) from error


def _check(folder: Path, feedback: Feedback) -> str:
    feedback.inform(Message("Checking that it loads."))
    path = os.pathsep.join([str(folder), *sys.path])
    python = Python(str(interpreter()), {"PYTHONPATH": path, **NO_TELEMETRY})
    status, last = python.run(["-c", _LOAD_CHECK, str(folder)], feedback)
    if status:
        raise SlickBrickError(
            "This build of ONNX Runtime does not load here ({cause}), so nothing was changed. "
            "Try the CPU build, or a wheel made for Python {python} on this system.",
            cause=last or status,
            python=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
    return last
