"""The training process: it follows the brief in a folder, and reports a line at a time."""

import json
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..core.errors import SlickBrickError
from ..core.teaching.course import CHIPS, EVENT, MODEL, Brief, Chip
from .recipes import RECIPES
from .samples.own import OwnChips
from .training import Budget, best_device


def main(folder: Path) -> None:
    brief = Brief.read(folder)
    recipe, budget = RECIPES[brief.recipe], Budget(brief.seconds, brief.steps)
    weights = brief.parent or brief.encoder
    from_file = weights is not None and Path(weights).is_file()
    chips = OwnChips(Chip.all_in(folder / CHIPS))
    # It starts with the encoder's terms alone: the recipe's data is not used.
    recipe = replace(recipe, card=replace(recipe.card, sources=()))
    _tell(device=best_device().type.upper())
    try:
        recipe.make(
            partial(recipe.own_lesson, chips=chips, fine_tuning=brief.parent is not None),
            folder / MODEL,
            budget,
            start=Path(weights) if weights and from_file else True,
            options={"encoder": weights} if weights and not from_file else None,
            seed=brief.seed,
            report=lambda now: _tell(done=budget.spent(now), seconds=now.seconds, loss=now.loss),
        )
    except SlickBrickError as error:
        arguments = {name: str(value) for name, value in error.message.arguments.items()}
        _tell(error=error.message.template, arguments=arguments)
        sys.exit(1)


def _tell(**event: object) -> None:
    """Fails once whoever started the training has gone, which ends this process too."""
    sys.stdout.write(f"\n{EVENT}{json.dumps(event)}\n")
    sys.stdout.flush()
