"""What it takes to make a model, and making it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...core.card import Card, Source
from ..export import export, recover
from ..networks import ARCHITECTURES
from ..networks.layers import Pretrained
from ..training import Lesson, Progress, best_device, train

IMAGENET = Source(
    "ImageNet-1k encoder weights from timm",
    "Apache 2.0; ImageNet's images are for non-commercial research",
)


@dataclass(frozen=True)
class Recipe:
    card: Card
    lesson: Callable[[Any, Path], Lesson]
    """From the network and the data folder."""
    minutes: float

    def make(
        self,
        data: Path,
        output: Path,
        *,
        minutes: float | None = None,
        start: Pretrained = True,
        options: dict[str, Any] | None = None,
        seed: int = 0,
        report: Callable[[Progress], None] = lambda _: None,
    ) -> Card:
        """Train and export. `start` is a SlickBrick model to go on from, or encoder weights.

        A checkpoint beside the output lets a run that was killed resume.
        """
        if isinstance(start, Path) and start.suffix == ".onnx":
            network, parent = recover(start, self.card.architecture)
            history = f"{parent.training} Then "
        else:
            build = ARCHITECTURES[self.card.architecture]
            network, history = build(**self.card.options | (options or {}), pretrained=start), ""
        lesson = self.lesson(network, data)
        checkpoint = output.with_suffix(".checkpoint")
        budget_s = 60 * (minutes or self.minutes)
        done = train(lesson, budget_s, checkpoint, seed=seed, report=report)
        card = replace(
            self.card,
            options=network.options,
            enhancements=network.enhancements,
            training=f"{history}{done.step * lesson.batch_size:,} samples "
            f"in {done.seconds / 60:.0f} minutes on {best_device().type.upper()}.",
        )
        export(network, card, output)
        checkpoint.unlink()
        return card
