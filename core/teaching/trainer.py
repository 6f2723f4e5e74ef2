"""Running the training process, and following it."""

import json
import math
import time
from pathlib import Path

import numpy as np

from ..arrays import Floats
from ..child import Python
from ..errors import Message, SlickBrickError
from ..feedback import Feedback
from ..files import writing
from .course import EVENT, MODEL

_SCRIPT = Path(__file__).parents[2] / "models" / "launch.py"
_LOSSES = "losses.txt"
_BARS = "▁▂▃▄▅▆▇█"
_CURVE_BARS = 24
_LOG_EVERY_S = 30
_CHECK = """
import importlib.util, sys
names = "torch", "timm", "onnx", "onnxruntime", "cv2", "PIL", "scipy"
lacking = [name for name in names if not importlib.util.find_spec(name)]
sys.exit("Python 3.11" if sys.version_info < (3, 11) else ", ".join(lacking) or None)
"""


def lacking(python: Python, feedback: Feedback) -> str:
    """What training needs that this Python does not have."""
    status, line = python.run(["-c", _CHECK], feedback)
    return (line or str(status)) if status else ""


def run_training(python: Python, folder: Path, feedback: Feedback) -> Floats:
    """Follow the brief in a folder. Returns (minutes, loss), from before any resumption too."""
    if (folder / MODEL).exists():  # Only its validation was interrupted.
        return _losses(folder)
    logged_at = time.monotonic()

    def follow(line: str) -> None:
        nonlocal logged_at
        if not line.startswith(EVENT):
            return
        event = json.loads(line.removeprefix(EVENT))
        if "error" in event:
            raise SlickBrickError(event["error"], **event["arguments"])
        if "device" in event:
            feedback.inform(Message("Training on {device}.", device=event["device"]))
            return
        feedback.progress(event["done"])
        if not math.isfinite(event["loss"]):  # Half precision skips a step that overflows.
            return
        with writing(folder), (folder / _LOSSES).open("a") as file:
            file.write(f"{event['seconds'] / 60} {event['loss']}\n")
        if time.monotonic() - logged_at > _LOG_EVERY_S:
            logged_at = time.monotonic()
            feedback.inform(_curve(_losses(folder)))

    status, last = python.run(["-P", "-u", str(_SCRIPT), str(folder)], feedback, follow)
    if status:
        raise SlickBrickError(
            "Training stopped ({cause}). Run it again to go on from its last checkpoint.",
            cause=status if last.startswith(EVENT) else last[-300:],
        )
    return _losses(folder)


def smoothed(losses: Floats, points: int) -> Floats:
    parts = np.array_split(losses, min(points, len(losses))) if len(losses) else []
    return np.reshape([part.mean(axis=0) for part in parts], (-1, 2))


def _losses(folder: Path) -> Floats:
    """Without the steps that a kill undid."""
    path = folder / _LOSSES
    lines = path.read_text().splitlines() if path.exists() else []
    losses = np.array([line.split() for line in lines], float).reshape(-1, 2)
    kept: Floats = losses[losses[:, 0] <= np.minimum.accumulate(losses[::-1, 0])[::-1]]
    return kept


def _curve(losses: Floats) -> Message:
    levels = smoothed(losses, _CURVE_BARS)[:, 1]
    heights = np.interp(levels, (levels.min(), levels.max() + 1e-9), (0, len(_BARS) - 1))
    return Message(
        "After {minutes:.1f} minutes, the loss is {loss:.3f}  {curve}",
        minutes=losses[-1, 0],
        loss=levels[-1],
        curve="".join(_BARS[round(height)] for height in heights),
    )
