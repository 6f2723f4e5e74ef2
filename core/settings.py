"""Each parameter's default, range and help, for the dock, Processing and the command alike."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from .errors import SlickBrickError

Kind = Literal["number", "band", "flag", "choice", "time", "model"]

DEVICES = ("auto", "cpu", "cuda", "directml", "coreml")
SCALINGS = ("auto", "amplitude", "power", "db")


@dataclass(frozen=True)
class Option:
    id: str
    """The Processing parameter; in lower case with hyphens, the command's flag."""
    kind: Kind
    label: str
    help: str
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()
    advanced: bool = False

    def check(self, value: Any) -> None:
        if value is None:
            return
        if self.choices and value not in self.choices:
            raise SlickBrickError(
                "{option} must be one of {choices}, not {value}.",
                option=self.id,
                choices=", ".join(self.choices),
                value=value,
            )
        if None not in (self.minimum, self.maximum) and not self.minimum <= value <= self.maximum:
            raise SlickBrickError(
                "{option} must be between {minimum} and {maximum}, not {value}.",
                option=self.id,
                minimum=self.minimum,
                maximum=self.maximum,
                value=value,
            )


def _setting(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str | None = _setting(
        Option(
            "MODEL",
            "model",
            "Model",
            "The name of a shipped model, or the path of a SlickBrick ONNX file. "
            "Empty takes the default model.",
        )
    )
    threshold: float | None = _setting(
        Option(
            "THRESHOLD",
            "number",
            "Score threshold",
            "The score that a detection needs. Lower finds more, with more false alarms. "
            "Empty takes the model's own.",
            minimum=0.01,
            maximum=0.99,
        )
    )
    min_area_m2: float | None = _setting(
        Option(
            "MIN_AREA",
            "number",
            "Minimum area (m²)",
            "Smaller detections are dropped. Empty takes the model's own.",
            minimum=0,
            maximum=1e12,
        )
    )
    device: str = _setting(
        Option(
            "DEVICE",
            "choice",
            "Device",
            "Where the network runs. Automatic takes the best device that works.",
            default="auto",
            choices=DEVICES,
            advanced=True,
        )
    )
    pixel_size_m: float | None = _setting(
        Option(
            "PIXEL_SIZE",
            "number",
            "Pixel size (m)",
            "The ground size of a pixel, for an image that has no georeferencing.",
            minimum=0.001,
            maximum=10_000,
            advanced=True,
        )
    )

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every option, by the name of its attribute."""
        return {item.name: item.metadata["option"] for item in fields(cls)}

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            option.check(getattr(self, name))


@dataclass(frozen=True, kw_only=True)
class OilSettings(Settings):
    band: int | None = _setting(
        Option(
            "BAND",
            "band",
            "Band",
            "The band to search. Empty takes the co-polarised one (VV or HH).",
            minimum=1,
            maximum=65_535,
        )
    )
    scaling: str = _setting(
        Option(
            "SCALING",
            "choice",
            "Pixel values",
            "Whether the pixels are amplitude, power or decibels. Automatic tells from the values.",
            default="auto",
            choices=SCALINGS,
            advanced=True,
        )
    )
    mask_land: bool = _setting(
        Option(
            "MASK_LAND",
            "flag",
            "Mask land",
            "Leave out land and inland water. Turn it off to search a lake or a river.",
            default=True,
            advanced=True,
        )
    )
    land_buffer_m: float = _setting(
        Option(
            "LAND_BUFFER",
            "number",
            "Land buffer (m)",
            "Also leave out water within this distance of land.",
            default=0.0,
            minimum=0,
            maximum=100_000,
            advanced=True,
        )
    )
    acquired: str | None = _setting(
        Option(
            "ACQUIRED",
            "time",
            "Acquisition time",
            "When the scene was taken, such as 2024-05-31T17:30:00, in UTC unless it names an "
            "offset. Empty takes it from the scene's name or metadata.",
            advanced=True,
        )
    )


@dataclass(frozen=True, kw_only=True)
class ChangeSettings(Settings):
    align: bool = _setting(
        Option(
            "ALIGN",
            "flag",
            "Align the images",
            "Measure and remove misregistration between the two dates.",
            default=True,
        )
    )
    square: bool = _setting(
        Option(
            "SQUARE",
            "flag",
            "Square the outlines",
            "Replace pixel outlines by straight walls and right angles, where a building has them.",
            default=False,
        )
    )
