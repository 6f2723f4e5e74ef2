"""The settings of detection."""

from dataclasses import dataclass

from .card import Card
from .options import Option, Options, setting

DEVICES = ("auto", "cpu", "cuda", "directml", "coreml")
SCALINGS = ("auto", "amplitude", "power", "db")


@dataclass(frozen=True, kw_only=True)
class Settings(Options):
    model: str | None = setting(
        Option(
            "MODEL",
            "model",
            "Model",
            "The name of a shipped model, or the path of a SlickBrick ONNX file. "
            "Empty takes the default model.",
        )
    )
    threshold: float | None = setting(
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
    min_area_m2: float | None = setting(
        Option(
            "MIN_AREA",
            "number",
            "Minimum area (m²)",
            "Smaller detections are dropped. Empty takes the model's own.",
            minimum=0,
            maximum=1e12,
        )
    )
    device: str = setting(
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
    pixel_size_m: float | None = setting(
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

    def threshold_for(self, card: Card) -> float:
        return self.threshold or card.threshold


@dataclass(frozen=True, kw_only=True)
class OilSettings(Settings):
    band: int | None = setting(
        Option(
            "BAND",
            "band",
            "Band",
            "The band to search. Empty takes the co-polarised one (VV or HH).",
            minimum=1,
            maximum=65_535,
        )
    )
    scaling: str = setting(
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
    mask_land: bool = setting(
        Option(
            "MASK_LAND",
            "flag",
            "Mask land",
            "Leave out land and inland water. Turn it off to search a lake or a river.",
            default=True,
            advanced=True,
        )
    )
    land_buffer_m: float = setting(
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
    acquired: str | None = setting(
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
    align: bool = setting(
        Option(
            "ALIGN",
            "flag",
            "Align the images",
            "Measure and remove misregistration between the two dates.",
            default=True,
        )
    )
    square: bool = setting(
        Option(
            "SQUARE",
            "flag",
            "Square the outlines",
            "Replace pixel outlines by straight walls and right angles, where a building has them.",
            default=False,
        )
    )
