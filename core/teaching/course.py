"""The folder through which a training process is briefed. Reading it needs no GDAL."""

import json
from dataclasses import asdict, dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from ..arrays import Pixels

BRIEF, CHIPS, MODEL = "brief.json", "chips", "model.onnx"
# Starts each line of JSON that the training process writes.
EVENT = "slickbrick "


class Label(IntEnum):
    UNKNOWN = 0
    QUIET = 1
    """Searched, with nothing reported and nobody's word on it."""
    EMPTY = 2
    HARD = 3
    """Empty, but a model took it for something."""
    FOUND = 4
    NEW = 5
    DEMOLISHED = 6
    MODIFIED = 7


@dataclass(frozen=True)
class Brief:
    recipe: str
    parent: str | None
    """The model to go on from. None starts from an encoder."""
    encoder: str | None
    seconds: float
    steps: int | None
    seed: int
    fingerprint: str
    """Of the chips and the parent. A checkpoint is only good for an equal brief."""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, folder: Path) -> "Brief":
        return cls(**json.loads((folder / BRIEF).read_text("utf-8")))


@dataclass(frozen=True)
class Chip:
    """An image as the network sees it, bands first, and a `Label` for each pixel."""

    stem: Path

    @classmethod
    def all_in(cls, folder: Path) -> list["Chip"]:
        return [
            cls(path.with_suffix("").with_suffix("")) for path in sorted(folder.glob("*.x.npy"))
        ]

    def write(self, image: Pixels, labels: Pixels) -> None:
        np.save(self.stem.with_suffix(".x.npy"), image.astype(np.float16))
        np.save(self.stem.with_suffix(".y.npy"), labels)

    def mapped(self) -> tuple[Pixels, Pixels]:
        """Left on disk, so that memory does not limit the training data."""
        image, labels = (np.load(self.stem.with_suffix(f".{x}.npy"), "r") for x in "xy")
        return image, labels
