"""Putting Python packages into the profile, whole or not at all."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...core.child import Python
from ...core.errors import Message, SlickBrickError
from ...core.feedback import Feedback
from ...core.files import scratch_beside
from .child import interpreter, proxy_environment


@contextmanager
def installing(home: Path) -> Iterator[Path]:
    """Yields an empty folder, which on success becomes the newest install."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        with scratch_beside(home / "install") as scratch:
            (draft := scratch / "kept").mkdir()
            yield draft
            draft.rename(home / str(time.time_ns()))
    except OSError as error:
        raise SlickBrickError(
            "Cannot install into {folder}: {cause}. "
            "Make that folder writable and free some space, or use another QGIS profile.",
            folder=home,
            cause=error.strerror,
        ) from error


def pip_install(
    requirements: Sequence[str], target: Path, feedback: Feedback, flags: Sequence[str] = ()
) -> str:
    """Why it failed, or nothing."""
    feedback.inform(Message("Downloading {package}.", package=", ".join(requirements)))
    pip = ["-m", "pip", "install", "--no-input", "--no-user", "--no-cache-dir", "--retries=2"]
    pip += ["--disable-pip-version-check", "--only-binary=:all:", f"--target={target}"]
    # pip's own temporary files go beside the draft, so that a cancel leaves none.
    python = Python(str(interpreter()), {"TMPDIR": str(target.parent), **proxy_environment()})
    status, last = python.run([*pip, *flags, *requirements], feedback)
    return (last or str(status)) if status else ""
