"""Time and memory on this machine, as Markdown tables. Nothing else should be running."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ...core.catalog import find_model
from ...core.gdal_scope import gdal_scope
from ..bench import CRS, NORTH, WEST
from .clock import Timing, in_qgis, program, python
from .free import free_model
from .inputs import AMPLITUDE, MEASUREMENT, PAIR_M, SCENE_M, SCENE_SHAPE, Inputs

Row = tuple[str, str, str]

SECTIONS = ("peers", "pipeline", "scaling", "interfaces", "formats")

_ROUNDS = 3
# What a second run in QGIS does not pay for.
_START_UP = """
from slickbrick import cli
from slickbrick.core import catalog, detectors, runner, vectors
runner.working_device(catalog.find_model(None, "oil").path)
"""


def _versus(name: str, timing: Timing, base: Timing) -> Row:
    return name, f"{timing.best:.2f} s", f"{timing.best / base.best:.2f} times as long"


def _duel(name: str, images: list[Path], other: Callable[[], Timing]) -> Iterator[Row]:
    """In turn, so that a machine whose speed drifts treats both alike."""
    rounds = [(in_qgis("toolbox", images), other()) for _ in range(_ROUNDS)]
    for ours, theirs in sorted(rounds, key=lambda both: both[1].best / both[0].best):
        times = f"{theirs.best:.2f} s against {ours.best:.2f} s"
        yield name, times, f"{theirs.best / ours.best:.2f} times as long"


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self._given, self._inputs = given, Inputs(given.folder.absolute())
        self._scene = [self._inputs.scene(100)]
        self._pair = [self._inputs.date(0), self._inputs.date(1)]

    @cached_property
    def _oil(self) -> Timing:
        return in_qgis("toolbox", self._scene, 3)

    @cached_property
    def _change(self) -> Timing:
        return in_qgis("toolbox", self._pair)

    @cached_property
    def _translate(self) -> Timing:
        return self._averaged(self._scene, runs=3)

    def _averaged(self, images: Sequence[object], runs: int = 1) -> Timing:
        """To a quarter of the side, one image after the other."""
        average = ["gdal_translate", "-r", "average", "-outsize", "25%", "25%"]
        small = self._inputs.folder / "averaged.tif"
        return Timing([sum(program(*average, image, small, runs=runs).best for image in images)])

    def peers(self) -> Iterator[Row]:
        yield "SAR scene", f"{self._oil.best:.2f} s", f"{self._oil.found} slicks"
        # A lower threshold than the model's own does without its scout.
        lower = find_model(None, "oil").card.threshold - 0.001
        thorough = in_qgis("toolbox", self._scene, THRESHOLD=lower)
        yield _versus(f"With no tile passed over, {thorough.found} slicks", thorough, self._oil)
        yield _versus("gdal_translate of it", self._translate, self._oil)
        yield "Pair", f"{self._change.best:.2f} s", f"{self._change.found:,} changes"
        if not (checkout := self._given.deepness):
            return
        model = find_model(None, "oil")
        deepness = partial(in_qgis, "deepness", checkout=checkout)
        on_scene = partial(
            deepness,
            self._scene,
            model=model.path,
            pixel_m=model.card.pixel_m,
            tile_px=model.card.tiling.size_px,
            overlap_px=model.card.tiling.overlap_px,
            # About decibels above the sea, which the network expects.
            level=(AMPLITUDE / 255, AMPLITUDE / 255 / 8.7),
        )
        yield from _duel("SAR scene, Deepness with our network", self._scene, on_scene)
        if self._given.tinycd:
            options = {"model": self._given.tinycd, "pixel_m": PAIR_M, "tile_px": 256}
            on_pair = partial(deepness, [self._inputs.stack()], 1, overlap_px=24, **options)
            yield from _duel("Pair, Deepness with TinyCD", self._pair, on_pair)

    def pipeline(self) -> Iterator[Row]:
        free = in_qgis("toolbox", self._scene, MODEL=free_model(self._inputs.folder, "oil"))
        name, seconds, ratio = _versus("SAR scene with a free network", free, self._translate)
        yield name, seconds, f"{ratio} as gdal_translate"
        free = in_qgis("toolbox", self._pair, MODEL=free_model(self._inputs.folder, "change"))
        share = free.best / self._change.best
        yield "Pair with a free network", f"{free.best:.2f} s", f"{share:.0%} of the real run"
        yield "The real pair, with no inference running", f"{self._change.outside:.0%}", ""

    def scaling(self) -> Iterator[Row]:
        inputs = self._inputs
        for name, images, base in (
            ("SAR scene", self._scene, self._oil),
            ("Pair", self._pair, self._change),
        ):
            large = in_qgis("toolbox", [inputs.tenfold(image) for image in images], 1)
            yield (
                f"{name}: peak memory, then at ten times the pixels",
                f"{base.peak_mb:.0f} MB, {large.peak_mb:.0f} MB",
                f"{large.peak_mb / base.peak_mb:.2f} times as much, in {large.best:.0f} s",
            )
        size_m = np.array(SCENE_SHAPE[::-1]) * (SCENE_M, -SCENE_M)
        corners = (WEST, NORTH) + size_m * np.array([[0.45], [0.55]])
        area = json.loads(shapely.to_geojson(shapely.box(*corners.ravel())))
        area["crs"] = {"type": "name", "properties": {"name": CRS}}
        (aoi := inputs.folder / "area.geojson").write_text(json.dumps(area))
        yield _versus("1% of the SAR scene", in_qgis("toolbox", self._scene, AOI=aoi), self._oil)
        yield _versus(
            "SAR scene that is 90% nodata", in_qgis("toolbox", [inputs.scene(10)]), self._oil
        )
        options = {"MODEL": free_model(inputs.folder, "oil"), "SCALING": "amplitude"}
        for count in (20_000, 200_000):
            timing = in_qgis("toolbox", [inputs.specks(count)], 1, **options)
            each = f"{1e6 * timing.best / timing.found:.0f} µs each"
            yield f"{timing.found:,} slicks, with a free network", f"{timing.best:.1f} s", each

    def interfaces(self) -> Iterator[Row]:
        yield "Loading the plugin", f"{1000 * self._oil.load_s:.0f} ms", ""
        for name, images, side_m in (("SAR", self._scene, 40), ("pair", self._pair, PAIR_M)):
            first, second = in_qgis("dock", images, view_m=1024 * side_m).seconds
            yield (
                f"Map view of 1,024 px, {name}",
                f"{second:.2f} s",
                f"{first:.2f} s the first time",
            )
        yield from _duel(
            "SAR scene from the dock", self._scene, partial(in_qgis, "dock", self._scene)
        )
        yield from _duel("From the command, less start-up", self._scene, self._command)
        runs = ", ".join(f"{seconds:.2f}" for seconds in self._oil.seconds)
        yield "Three in a batch", f"{runs} s", f"{self._oil.model_loads} load of the model"
        timing = in_qgis("report", self._scene, 1)
        yield f"Report of {timing.found} slicks", f"{timing.best:.2f} s", ""

    def _command(self) -> Timing:
        output = self._inputs.folder / "command.gpkg"
        whole = python("-m", "slickbrick.cli", "oil", *self._scene, "-o", output)
        return Timing([whole.best - python("-c", _START_UP).best])

    def formats(self) -> Iterator[Row]:
        inputs = self._inputs
        scene, pair = inputs.part(self._scene[0]), [inputs.part(date) for date in self._pair]
        pointed = inputs.with_control_points(scene)
        zipped = f"/vsizip/{inputs.zipped(pointed)}/{MEASUREMENT}"
        only_sar = {"With control points": [pointed], "Zipped too, as in a SAFE": [zipped]}
        yield from self._stored("SAR scene", [scene], only_sar)
        yield from self._stored("pair", pair, {"In two CRS": [inputs.in_degrees(pair[0]), pair[1]]})

    def _stored(self, title: str, plain: list[Path], more: dict[str, Any]) -> Iterator[Row]:
        inputs = self._inputs
        forms = {
            f"A quarter of the {title}": plain,
            "Compressed strips": [inputs.stored_as(image, "striped.tif") for image in plain],
            "Compressed tiles": [inputs.stored_as(image, "tiled.tif") for image in plain],
            "JPEG 2000": [inputs.stored_as(image, "lossy.jp2") for image in plain],
            "A VRT of 1,000 files": [inputs.in_pieces(image) for image in plain],
        }
        for name, images in (forms | more).items():
            reading = f"gdal_translate {self._averaged(images).best:.2f} s"
            yield name, f"{in_qgis('toolbox', images).best:.2f} s", reading


@gdal_scope()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deepness", type=Path, help="a checkout of Deepness 0.6.5")
    parser.add_argument("--tinycd", type=Path, help="TinyCD as ONNX, with six channels in 0..1")
    parser.add_argument("--folder", type=Path, default="runs/bench", help="for 4 GB of inputs")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    given = parser.parse_args()
    bench = Bench(given)
    for section in given.only:
        print(f"\n| {section.capitalize()} | Measured | |\n|---|---|---|")
        for row in getattr(bench, section)():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
