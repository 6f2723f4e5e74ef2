"""The Python that trains: the user's own, or QGIS's with torch from the profile."""

import shutil
from pathlib import Path

from ...core.child import Python
from ...core.errors import Message, SlickBrickError
from ...core.feedback import Feedback
from .child import interpreter, proxy_environment
from .location import home, installs
from .packages import installing, pip_install

REQUIREMENTS = (
    "torch>=2.7",
    "timm",
    "onnx",
    "onnxruntime",
    "opencv-python-headless",
    "pillow",
    "scipy",
)

_PURPOSE = "training"
_LOAD_CHECK = "import torch, cv2, onnx, scipy, timm; print(torch.__version__)"


def training_python(named: str) -> Python:
    if named:
        # QGIS points these at its own Python, which would break another.
        return Python(named, {"PYTHONHOME": "", "PYTHONPATH": "", **proxy_environment()})
    return _with_packages(*installs(_PURPOSE)[-1:])


def install_training(feedback: Feedback) -> str:
    """Returns torch's version."""
    with installing(home(_PURPOSE)) as draft:
        cause = pip_install(REQUIREMENTS, draft, feedback, ["--no-compile"])
        if not cause:
            feedback.inform(Message("Checking that it loads."))
            status, version = _with_packages(draft).run(["-c", _LOAD_CHECK], feedback)
            cause = (version or str(status)) if status else ""
        if cause:
            raise SlickBrickError(
                "Cannot set up training ({cause}). Check the connection and QGIS's proxy "
                "settings, or name a Python that has torch in the training’s advanced parameters.",
                cause=cause,
            )
    for older in installs(_PURPOSE)[:-1]:
        shutil.rmtree(older, ignore_errors=True)
    return version


def _with_packages(folder: Path | None = None) -> Python:
    path = {"PYTHONPATH": str(folder)} if folder else {}
    return Python(str(interpreter()), {**path, **proxy_environment()})
