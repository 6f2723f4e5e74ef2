"""Files that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .claims import claim
from .errors import SlickBrickError

_PREFIX = ".slickbrick-"
_DRAFTS = "drafts"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a draft path. On success the draft and its sidecars replace those at `path`."""
    with scratch_beside(path) as folder:
        yield folder / path.name
        with writing(path):
            for draft in list(folder.iterdir()):
                draft.replace(path.with_name(draft.name))


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A temporary folder. Those that killed runs left in the same place are cleared first."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        for drafts in path.parent.glob(f"{_PREFIX}*/{_DRAFTS}"):
            with claim(drafts.parent) as abandoned:
                pass
            if abandoned:
                shutil.rmtree(drafts.parent, ignore_errors=True)
        holder = tempfile.TemporaryDirectory("", _PREFIX, path.parent, ignore_cleanup_errors=True)
    with holder, claim(Path(holder.name)):
        # Made only once the folder is claimed, so that no other run takes it for abandoned.
        drafts = Path(holder.name, _DRAFTS)
        with writing(path):
            drafts.mkdir()
        yield drafts


def write_text(path: Path, text: str) -> None:
    with whole_file(path) as draft, writing(path):
        draft.write_text(text, "utf-8")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error.strerror or error) from error


def cannot_write(path: Path, cause: object) -> SlickBrickError:
    return SlickBrickError(
        "Cannot write {path}: {cause}. Choose another file, or close the program that uses it.",
        path=path,
        cause=str(cause).rstrip("."),
    )


def check_distinct(
    inputs: Iterable[str | Path | None], outputs: Iterable[str | Path | None]
) -> None:
    """No output may land on an input, or on another output."""
    taken = {Path(path).resolve() for path in inputs if path}
    for path in (Path(path) for path in outputs if path):
        if path.resolve() in taken:
            raise SlickBrickError(
                "{path} is also an input or another output of this run. Choose another file.",
                path=path,
            )
        taken.add(path.resolve())
