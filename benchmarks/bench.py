"""What the benchmarks share: their arguments, rasters as arrays, and the printed table."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from osgeo import gdal, gdal_array

from ..core.arrays import Pixels
from ..core.card import Task
from ..core.catalog import find_model, replace_card, shipped_models
from ..core.earth import reference
from ..core.feedback import Feedback
from ..core.inputs import RasterInput
from ..core.raster import Raster
from ..core.result import Result
from ..core.shapes import burn
from ..core.windows import Window

Row = tuple[str, str]
Table = dict[str, str]

# Where generated rasters lie: the open North Atlantic.
CRS, WEST, NORTH = "EPSG:32627", 300_000, 6_500_000

_ON_CARDS = (
    "CSIRO oil chips with a detection, %",
    "CSIRO oil-free chips with a detection, %",
    "SOS Sentinel-1, chips under 60% oil, F1",
    "Linear power, F1",
    "LEVIR, F1",
    "LEVIR, F1 by building",
    "Seasons: unchanged pixels flagged, %",
)


def data_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    data = os.environ.get("SLICKBRICK_DATA")
    parser.add_argument("--data", type=Path, default=data, required=not data)
    return parser


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = data_arguments(description)
    parser.add_argument("--split", choices=("val", "test"), default="test")
    parser.add_argument("--record", action="store_true", help="write the scores on the cards")
    parser.add_argument("models", nargs="*", help="names or files; the shipped models by default")
    return parser


def load(path: Path) -> Pixels:
    """Bands first."""
    with gdal.Open(str(path)) as dataset:
        values: Pixels = dataset.ReadAsArray()
    return values.reshape(-1, *values.shape[-2:])


def save(path: Path, values: Pixels, like: Path | None = None) -> Path:
    gdal_array.SaveArray(values, str(path), "GTiff", like and str(like)).Close()
    return path


def place(dataset: Any, pixel_m: float) -> None:
    dataset.SetGeoTransform((WEST, pixel_m, 0, NORTH, 0, -pixel_m))
    dataset.SetSpatialRef(reference(CRS))


def save_placed(path: Path, values: Pixels, pixel_m: float) -> Path:
    place(dataset := gdal_array.OpenArray(np.ascontiguousarray(values)), pixel_m)
    gdal.Translate(str(path), dataset, creationOptions=["TILED=YES"]).Close()
    return path


def numbered(result: Result, image: Path) -> Pixels:
    """Each detection's id on the pixels of an image."""
    with Raster(RasterInput(str(image)), Feedback()) as raster:
        ids = np.zeros(raster.extent.shape, np.int32)
        for detection in result.detections:
            shape = in_pixels(detection.geometry, result.crs_wkt, raster)
            if window := Window.around(*shape.bounds) & raster.extent:
                ids[window.inside(raster.extent)][burn(shape, window)] = detection.values["id"]
    return ids


def in_pixels(geometry: Any, crs: str | None, raster: Raster) -> Any:
    return shapely.transform(geometry, lambda points: raster.georeference.from_crs(points, crs))


def percent(share: float, digits: int = 1) -> str:
    return f"{100 * share:.{digits}f}"


def measure_models(
    given: argparse.Namespace, task: Task, rows: Callable[[str], Iterable[Row]]
) -> dict[str, Table]:
    tables = {}
    for model in [find_model(name, task) for name in given.models] or shipped_models(task):
        tables[model.path.stem] = table = dict(rows(str(model.path)))
        if given.record:
            scores = {name: float(table[name].split()[0]) for name in _ON_CARDS if name in table}
            replace_card(model.path, replace(model.card, scores=scores))
    return tables


def print_table(tables: dict[str, Table]) -> None:
    """In Markdown, with a column for each table."""
    names = next(iter(tables.values()))
    lines = [["Test", *tables], ["---"] * (len(tables) + 1)]
    lines += [[name, *(table.get(name, "") for table in tables.values())] for name in names]
    sys.stdout.writelines(f"| {' | '.join(line)} |\n" for line in lines)
