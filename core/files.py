"""Files that appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .claims import claim
from .errors import SlickBrickError

_PREFIX = ".slickbrick-"
_DRAFTS = "drafts"
_LAYER = "|layername="
# GDAL and SQLite would take these for a part of the file that replaces theirs.
_SIDECARS = (".aux.xml", ".ovr", "-journal", "-shm", "-wal")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a draft path. On success the draft and its sidecars replace those at `path`."""
    with scratch_beside(path) as folder:
        yield folder / path.name
        with writing(path):
            drafts = {draft.name: draft for draft in folder.iterdir()}
            for name, draft in drafts.items():
                draft.replace(path.with_name(name))
            for stale in {path.name + ending for ending in _SIDECARS} - drafts.keys():
                path.with_name(stale).unlink(missing_ok=True)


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
        # On Windows, a file from one of tempfile's folders stays private to its owner when moved.
        holder = path.parent / f"{_PREFIX}{secrets.token_hex(4)}"
        holder.mkdir()
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, holder, ignore_errors=True)
        stack.enter_context(claim(holder))
        # Made only once the folder is claimed, so that no other run takes it for abandoned.
        drafts = holder / _DRAFTS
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


def split_layer(source: str | Path) -> tuple[Path, str]:
    """The parts of `file|layername=name`. A plain path has an empty name."""
    file, _, name = str(source).partition(_LAYER)
    return Path(file), name


def layer_in(path: Path, name: str | None = None) -> str:
    """What writing a layer replaces: a whole file, or one table of a GeoPackage."""
    return f"{path}{_LAYER}{name or path.stem}" if path.suffix.lower() == ".gpkg" else str(path)


def check_distinct(
    inputs: Iterable[str | Path | None], outputs: Iterable[str | Path | None]
) -> None:
    """No output may land on an input, or on another output. Two layers may share a file."""
    taken = [path for path in inputs if path]
    for path in filter(None, outputs):
        if any(_overlap(path, other) for other in taken):
            raise SlickBrickError(
                "{path} is also an input or another output of this run. Choose another file.",
                path=path,
            )
        taken.append(path)


def _overlap(first: str | Path, second: str | Path) -> bool:
    (file, name), (other_file, other_name) = split_layer(first), split_layer(second)
    apart = name and other_name and name.lower() != other_name.lower()
    return not apart and file.resolve() == other_file.resolve()
