"""The `slickbrick` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from .core.errors import CancelledError, Message, SlickBrickError
from .core.feedback import Feedback
from .core.files import check_distinct, whole_file
from .core.inputs import RasterInput
from .core.settings import ChangeSettings, OilSettings, Option, Settings
from .core.version import VERSION

AnySettings = TypeVar("AnySettings", bound=Settings)

_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
_TYPES = {"number": float, "band": int}
_INTERRUPTED = 130


class _Terminal(Feedback):
    def __init__(self, bar: tqdm) -> None:
        self._bar = bar

    def progress(self, fraction: float) -> None:
        self._bar.update(fraction - self._bar.n)

    def inform(self, message: Message) -> None:
        if not self._bar.disable:
            tqdm.write(str(message), sys.stderr)

    def warn(self, message: Message) -> None:
        tqdm.write(f"Warning: {message}", sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        with tqdm(total=1, bar_format=_BAR, disable=arguments.quiet, leave=False) as bar:
            summary = arguments.run(arguments, _Terminal(bar))
    except SlickBrickError as error:
        sys.stderr.write(f"slickbrick: {error}\n")
        return 1
    except (CancelledError, KeyboardInterrupt):
        sys.stderr.write("slickbrick: cancelled\n")
        return _INTERRUPTED
    sys.stdout.write(f"{summary}\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "slickbrick", description="Find potential oil slicks, and building changes."
    )
    parser.add_argument("--version", action="version", version=f"slickbrick {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    oil = commands.add_parser("oil", help="find potential oil slicks in a SAR scene")
    oil.add_argument("scene", help="a raster, or a Sentinel-1 SAFE folder, zip or manifest")
    _add_detection(oil, OilSettings)
    oil.add_argument("--land", type=Path, help="polygons to use instead of the built-in shoreline")
    oil.set_defaults(run=_oil)

    change = commands.add_parser("change", help="find building changes between two images")
    change.add_argument("before", help="the earlier colour image")
    change.add_argument("after", help="the later colour image")
    _add_detection(change, ChangeSettings)
    change.add_argument("--attention", type=Path, help="write the attention map to this GeoTIFF")
    change.set_defaults(run=_change)

    train = commands.add_parser("train", help="train one of the project's models")
    train.add_argument("name", help="slicknet, res6-deep11, cadnet-light or cadnet")
    train.add_argument("--data", type=Path, required=True, help="the folder of training sets")
    train.add_argument("-o", "--output", type=Path, help="the model to write; NAME.onnx by default")
    train.add_argument("--minutes", type=float, help="the time budget")
    train.add_argument("--start", type=Path, help="a model to go on from, or encoder weights")
    train.add_argument("--options", type=json.loads, help="the network's options, as JSON")
    train.add_argument("--seed", type=int, default=0)
    train.set_defaults(run=_train)

    for command in (oil, change, train):
        command.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    return parser


def _add_detection(parser: argparse.ArgumentParser, settings: type[Settings]) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="a .gpkg, .geojson or .shp file"
    )
    parser.add_argument("--layer", help="the layer to write in a GeoPackage")
    parser.add_argument("--aoi", type=Path, help="search only inside these polygons")
    parser.add_argument("--scores", type=Path, help="write the score raster to this GeoTIFF")
    parser.add_argument("--searched", type=Path, help="write the ground that was searched here")
    for name, option in settings.options().items():
        parser.add_argument(
            "--" + option.id.lower().replace("_", "-"),
            dest=name,
            default=option.default,
            help=option.help,
            **_parsing(option),
        )


def _parsing(option: Option) -> dict[str, Any]:
    if option.kind == "flag":
        return {"action": argparse.BooleanOptionalAction}
    if option.choices:
        return {"choices": option.choices, "type": str.lower}
    return {"type": _TYPES.get(option.kind, str), "metavar": option.id}


def _settings(kind: type[AnySettings], arguments: argparse.Namespace) -> AnySettings:
    return kind(**{name: getattr(arguments, name) for name in kind.options()})


def _oil(arguments: argparse.Namespace, feedback: Feedback) -> str:
    from .core.oil import detect_oil
    from .core.polygon_files import read_polygons

    land = partial(read_polygons, arguments.land) if arguments.land else None
    settings = _settings(OilSettings, arguments)
    detect = partial(detect_oil, RasterInput(arguments.scene), settings, land=land)
    return _detect(detect, arguments, feedback, [arguments.scene, arguments.land], ["scores"])


def _change(arguments: argparse.Namespace, feedback: Feedback) -> str:
    from .core.change import detect_changes

    pair = [arguments.before, arguments.after]
    before, after = map(RasterInput, pair)
    detect = partial(detect_changes, before, after, _settings(ChangeSettings, arguments))
    return _detect(detect, arguments, feedback, pair, ["scores", "attention"])


def _detect(
    detect: partial[Any],
    arguments: argparse.Namespace,
    feedback: Feedback,
    inputs: list[Any],
    maps: list[str],
) -> str:
    from .core.polygon_files import read_polygons
    from .core.vectors import check_replaceable, write_result, write_searched

    rasters = {name: path for name in maps if (path := getattr(arguments, name))}
    searched = arguments.searched
    shares_package = searched == arguments.output and searched.suffix.lower() == ".gpkg"
    check_distinct(
        [*inputs, arguments.aoi],
        [arguments.output, None if shares_package else searched, *rasters.values()],
    )
    check_replaceable(arguments.output, arguments.layer)
    if searched:
        check_replaceable(searched, "searched")
    aoi = read_polygons(arguments.aoi) if arguments.aoi else None
    with ExitStack() as stack:
        drafts = {name: stack.enter_context(whole_file(path)) for name, path in rasters.items()}
        result = detect(aoi=aoi, feedback=feedback, **drafts)
        write_result(arguments.output, result, arguments.layer)
        if searched:
            write_searched(searched, result, "searched")
    return f"{result.summary} Wrote {arguments.output}"


def _train(arguments: argparse.Namespace, feedback: Feedback) -> str:
    try:
        from .models.recipes import RECIPES
    except ImportError as error:
        raise SlickBrickError(
            "Training needs {package}. Install SlickBrick with its train extra.", package=error.name
        ) from error
    Option("NAME", "choice", "", "", choices=tuple(RECIPES)).check(arguments.name)
    recipe = RECIPES[arguments.name]
    output = arguments.output or Path(f"{arguments.name}.onnx")
    budget_s = 60 * (arguments.minutes or recipe.minutes)
    card = recipe.make(
        arguments.data,
        output,
        minutes=arguments.minutes,
        start=arguments.start or True,
        options=arguments.options,
        seed=arguments.seed,
        report=lambda done: feedback.progress(min(done.seconds / budget_s, 1)),
    )
    return f"{card.training} Wrote {output}"


if __name__ == "__main__":
    sys.exit(main())
