"""`slickbrick train`: on the user's own imagery, or one of the project's recipes."""

import argparse
import json
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..core.catalog import find_model
from ..core.errors import SlickBrickError
from ..core.feedback import Feedback
from ..core.files import check_distinct, write_text
from ..core.settings import ChangeSettings, OilSettings, Settings
from ..core.teaching.settings import READING, TrainChangeSettings, TrainSettings
from .arguments import Commands, add_command, add_options, read_options
from .assess import table_text

if TYPE_CHECKING:
    from ..core.teaching.examples import Example

# Listed here because importing them takes torch, and seconds.
RECIPES = ("slicknet", "res6-deep11", "cadnet-light", "cadnet")


def add_to(commands: Commands) -> None:
    kinds = commands.add_parser("train", help="train a model").add_subparsers(
        required=True, metavar="WHAT"
    )
    oil = add_command(kinds, "oil", "an oil model, from your slicks or from clean sea alone")
    oil.add_argument("images", nargs="*", metavar="SCENE", help="SAR scenes")
    _add_teaching(oil, TrainSettings, OilSettings)
    oil.set_defaults(task="oil")
    change = add_command(kinds, "change", "a building model, from your changes")
    change.add_argument("images", nargs="*", metavar="BEFORE AFTER", help="colour images")
    _add_teaching(change, TrainChangeSettings, ChangeSettings)
    change.set_defaults(task="change")
    for name in RECIPES:
        recipe = _add_recipe(kinds, name, f"the project's {name}, from the public sets")
        recipe.add_argument("--start", type=Path, help="a model to go on from, or encoder weights")
        recipe.add_argument("--options", type=json.loads, help="the network's options, as JSON")
        recipe.set_defaults(run=_follow_recipe, recipe=name)
    scout = _add_recipe(kinds, "scout", "a quick first look at the sea, for a finished SlickNet")
    scout.add_argument("model", help="a name or a file; the output is a copy with the scout")
    scout.set_defaults(run=_add_scout)


def _add_recipe(kinds: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    parser = add_command(kinds, name, summary)
    parser.add_argument("--data", type=Path, required=True, help="the folder of training sets")
    parser.add_argument("-o", "--output", type=Path, default=f"{name}.onnx")
    parser.add_argument("--minutes", type=float, help="the time budget")
    add_options(parser, TrainSettings, ("SEED", "STEPS"))
    return parser


def _add_teaching(
    parser: argparse.ArgumentParser, kind: type[TrainSettings], reading: type[Settings]
) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .onnx file to write")
    parser.add_argument("--labels", type=Path, help="polygons, a reviewed result, or a mask")
    parser.add_argument("--area", type=Path, help="the ground that was labelled, or clean sea")
    parser.add_argument("--folder", type=Path, help="a data set, instead of images and labels")
    parser.add_argument("--report", type=Path, help="write the loss curve and scores as HTML")
    parser.add_argument("--python", help="the Python that has torch; this one by default")
    add_options(parser, kind)
    add_options(parser, reading, READING)
    parser.set_defaults(run=_teach, kind=kind, reading=reading)


def _teach(arguments: argparse.Namespace, feedback: Feedback) -> str:
    from dataclasses import replace

    from ..core.assess import Figures
    from ..core.child import Python
    from ..core.teaching.layouts import read_data_set
    from ..core.teaching.plan import Plan
    from ..core.teaching.teach import teach
    from ..core.teaching.validation import score

    if bool(arguments.folder) == bool(arguments.images):
        arguments.misused("give either images or --folder")
    check_distinct(
        [*arguments.images, arguments.labels, arguments.area], [arguments.output, arguments.report]
    )
    settings = read_options(arguments.kind, arguments)
    reading = read_options(arguments.reading, arguments)
    if arguments.folder:
        data_set = read_data_set(arguments.folder, arguments.task)
        plan = Plan.of(settings, reading, labelled=data_set.labelled)
        examples, validation, test = (
            data_set.examples(s, feedback) for s in ("train", "val", "test")
        )
    else:
        plan = Plan.of(settings, reading, labelled=bool(arguments.labels))
        examples, validation, test = (
            _examples(arguments, plan.parent.card.pixel_m, feedback),
            [],
            [],
        )
    python = Python(arguments.python) if arguments.python else Python()
    outcome = teach(plan, examples, arguments.output, python, feedback, validation)
    if arguments.report:
        write_text(arguments.report, outcome.report())
    summary = f"{outcome.summary} Wrote {arguments.output}"
    if test and not plan.from_clean_sea:
        tested = score(test, replace(reading, model=str(arguments.output)), feedback.hushed())
        summary += f"\nOn the test split:\n{table_text(Figures(tested))}"
    return summary


def _examples(arguments: argparse.Namespace, pixel_m: float, feedback: Feedback) -> list["Example"]:
    from ..core.inputs import raster_inputs
    from ..core.polygon_files import read_labels, read_polygons
    from ..core.teaching.examples import label_pair, label_scenes

    images = raster_inputs(arguments.images)
    labels = read_labels(arguments.labels) if arguments.labels else None
    area = read_polygons(arguments.area) if arguments.area else None
    if arguments.task == "oil":
        return label_scenes(images, labels, area, pixel_m, feedback)
    return label_pair(tuple(images), labels, area, pixel_m, feedback)


def _recipes() -> ModuleType:
    try:
        from ..models import recipes
    except ImportError as error:
        raise SlickBrickError(
            "Training needs {package}. Install SlickBrick with its train extra.", package=error.name
        ) from error
    return recipes


def _schedule(arguments: argparse.Namespace, minutes: float, feedback: Feedback) -> dict[str, Any]:
    from ..models.training import Budget

    budget = Budget(60 * (arguments.minutes or minutes), arguments.steps)
    return {
        "budget": budget,
        "seed": arguments.seed,
        "report": lambda done: feedback.progress(budget.spent(done)),
    }


def _follow_recipe(arguments: argparse.Namespace, feedback: Feedback) -> str:
    recipe = _recipes().RECIPES[arguments.recipe]
    card = recipe.make(
        partial(recipe.lesson, data=arguments.data),
        arguments.output,
        start=arguments.start or True,
        options=arguments.options,
        **_schedule(arguments, recipe.minutes, feedback),
    )
    return f"{card.training} Wrote {arguments.output}"


def _add_scout(arguments: argparse.Namespace, feedback: Feedback) -> str:
    scout, model = _recipes().scout, find_model(arguments.model, "oil").path
    schedule = _schedule(arguments, scout.MINUTES, feedback)
    scout.add_scout(model, arguments.data, arguments.output, **schedule)
    return f"Wrote {arguments.output}"
