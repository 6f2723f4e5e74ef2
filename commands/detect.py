"""`slickbrick oil` and `slickbrick change`."""

import argparse
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import SlickBrickError
from ..core.feedback import Feedback
from ..core.files import check_distinct, layer_in, whole_file
from ..core.settings import ChangeSettings, OilSettings, Settings
from .arguments import Commands, add_command, add_options, read_options

if TYPE_CHECKING:
    from ..core.detectors import Job
    from ..core.result import Result

_SEARCHED = "searched"


class PartlyDoneError(Exception):
    """The layer was written without some of the inputs."""


def add_to(commands: Commands) -> None:
    oil = add_command(commands, "oil", "find potential oil slicks in SAR scenes")
    oil.add_argument(
        "images",
        nargs="+",
        metavar="SCENE",
        help="a raster, or a Sentinel-1 SAFE folder, zip or manifest",
    )
    _add_detection(oil, OilSettings)
    oil.add_argument("--land", type=Path, help="polygons to use instead of the built-in shoreline")
    oil.set_defaults(dates=1, attention=None)

    change = add_command(commands, "change", "find building changes between images")
    change.add_argument(
        "images", nargs="+", metavar="BEFORE AFTER", help="colour images, the earlier first"
    )
    _add_detection(change, ChangeSettings)
    change.add_argument("--attention", type=Path, help="write the attention map to this GeoTIFF")
    change.set_defaults(dates=2, land=None)


def _add_detection(parser: argparse.ArgumentParser, settings: type[Settings]) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="a .gpkg, .geojson or .shp file"
    )
    parser.add_argument("--layer", help="the layer to write in a GeoPackage")
    parser.add_argument("--aoi", type=Path, help="search only inside these polygons")
    parser.add_argument("--scores", type=Path, help="write the score raster to this GeoTIFF")
    parser.add_argument("--searched", type=Path, help="write the ground that was searched here")
    parser.add_argument("--scheduler", help="spread the work over this Dask scheduler's workers")
    add_options(parser, settings)
    parser.set_defaults(run=_run, kind=settings)


def _run(arguments: argparse.Namespace, feedback: Feedback) -> str:
    from ..core.vectors import write_table

    maps = {"score": arguments.scores, "attention": arguments.attention}
    rasters = {name: path for name, path in maps.items() if path}
    spread = arguments.scheduler or len(arguments.images) > arguments.dates
    if len(arguments.images) % arguments.dates:
        arguments.misused("images come in pairs: BEFORE AFTER")
    if spread and rasters:
        arguments.misused("a raster can be written for one input only, without --scheduler")
    _check_outputs(arguments, list(rasters.values()))
    jobs = _jobs(arguments)
    failures: list[SlickBrickError] = []
    with ExitStack() as stack:
        if spread:
            result, failures = _run_many(jobs, arguments, feedback)
        else:
            drafts = {name: stack.enter_context(whole_file(path)) for name, path in rasters.items()}
            result = jobs[0].run(feedback, drafts)
        write_table(arguments.output, result.table, arguments.layer)
        if arguments.searched:
            write_table(arguments.searched, result.searched_table, _SEARCHED)
    summary = f"{result.summary} Wrote {arguments.output}"
    if failures:
        causes = "".join(f"\n  {failure}" for failure in failures)
        left_out = f"{len(failures)} of {len(jobs)} inputs could not be searched"
        raise PartlyDoneError(f"{summary}\n{left_out}:{causes}")
    return summary


def _check_outputs(arguments: argparse.Namespace, rasters: list[Path]) -> None:
    from ..core.vectors import check_replaceable

    layers = [(arguments.output, arguments.layer)]
    if arguments.searched:
        layers.append((arguments.searched, _SEARCHED))
    check_distinct(
        [*arguments.images, arguments.land, arguments.aoi],
        [*(layer_in(path, name) for path, name in layers), *rasters],
    )
    for path, name in layers:
        check_replaceable(path, name)


def _jobs(arguments: argparse.Namespace) -> list["Job"]:
    """With whole paths, because a worker has a folder of its own."""
    from ..core.detectors import Job
    from ..core.inputs import raster_inputs
    from ..core.polygon_files import read_polygons

    if arguments.model and Path(arguments.model).is_file():
        arguments.model = str(Path(arguments.model).absolute())
    settings = read_options(arguments.kind, arguments)
    aoi = read_polygons(arguments.aoi) if arguments.aoi else None
    land_source = arguments.land.absolute() if arguments.land else None
    land = partial(read_polygons, land_source) if land_source else None
    images, dates = raster_inputs(arguments.images), arguments.dates
    groups = (tuple(images[at : at + dates]) for at in range(0, len(images), dates))
    return [Job(group, settings, aoi, land, land_source) for group in dict.fromkeys(groups)]


def _run_many(
    jobs: list["Job"], arguments: argparse.Namespace, feedback: Feedback
) -> tuple["Result", list[SlickBrickError]]:
    from ..core.ledger import Ledger
    from ..core.merging import merge_outcomes
    from ..core.spread import Spread
    from .executors import executor_for

    ledger = Ledger(arguments.output.with_name(f"{arguments.output.name}.parts"))
    with executor_for(arguments.scheduler, feedback) as (executor, stop):
        outcomes = Spread(executor, ledger, feedback, stop).run(jobs)
    names = [", ".join(image.path for image in job.images) for job in jobs]
    return merge_outcomes(outcomes, names)
