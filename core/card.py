"""A model's card: the versioned metadata inside its ONNX file."""

import json
from dataclasses import asdict, astuple, dataclass, field
from typing import Any, Literal

from .errors import SlickBrickError

Task = Literal["oil", "change"]

METADATA_KEY = "slickbrick"
FORMAT_VERSION = 1


def is_dense(encoder: str) -> bool:
    """Whether a CADNet with this encoder is the full one."""
    return encoder.startswith("densenet")


@dataclass(frozen=True)
class Tiling:
    """The tiles that a network takes: any multiple of `multiple_px`, best at `size_px`."""

    size_px: int
    overlap_px: int
    multiple_px: int


@dataclass(frozen=True)
class Source:
    """A data set or pretrained encoder that a model learnt from."""

    name: str
    terms: str


@dataclass(frozen=True)
class Card:
    name: str
    title: str
    task: Task
    summary: str
    pixel_m: float
    tiling: Tiling
    threshold: float
    """The score that a detection needs."""
    outline_threshold: float
    """The pixel score at which a detection is outlined."""
    min_area_px: int
    architecture: str
    options: dict[str, Any] = field(default_factory=dict)
    """What rebuilds the network for fine-tuning."""
    enhancements: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    terms: str = ""
    training: str = ""
    parent: str = ""
    """The title of the model that it was compared with when it was trained."""
    scores: dict[str, float] = field(default_factory=dict)
    limits: str = ""

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT_VERSION, **asdict(self)}, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str, origin: str) -> "Card":
        try:
            fields = json.loads(text)
            if fields.pop("format") > FORMAT_VERSION:
                raise SlickBrickError(
                    "{model} was made by a newer SlickBrick. Update the plugin to use it.",
                    model=origin,
                )
            fields["tiling"] = Tiling(**fields["tiling"])
            fields["sources"] = tuple(Source(**source) for source in fields["sources"])
            fields["enhancements"] = tuple(fields["enhancements"])
            card = cls(**fields)
            card._check()
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            raise SlickBrickError(
                "The card inside {model} is damaged ({cause}). Export the model again.",
                model=origin,
                cause=error,
            ) from error
        return card

    def _check(self) -> None:
        tiling = self.tiling
        texts = [value for name, value in vars(self).items() if Card.__annotations__[name] is str]
        texts += [text for source in self.sources for text in astuple(source)]
        sound = {
            "text": all(isinstance(text, str) for text in texts),
            "scores": all(isinstance(score, int | float) for score in self.scores.values()),
            "options": isinstance(self.options, dict),
            "task": self.task in ("oil", "change"),
            "pixel_m": 0 < self.pixel_m < 1e4,
            "threshold": 0 < self.threshold < 1 and 0 < self.outline_threshold < 1,
            "enhancements": set(self.enhancements) <= {"clahe", "nlm"},
            "min_area_px": self.min_area_px >= 0,
            "tiling": all(isinstance(length, int) for length in astuple(tiling))
            and 0 < tiling.multiple_px <= tiling.size_px <= 4096
            and tiling.size_px % tiling.multiple_px == 0
            and 0 <= 2 * tiling.overlap_px <= tiling.size_px,
        }
        for name, holds in sound.items():
            if not holds:
                raise ValueError(name)
