"""The settings of training and of assessment."""

from dataclasses import dataclass

from ..options import Option, Options, setting

NETWORKS = ("light", "full")


@dataclass(frozen=True, kw_only=True)
class TrainSettings(Options):
    name: str | None = setting(
        Option("NAME", "text", "Name", "What the model is called. Empty names it after its file.")
    )
    minutes: float = setting(
        Option(
            "MINUTES",
            "number",
            "Minutes",
            "How long to train. Preparing and validating come on top.",
            default=10.0,
            minimum=0.01,
            maximum=100_000,
        )
    )
    start: str = setting(
        Option(
            "START",
            "choice",
            "Start from",
            "A model learns quickest and needs no download, but passes on its terms of use. "
            "A general encoder is downloaded once, and needs more labels and time.",
            default="model",
            choices=("model", "encoder"),
        )
    )
    parent: str | None = setting(
        Option(
            "MODEL",
            "model",
            "Parent model",
            "The model to start from and to compare with. Empty takes the shipped one.",
        )
    )
    encoder: str | None = setting(
        Option(
            "ENCODER",
            "text",
            "Encoder",
            "Another encoder to start from: its name in timm, or a file of weights for the "
            "network's own.",
            advanced=True,
        )
    )
    seed: int = setting(
        Option(
            "SEED",
            "integer",
            "Seed",
            "Fixes the first weights and the order of the samples.",
            default=0,
            minimum=0,
            maximum=2**31 - 1,
            advanced=True,
        )
    )
    steps: int | None = setting(
        Option(
            "STEPS",
            "integer",
            "Steps",
            "Train for this many steps instead of minutes. On a CPU, the same seed then gives "
            "the same model.",
            minimum=1,
            maximum=10**8,
            advanced=True,
        )
    )


@dataclass(frozen=True, kw_only=True)
class TrainChangeSettings(TrainSettings):
    network: str = setting(
        Option(
            "NETWORK",
            "choice",
            "Network size",
            "The full CADNet is the paper's. None is shipped, and it wants a GPU.",
            default="light",
            choices=NETWORKS,
        )
    )


@dataclass(frozen=True, kw_only=True)
class AssessSettings(Options):
    match_iou: float = setting(
        Option(
            "MATCH_IOU",
            "number",
            "Overlap for a hit",
            "A detection hits an object if their intersection over union is above this. "
            "At 0, any overlap is a hit.",
            default=0.5,
            minimum=0.00,
            maximum=0.99,
            advanced=True,
        )
    )


# What says how images are read, as opposed to what is reported.
READING = ("BAND", "SCALING", "MASK_LAND", "PIXEL_SIZE", "ALIGN", "DEVICE")
