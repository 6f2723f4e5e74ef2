"""The folder that a training works in, and from which an interrupted one resumes."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..claims import CLAIM_FILE, claim
from ..errors import Message, SlickBrickError
from ..feedback import Feedback
from ..files import writing
from .course import BRIEF, CHIPS, MODEL, Brief


@contextmanager
def workspace(output: Path) -> Iterator[Path]:
    """Beside the output. After a failure it stays only if it holds a checkpoint or a model."""
    folder = output.with_name(f".{output.name}.training")
    with writing(output):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as cleanup, claim(folder) as free:
        if not free:
            raise SlickBrickError(
                "{path} is being trained already. Choose another name.", path=output
            )
        shutil.rmtree(folder / CHIPS, ignore_errors=True)
        with writing(output):
            (folder / CHIPS).mkdir(exist_ok=True)
        finished = False
        try:
            yield folder
            finished = True
        finally:
            shutil.rmtree(folder / CHIPS, ignore_errors=True)
            if finished or not any(folder.glob(f"{Path(MODEL).stem}.*")):
                cleanup.callback(shutil.rmtree, folder, ignore_errors=True)


def leave_brief(folder: Path, brief: Brief, feedback: Feedback) -> None:
    """What was learnt under another brief is cleared."""
    path = folder / BRIEF
    with writing(folder):
        if path.exists() and path.read_text("utf-8") == brief.to_json():
            feedback.inform(Message("Going on with the training that was interrupted."))
            return
        for stale in folder.iterdir():
            if stale.is_file() and stale.name != CLAIM_FILE:
                stale.unlink()
        path.write_text(brief.to_json(), "utf-8")
