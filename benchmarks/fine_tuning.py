"""What training from the toolbox gains on imagery where the shipped models are weak."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import QgsApplication
from scipy import ndimage

from ..algorithms.provider import Provider
from ..core.arrays import Pixels
from ..core.feedback import Feedback
from ..core.gdal_scope import gdal_scope
from ..core.image_files import images_in, labelled_images
from ..core.inputs import RasterInput
from ..core.masks import read_mask
from ..core.polygon_files import read_polygons
from ..core.result import Detection, Table
from ..core.settings import OilSettings
from ..core.shapes import as_multipolygon
from ..core.teaching.examples import label_scenes
from ..core.teaching.implants import implanted
from ..core.teaching.validation import score
from ..core.vectors import write_table
from ..models.samples.chips import read_contrast
from ..models.samples.oil import Chip
from .bench import Row, data_arguments, load, percent, print_table, save_placed

_SEA_DB = -15
_FAINTNESS = 0.35
_GAP_PX = 32


def _run(algorithm: str, **parameters: Any) -> dict[str, Any]:
    import processing

    return dict(processing.run(f"slickbrick:{algorithm}", parameters))


def _mosaic(tiles: list[Pixels], gap: float | None = None) -> Pixels:
    """Of tiles with their bands first, in four rows. Any that are left over are dropped."""
    if gap is not None:
        margins = ((0, 0), (0, _GAP_PX), (0, _GAP_PX))
        tiles = [np.pad(tile, margins, constant_values=gap) for tile in tiles]
    count = len(tiles) // 4
    return np.block([tiles[row * count : (row + 1) * count] for row in range(4)])


@gdal_scope()
def _polygons(mask: Pixels, path: Path, pixel_m: float) -> str:
    raster = save_placed(path.with_suffix(".tif"), mask, pixel_m)
    features, _ = read_mask(RasterInput(str(raster)), Feedback())
    rows = [Detection(as_multipolygon(shape), {}) for shape in features.shapes]
    write_table(path, Table({}, rows, features.crs_wkt, {}))
    return str(path)


@gdal_scope()
def faint_sea(data: Path, split: str, folder: Path) -> dict[str, Any]:
    """PALSAR chips under 60% oil, with their contrast in decibels cut to 35%."""
    pairs = labelled_images(data / "oil/sos-palsar" / split, "images", "masks")
    chips = [(read_contrast(image)[None], load(mask)[:1] > 127) for image, mask in pairs]
    chips = [chip for chip in chips if chip[1].mean() < 0.6]
    db = _mosaic([_FAINTNESS * contrast + _SEA_DB for contrast, _ in chips], np.nan)
    mask = _mosaic([oil.astype(np.uint8) for _, oil in chips], 0)
    return {
        "INPUT": str(save_placed(folder / f"sea-{split}.tif", db, 40)),
        "SCALING": "db",
        "LABELS": _polygons(mask, folder / f"slicks-{split}.gpkg", 40),
    }


@gdal_scope()
def old_film(data: Path, split: str, folder: Path) -> dict[str, Any]:
    """LEVIR-CD with a grainy sepia print for the earlier date, and false colour for the later."""
    scenes = labelled_images(data / "buildings/levir" / split, "A", "B", "label")[:24]
    before, after, mask = (_mosaic(list(map(load, paths))) for paths in zip(*scenes, strict=True))
    grey = ndimage.gaussian_filter(before.mean(axis=0, dtype=np.float32), 1.5)
    grey += np.random.default_rng(0).normal(0, 14, grey.shape)
    red, green, blue = after.astype(np.float32)
    infrared = green + 8 * np.maximum(2 * green - red - blue, 0)
    dates = {
        "BEFORE": grey * np.array([1, 0.85, 0.6])[:, None, None],
        "AFTER": np.stack([infrared, red, green]),
    }
    return {
        name: str(save_placed(folder / f"{name}-{split}.tif", image.clip(1, 254).astype("B"), 0.5))
        for name, image in dates.items()
    } | {"LABELS": _polygons(mask[:1], folder / f"changes-{split}.gpkg", 0.5)}


def gain_rows(
    domain: Callable[[Path, str, Path], dict[str, Any]],
    algorithms: tuple[str, str],
    given: argparse.Namespace,
    folder: Path,
) -> Iterator[Row]:
    """An error is a false alarm's or a miss's area."""
    learnt, unseen = (domain(given.data, split, folder) for split in ("train", "test"))
    (train, detect), truth = algorithms, unseen.pop("LABELS")
    if "INPUT" in learnt:
        learnt["INPUT"] = [learnt["INPUT"]]
    model = _run(train, **learnt, MINUTES=given.minutes, OUTPUT=str(folder / "own.onnx"))["OUTPUT"]
    errors = []
    for name, choice in (("Shipped", None), ("Fine-tuned", model)):
        found = _run(detect, **unseen, MODEL=choice, OUTPUT="memory:")["OUTPUT"]
        figures = _run("assessaccuracy", INPUT=found, REFERENCE=truth)
        errors.append(figures["RECALL"] / figures["PRECISION"] + 1 - 2 * figures["RECALL"])
        yield f"{name}, F1", percent(figures["F1"])
    yield "Errors removed, %", percent(1 - errors[1] / errors[0])


def clean_sea_rows(given: argparse.Namespace, folder: Path) -> Iterator[Row]:
    """Of CSIRO's even chips of the Great Barrier Reef, half train and half get simulated slicks."""
    paths = images_in(given.data / "oil/csiro/train/no_oil")
    contrasts = map(read_contrast, [path for path in paths if path.name.startswith("GBR")][::4])
    chips = [db[None] + _SEA_DB for db in contrasts if Chip(db).is_open_sea][:48]
    with gdal_scope():
        learnt, unseen = (
            save_placed(folder / f"clean-{half}.tif", _mosaic(chips[half::2], np.nan), 40)
            for half in (0, 1)
        )
        with gdal.Open(str(learnt)) as scene:
            everywhere = np.ones((1, scene.RasterYSize, scene.RasterXSize), np.uint8)
    area = _polygons(everywhere, folder / "clean.gpkg", 40)
    asked = {"START": "encoder", "MINUTES": given.minutes / 5, "OUTPUT": str(folder / "sea.onnx")}
    model = _run("trainoilmodel", INPUT=[str(learnt)], AREA=area, SCALING="db", **asked)["OUTPUT"]
    settings = OilSettings(model=model, scaling="db")
    sea = label_scenes([RasterInput(str(unseen))], None, read_polygons(Path(area)), 40, Feedback())
    found = score(implanted(sea, settings, folder, Feedback(), seed=1), settings, Feedback())
    yield "Recall by area, %", percent(found.by_area().recall)
    yield "Precision by area, %", percent(found.by_area().precision)


def main() -> None:
    parser = data_arguments(__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--only", choices=("oil", "change", "clean-sea"), nargs="+")
    given = parser.parse_args()
    application = QgsApplication([], False)
    application.initQgis()
    application.processingRegistry().addProvider(provider := Provider())
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        trials = {
            "oil": gain_rows(faint_sea, ("trainoilmodel", "detectoilslicks"), given, folder),
            "change": gain_rows(
                old_film, ("trainchangemodel", "detectbuildingchanges"), given, folder
            ),
            "clean-sea": clean_sea_rows(given, folder),
        }
        for name in given.only or trials:
            print_table({name: dict(trials[name])})
    application.processingRegistry().removeProvider(provider)


if __name__ == "__main__":
    main()
