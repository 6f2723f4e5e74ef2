"""What it takes to make a model, and making it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from ...core.card import Card, Source
from ...core.errors import SlickBrickError
from ...core.files import whole_file
from ..export import export, recover
from ..networks import ARCHITECTURES
from ..networks.base import Network
from ..networks.layers import Pretrained
from ..quantise import quantise
from ..training import Budget, Lesson, Progress, best_device, train

IMAGENET = Source(
    "ImageNet-1k encoder weights from timm",
    "Apache 2.0; ImageNet's images are for non-commercial research",
)


@dataclass(frozen=True)
class Recipe:
    card: Card
    lesson: Callable[..., Lesson]
    """From the network and `data`, the folder of public sets."""
    own_lesson: Callable[..., Lesson]
    """From the network, the user's `chips`, and whether it is `fine_tuning`."""
    minutes: float

    def make(
        self,
        lesson_for: Callable[[Network], Lesson],
        output: Path,
        budget: Budget,
        *,
        start: Pretrained = True,
        options: dict[str, Any] | None = None,
        seed: int = 0,
        report: Callable[[Progress], None] = lambda _: None,
    ) -> Card:
        """Train and export. `start` is a SlickBrick model to go on from, or encoder weights.

        A checkpoint beside the output lets a run that was killed resume.
        """
        torch.manual_seed(seed)
        if isinstance(start, Path) and start.suffix == ".onnx":
            network, parent = recover(start, self.card.architecture)
            card = replace(self.card, pixel_m=parent.pixel_m, tiling=parent.tiling)
            history, inherited = f"{parent.training} Then ", parent.sources
        else:
            network, card, history = self._untrained(start, options or {}), self.card, ""
            from_file = isinstance(start, Path)
            inherited = (Source(Path(str(start)).name, "") if from_file else IMAGENET,)
        lesson = lesson_for(network)
        checkpoint = output.with_suffix(".checkpoint")
        done = train(lesson, budget, checkpoint, seed=seed, report=report)
        card = replace(
            card,
            options=network.options,
            enhancements=network.enhancements,
            sources=tuple(dict.fromkeys([*card.sources, *inherited])),
            training=f"{history}{done.step * lesson.batch_size:,} samples "
            f"in {done.seconds / 60:.3g} minutes on {best_device().type.upper()}.",
        )
        with whole_file(output) as draft:
            export(network, card, draft)
            if network.quantised:
                quantise(draft, network.quantised, lesson.sampler)
        checkpoint.unlink()
        return card

    def _untrained(self, start: Pretrained, options: dict[str, Any]) -> Network:
        build = ARCHITECTURES[self.card.architecture]
        try:
            return build(**self.card.options | options, pretrained=start)
        # A download, a file of weights and an unsuitable encoder each fail in their own way.
        except Exception as error:
            raise SlickBrickError(
                "Cannot load the encoder ({cause}). Check its name and the connection, or give a "
                "file of its weights.",
                cause=" ".join(str(error).split())[:300],
            ) from error
