"""Finding models, and reading their cards without loading a runtime."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from .card import METADATA_KEY, Card, Task
from .errors import SlickBrickError
from .files import whole_file, writing

SHIPPED = Path(__file__).parents[1] / "models" / "shipped"
DEFAULTS: dict[Task, str] = {"oil": "slicknet", "change": "cadnet-light"}
MAX_MODEL_BYTES = 2**30

# What a file may carry beside its network: a twin that suits a CPU or a GPU, and a scout.
Role = Literal["cpu", "gpu", "scout"]

# Protocol buffer field numbers of ModelProto.metadata_props, and of its key and value.
_METADATA, _KEY, _VALUE = 14, 1, 2
# Those of ModelProto.graph, and of its initializers.
_GRAPH, _WEIGHT = 7, 5
# How a tensor names the file that holds its data: an entry whose key is "location".
_EXTERNAL_DATA = b"\x0a\x08location\x12"


@dataclass(frozen=True)
class ModelFile:
    path: Path
    card: Card


def shipped_models(task: Task) -> list[ModelFile]:
    """The default comes first."""
    paths = sorted(SHIPPED.glob("*.onnx"), key=lambda path: (path.stem != DEFAULTS[task], path))
    return [model for model in map(open_model, paths) if model.card.task == task]


def find_model(choice: str | Path | None, task: Task) -> ModelFile:
    """By a shipped model's name or a file's path; None is the default."""
    choice = choice or DEFAULTS[task]
    shipped = {path.stem: path for path in SHIPPED.glob("*.onnx")}
    path = shipped.get(str(choice), Path(choice))
    if not path.is_file():
        raise SlickBrickError(
            "There is no model {model}. Give the path of an ONNX file, or one of: {names}.",
            model=choice,
            names=", ".join(model.card.name for model in shipped_models(task)),
        )
    model = open_model(path)
    if model.card.task == task:
        return model
    if task == "oil":
        raise SlickBrickError(
            "{model} finds building changes, not oil slicks. Choose an oil model.", model=path.name
        )
    raise SlickBrickError(
        "{model} finds oil slicks, not building changes. Choose a change model.", model=path.name
    )


def open_model(path: Path) -> ModelFile:
    try:
        return ModelFile(path, _read_card(path, file_version(path)))
    except OSError as error:
        raise SlickBrickError(
            "Cannot read {path}: {cause}.", path=path, cause=error.strerror
        ) from error


def replace_card(path: Path, card: Card) -> None:
    _set_entry(path, METADATA_KEY, card.to_json().encode())


def add_companion(path: Path, role: Role, network: bytes) -> None:
    _set_entry(path, f"{METADATA_KEY}_{role}", base64.b64encode(network))


def companion_in(path: Path, role: Role) -> bytes | None:
    """As a whole ONNX model."""
    content = path.read_bytes()
    if not (entry := _metadata(content).get(f"{METADATA_KEY}_{role}")):
        return None
    network = base64.b64decode(entry)
    if role == "gpu":
        # It is stored without weights. A second graph field is merged into the first.
        graph = next(part for number, part, _ in _fields(memoryview(content)) if number == _GRAPH)
        weights = [whole for number, _, whole in _fields(graph) if number == _WEIGHT]
        network += _field(_GRAPH, b"".join(weights))
    _check_self_contained(network, path)
    return network


def file_version(path: Path) -> tuple[int, int]:
    """A cache key that changes when the file does."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=16)
def _read_card(path: Path, version: tuple[int, int]) -> Card:
    if version[0] > MAX_MODEL_BYTES:
        raise SlickBrickError("{model} is larger than the limit of 1 GiB.", model=path.name)
    content = path.read_bytes()
    try:
        text = _metadata(content)[METADATA_KEY].decode()
    except (IndexError, KeyError, ValueError) as error:
        raise SlickBrickError(
            "{model} is damaged or is not a SlickBrick model: it holds no model card.",
            model=path.name,
        ) from error
    _check_self_contained(content, path)
    return Card.from_json(text, path.name)


def _check_self_contained(network: bytes, path: Path) -> None:
    if _EXTERNAL_DATA in network:
        raise SlickBrickError(
            "{model} keeps its weights in other files. Export it as one file.", model=path.name
        )


def _metadata(content: bytes) -> dict[str, bytes]:
    entries = [
        {part: bytes(value) for part, value, _ in _fields(entry)}
        for number, entry, _ in _fields(memoryview(content))
        if number == _METADATA
    ]
    return {entry[_KEY].decode(): entry.get(_VALUE, b"") for entry in entries}


def _set_entry(path: Path, key: str, value: bytes) -> None:
    """The network stays byte for byte."""
    content = path.read_bytes()
    network = [whole for number, _, whole in _fields(memoryview(content)) if number != _METADATA]
    entries = [
        _field(_METADATA, _field(_KEY, name.encode()) + _field(_VALUE, text))
        for name, text in (_metadata(content) | {key: value}).items()
    ]
    with whole_file(path) as draft, writing(path):
        draft.write_bytes(b"".join([*network, *entries]))
    _read_card.cache_clear()


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """A protocol buffer message's fields: each one's number, its string, and all its bytes."""
    start = 0
    while start < len(message):
        tag, at = _varint(message, start)
        value, at = _varint(message, at)
        end = at + value if tag & 7 == 2 else at
        if tag & 7 not in (0, 2) or end > len(message):
            raise ValueError(tag)
        yield tag >> 3, message[at:end], message[start:end]
        start = end


def _field(number: int, string: bytes) -> bytes:
    shifts = range(0, max(len(string).bit_length(), 1), 7)
    *low, high = (len(string) >> shift & 0x7F for shift in shifts)
    return bytes([number << 3 | 2, *(part | 0x80 for part in low), high]) + string


def _varint(message: memoryview, start: int) -> tuple[int, int]:
    value = 0
    for index in range(10):
        byte = message[start + index]
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, start + index + 1
    raise ValueError(start)
