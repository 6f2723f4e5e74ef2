"""`slickbrick assess`: a layer against a reference, or a model on a data set."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import SlickBrickError
from ..core.feedback import Feedback
from ..core.files import check_distinct, layer_in, write_text
from ..core.settings import ChangeSettings, OilSettings, Settings
from ..core.teaching.settings import AssessSettings
from .arguments import Commands, add_command, add_options, read_options

if TYPE_CHECKING:
    from ..core.assess import Figures
    from ..core.assessment import Assessment


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "assess", "measure detections against the truth")
    parser.add_argument("detections", type=Path, nargs="?", help="a polygon layer")
    parser.add_argument("reference", type=Path, nargs="?", help="the true polygons, or a mask")
    parser.add_argument("--area", type=Path, help="the ground where the reference is complete")
    parser.add_argument("-o", "--output", type=Path, help="write hits, misses and false alarms")
    parser.add_argument("--folder", type=Path, help="a data set to run a model on, instead")
    parser.add_argument("--report", type=Path, help="write the figures and their plot as HTML")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_options(parser, AssessSettings)
    add_options(parser, Settings, ("MODEL", "THRESHOLD", "DEVICE"))
    parser.set_defaults(run=_run)


def table_text(figures: "Figures") -> str:
    rows = [map(str, row) for row in (figures.header, *figures.rows)]
    return "\n".join("{:24}{:>10}{:>11}".format(*row) for row in rows)


def _run(arguments: argparse.Namespace, feedback: Feedback) -> str:
    from ..core.assess import Figures

    layers = [arguments.detections, arguments.reference, arguments.area]
    if any([*layers, arguments.output]) if arguments.folder else not arguments.reference:
        arguments.misused("give DETECTIONS and REFERENCE, or else only --folder")
    if (arguments.model or arguments.threshold) and not arguments.folder:
        arguments.misused("--model and --threshold need --folder")
    check_distinct(layers, [arguments.output and layer_in(arguments.output), arguments.report])
    match_iou = read_options(AssessSettings, arguments).match_iou
    measure = _on_data_set if arguments.folder else _of_layer
    figures = Figures(measure(arguments, match_iou, feedback))
    if arguments.report:
        subject = arguments.folder or arguments.detections
        write_text(arguments.report, figures.report(subject.name))
    return json.dumps(figures.values) if arguments.json else table_text(figures)


def _of_layer(arguments: argparse.Namespace, match_iou: float, feedback: Feedback) -> "Assessment":
    from ..core.assess import assess
    from ..core.polygon_files import read_features, read_labels, read_polygons
    from ..core.vectors import write_table

    found = read_features(arguments.detections, result=True)
    area = read_polygons(arguments.area) if arguments.area else None
    comparison = assess(found, read_labels(arguments.reference), area, match_iou, feedback)
    if arguments.output:
        write_table(arguments.output, comparison.outcomes(found.crs_wkt))
    return comparison.assessment


def _on_data_set(
    arguments: argparse.Namespace, match_iou: float, feedback: Feedback
) -> "Assessment":
    from ..core.teaching.layouts import read_data_set
    from ..core.teaching.validation import score

    data_set = read_data_set(arguments.folder)
    split = "test" if len(data_set.splits) > 1 else next(iter(data_set.splits))
    if not (examples := data_set.examples(split, feedback)):
        raise SlickBrickError(
            "{folder} has no test split. Give the folder of the split that you mean.",
            folder=arguments.folder,
        )
    settings = read_options(OilSettings if data_set.task == "oil" else ChangeSettings, arguments)
    return score(examples, settings, feedback.hushed(), match_iou)
