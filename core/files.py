"""Files that appear whole or not at all."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import SlickBrickError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a draft path. On success the draft and its sidecars replace those at `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(
            prefix=".slickbrick-", dir=path.parent, ignore_cleanup_errors=True
        )
    except OSError as error:
        raise cannot_write(path, error.strerror) from error
    with folder:
        yield Path(folder.name) / path.name
        try:
            for draft in Path(folder.name).iterdir():
                draft.replace(path.with_name(draft.name))
        except OSError as error:
            raise cannot_write(path, error.strerror) from error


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
