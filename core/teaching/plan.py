"""Which network is trained, from what, and what its card will say."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from ..card import Card, Source, is_dense
from ..catalog import ModelFile, find_model
from ..errors import Message, SlickBrickError
from ..inputs import without_keys
from ..settings import OilSettings, Settings
from .course import Brief
from .examples import Example
from .settings import TrainChangeSettings, TrainSettings

_OWN_TERMS = Message("Those of the imagery and labels that it learnt from.").template
_SUMMARY = Message("Trained on its owner’s imagery.").template
_LIMITS = Message(
    "It is validated only on ground beside that which it learnt from, and may do worse than its "
    "parent elsewhere."
).template
_NAMED_IMAGES = 3


@dataclass(frozen=True)
class Plan:
    recipe: str
    parent: ModelFile
    """What the new model is compared with, whether or not it starts from it."""
    settings: TrainSettings
    reading: Settings

    @classmethod
    def of(cls, settings: TrainSettings, reading: Settings, *, labelled: bool = True) -> "Plan":
        """An oil model with no labels learns from clean sea."""
        full = isinstance(settings, TrainChangeSettings) and settings.network == "full"
        if isinstance(reading, OilSettings):
            recipe = "slicknet" if labelled else "res6-deep11"
            parent = find_model(settings.parent or recipe, "oil")
            suits = parent.card.architecture == recipe
        else:
            parent = find_model(settings.parent, "change")
            dense = is_dense(str(parent.card.options.get("encoder")))
            recipe = "cadnet" if full or (dense and settings.start == "model") else "cadnet-light"
            suits = parent.card.architecture == "cadnet" and dense >= full
        plan = cls(recipe, parent, settings, reading)
        if plan.fine_tunes and not suits:
            raise SlickBrickError(
                "This trains the network {network}, which cannot start from {model}. Choose "
                "another parent, or start from an encoder.",
                network=recipe,
                model=parent.card.title,
            )
        return plan

    @property
    def fine_tunes(self) -> bool:
        return self.settings.start == "model" and not self.settings.encoder

    @property
    def from_clean_sea(self) -> bool:
        return self.recipe == "res6-deep11"

    def brief(self, chips_fingerprint: str) -> Brief:
        settings = self.settings
        digest = hashlib.sha256(chips_fingerprint.encode() + self.parent.path.read_bytes())
        return Brief(
            self.recipe,
            str(self.parent.path.resolve()) if self.fine_tunes else None,
            settings.encoder,
            60 * settings.minutes,
            settings.steps,
            settings.seed,
            digest.hexdigest(),
        )

    def card(self, trained: Card, output: Path, examples: list[Example]) -> Card:
        """`trained` has the network, and the sources of the weights that it started from."""
        images = [image for example in examples for image in example.images]
        names = [image.name or Path(without_keys(image.path)).name for image in images]
        listed = ", ".join(names[:_NAMED_IMAGES]) + " …" * (len(names) > _NAMED_IMAGES)
        return replace(
            trained,
            name=output.stem,
            title=self.settings.name or output.stem,
            summary=_SUMMARY,
            parent=self.parent.card.title,
            sources=tuple(dict.fromkeys([Source(listed, _OWN_TERMS), *trained.sources])),
            terms=self.parent.card.terms if self.fine_tunes else _OWN_TERMS,
            limits=_LIMITS,
        )
