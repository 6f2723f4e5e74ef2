"""Puts a build of ONNX Runtime into the profile: whole, proven to load, or not at all."""

import os
import shutil
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from qgis.PyQt.QtCore import QLockFile

from ...core.errors import Message, SlickBrickError
from ...core.feedback import Feedback
from .builds import requirement
from .child import proxy_environment, run_python
from .location import PACKAGE, home

# The runtime and CUDA's libraries. Whatever else pip brings, numpy above all, would shadow QGIS's.
KEPT = (PACKAGE, "nvidia")
MAX_WHEEL_BYTES = 4_000_000_000
DRAFT = ".draft-"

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
    lock = QLockFile(str(home() / ".lock"))
    lock.setStaleLockTime(0)
    try:
        home().mkdir(parents=True, exist_ok=True)
        if not lock.tryLock() and lock.error() == QLockFile.LockError.LockFailedError:
            raise SlickBrickError("ONNX Runtime is being installed already. Wait for that to end.")
        for abandoned in home().glob(f"{DRAFT}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=home()) as scratch:
            fetched, kept = Path(scratch, "fetched"), Path(scratch, "kept")
            fill(fetched)
            kept.mkdir()
            for entry in list(fetched.iterdir()):
                if entry.name.startswith(KEPT):
                    entry.rename(kept / entry.name)
            version = _check(kept, feedback)
            kept.rename(home() / str(time.time_ns()))
    except OSError as error:
        raise SlickBrickError(
            "Cannot install into {folder}: {cause}. "
            "Make that folder writable and free some space, or use another QGIS profile.",
            folder=home(),
            cause=error.strerror,
        ) from error
    finally:
        lock.unlock()
    return version


def _download(build: str, target: Path, feedback: Feedback) -> None:
    feedback.inform(Message("Downloading {package}.", package=requirement(build)))
    pip = ["-m", "pip", "install", "--no-input", "--no-user", "--no-cache-dir", "--retries=2"]
    pip += ["--disable-pip-version-check", "--only-binary=:all:", f"--target={target}"]
    if build != "cuda":
        pip.append("--no-deps")
    # pip's own temporary files go beside the draft, so that a cancel leaves none.
    environment = {"TMPDIR": str(target.parent), **proxy_environment()}
    status, output = run_python([*pip, requirement(build)], feedback, environment)
    if status:
        raise SlickBrickError(
            "Cannot download ONNX Runtime ({cause}). Check the connection and QGIS's proxy "
            "settings, or fetch the wheel on another computer and install from that file.",
            cause=_last_line(output),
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
    status, output = run_python(["-c", _LOAD_CHECK, str(folder)], feedback, {"PYTHONPATH": path})
    if status:
        raise SlickBrickError(
            "This build of ONNX Runtime does not load here ({cause}), so nothing was changed. "
            "Try the CPU build, or a wheel made for Python {python} on this system.",
            cause=_last_line(output) or status,
            python=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
    return _last_line(output)


def _last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]
