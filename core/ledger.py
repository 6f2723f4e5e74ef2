"""Finished parts of a long run, kept as files so that a rerun skips them."""

import json
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from .card import Card
from .files import whole_file, writing
from .findings import Findings, Traced
from .outlines import Outlines
from .result import Detection, Result
from .windows import Window


class Ledger:
    """An entry is deflated JSON. One that fails its checksum counts as missing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Any:
        try:
            return json.loads(zlib.decompress(self._path(key).read_bytes()), object_hook=_decode)
        except (OSError, zlib.error):
            return None

    def put(self, key: str, part: Result | Findings) -> None:
        with whole_file(self._path(key)) as draft, writing(self._folder):
            draft.write_bytes(zlib.compress(json.dumps(part, default=_encode).encode(), 1))

    def drop(self, key: str) -> None:
        with writing(self._folder):
            self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.part"


_RECORDS = {kind.__name__: kind for kind in (Result, Detection, Findings, Traced, Outlines, Window)}


def _encode(value: Any) -> dict[str, Any]:
    match value:
        case shapely.Geometry():
            return {"$": "shape", "is": value.wkb_hex}
        case np.ndarray():
            return {"$": "array", "is": value.tolist(), "of": value.dtype.name}
        case datetime():
            return {"$": "time", "is": value.isoformat()}
        case Card():
            return {"$": "card", "is": value.to_json()}
    return {"$": type(value).__name__, "is": {f: getattr(value, f) for f in value.__match_args__}}


def _decode(entry: dict[str, Any]) -> Any:
    match entry.get("$"):
        case None:
            return entry
        case "shape":
            return shapely.from_wkb(entry["is"])
        case "array":
            return np.array(entry["is"], entry["of"])
        case "time":
            return datetime.fromisoformat(entry["is"])
        case "card":
            return Card.from_json(entry["is"], "")
    return _RECORDS[entry["$"]](**entry["is"])
