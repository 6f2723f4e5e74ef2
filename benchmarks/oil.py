"""The accuracy of the oil models, beside SNAP's rule."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import shapely
from scipy import ndimage

from ..core import shoreline
from ..core.accuracy import Confusion
from ..core.areas import boxes_around, onto_grid
from ..core.arrays import Floats, Mask, Pixels
from ..core.assess import assess
from ..core.assessment import compare
from ..core.contrast import quicklook_power
from ..core.earth import WGS84
from ..core.feedback import Feedback
from ..core.gdal_scope import gdal_scope
from ..core.grid import Grid
from ..core.image_files import images_in
from ..core.inputs import Features, RasterInput
from ..core.oil import detect_oil
from ..core.raster import Raster
from ..core.settings import OilSettings
from ..core.shapes import burn, trace
from ..core.windows import Window
from .bench import (
    Row,
    arguments,
    in_pixels,
    load,
    measure_models,
    numbered,
    percent,
    print_table,
    save,
)
from .snap_rule import dark_spots

# From a scene to its detections, numbered by rank on its pixels.
Finder = Callable[[Path], Pixels]

_CHIP_M, _OUTER_BANKS_M = 40, 200
_TRAIL = shapely.LineString([(-74.42, 36.06), (-74.77, 36.30)])
_TRAIL_WIDTH_PX = 15
_SHIPS = 12


def by_model(model: str, scene: Path) -> Pixels:
    result = detect_oil(RasterInput(str(scene)), OilSettings(model=model), feedback=Feedback())
    return numbered(result, scene)


def by_snap_rule(scene: Path) -> Pixels:
    values = load(scene)[0]
    if values.dtype == np.uint8:
        return dark_spots(quicklook_power(values), _CHIP_M)
    if values.dtype == np.uint16:
        land, _ = _outer_banks(scene)
        return dark_spots(np.where(land | (values == 0), np.nan, values**2.0), _OUTER_BANKS_M)
    return dark_spots(values, _CHIP_M)


def chip_rows(find: Finder, oil: Path, split: str) -> Iterator[Row]:
    for kind, name in (("oil", "oil"), ("no_oil", "oil-free")):
        flagged = np.mean([find(chip).any() for chip in images_in(oil / "csiro" / split / kind)])
        yield f"CSIRO {name} chips with a detection, %", percent(float(flagged))
    chips = list(confusions(find, oil / "sos-sentinel" / split))
    yield "SOS Sentinel-1, chips under 60% oil, F1", pooled_f1(under_60_percent(chips))
    yield "SOS Sentinel-1, all chips, F1", pooled_f1(chips)
    if split == "test":
        yield "SOS PALSAR, F1", pooled_f1(list(confusions(find, oil / "sos-palsar/test")))


def under_60_percent(chips: list[Confusion]) -> list[Confusion]:
    return [c for c in chips if c.hits + c.misses < 1.5 * (c.false_alarms + c.rejections)]


def power_rows(find: Finder, oil: Path, scratch: Path) -> Iterator[Row]:
    def with_ships(tile: Path) -> Pixels:
        return find(save(scratch / "ships.tif", add_ships(load(tile)[0])))

    tiles = list(confusions(find, oil / "linear-power/test"))
    yield "Linear power, F1", f"{pooled_f1(tiles)} ({', '.join(pooled_f1([t]) for t in tiles)})"
    yield (
        "The same with bright ships, F1",
        pooled_f1(list(confusions(with_ships, oil / "linear-power/test"))),
    )


def add_ships(power: Floats) -> Floats:
    """Hulls of up to 5 by 13 pixels, 15 to 30 dB above the sea, anywhere on the tile."""
    rng = np.random.default_rng(0)
    lit = power.copy()
    for _ in range(_SHIPS):
        row, col = rng.integers(np.subtract(power.shape, 13))
        rows, cols = rng.permutation([rng.integers(2, 6), rng.integers(4, 14)])
        lit[row : row + rows, col : col + cols] = np.percentile(power, 75) * 10 ** rng.uniform(
            1.5, 3
        )
    return lit


def scene_rows(find: Finder, scene: Path) -> Iterator[Row]:
    ranks = find(scene)
    land, trail = _outer_banks(scene)
    sea = ~land & (load(scene)[0] > 0)
    total, on_trail = (
        np.bincount(ranks.ravel()),
        np.bincount(ranks[trail], minlength=ranks.max() + 1),
    )
    along = [rank for rank in range(1, len(total)) if 2 * on_trail[rank] > total[rank]]
    yield "Outer Banks: rank of the trail", f"{along[0] if along else 'missed'} of {ranks.max()}"
    yield "Outer Banks: sea flagged, %", percent(float((ranks[sea] > 0).mean()), 2)
    inland = ndimage.binary_erosion(land)
    yield "Outer Banks: pixels flagged on land", str(np.count_nonzero(ranks[inland]))


def scaling_row(find: Finder, scene: Path, scratch: Path) -> Row:
    amplitude = load(scene)[0].astype(np.float32)
    power = (amplitude / 600) ** 2
    db = 10 * np.log10(np.where(power > 0, power, np.nan))
    original = outlined(find(scene))
    ious = [
        compare(outlined(find(save(scratch / "scaled.tif", form, scene))), original)
        .assessment.by_area()
        .iou
        for form in (np.sqrt(power), power, db, 10 * amplitude, 10 * power, db + 10)
    ]
    return "Amplitude, power, dB, ten times the gain: least IoU", f"{min(ious):.3f}"


def _outer_banks(scene: Path) -> tuple[Mask, Mask]:
    """The land, and the corridor of the trail."""
    with Raster(RasterInput(str(scene)), Feedback()) as raster:
        grid = Grid.over(raster, None, 1)
        land = shoreline.land_within(boxes_around(grid, grid.extent, WGS84)[0])
        trail = in_pixels(_TRAIL, WGS84, raster).buffer(_TRAIL_WIDTH_PX)
        return burn(onto_grid(land, grid, grid.extent), grid.extent), burn(trail, grid.extent)


def outlined(ranks: Pixels) -> Features:
    """As they lie on an image that has no georeferencing."""
    shapes, _ = trace(ranks, Window(0, 0, *ranks.shape))
    return Features("", shapely.transform(shapes, lambda points: points * (1, -1)), None)


def confusions(find: Finder, folder: Path) -> Iterator[Confusion]:
    for image in images_in(folder / "images"):
        truth = RasterInput(str(folder / "masks" / f"{image.stem}.png"))
        yield assess(outlined(find(image)), truth, None, 0.5, Feedback()).assessment.by_area()


def pooled_f1(counts: list[Confusion]) -> str:
    return percent(sum(counts, Confusion()).f1)


def rows(find: Finder, data: Path, split: str) -> Iterator[Row]:
    scene = data / "scenes/s1-outer-banks/iw-vv.tiff"
    with TemporaryDirectory() as scratch:
        yield from chip_rows(find, data / "oil", split)
        if split == "test":
            yield from power_rows(find, data / "oil", Path(scratch))
        yield from scene_rows(find, scene)
        if find is not by_snap_rule:
            yield scaling_row(find, scene, Path(scratch))


@gdal_scope()
def main() -> None:
    given = arguments(__doc__).parse_args()
    tables = measure_models(
        given, "oil", lambda model: rows(partial(by_model, model), given.data, given.split)
    )
    if not given.models:
        tables["SNAP's rule"] = dict(rows(by_snap_rule, given.data, given.split))
    print_table(tables)


if __name__ == "__main__":
    main()
