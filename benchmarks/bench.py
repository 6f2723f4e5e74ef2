"""What the benchmarks share: their arguments, rasters as arrays, and the printed table."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from osgeo import gdal, gdal_array

from ..core.arrays import Pixels
from ..core.feedback import Feedback
from ..core.inputs import RasterInput
from ..core.raster import Raster
from ..core.result import Result
from ..core.shapes import burn
from ..core.windows import Window

Row = tuple[str, str]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    data = os.environ.get("SLICKBRICK_DATA")
    parser.add_argument("--data", type=Path, default=data, required=not data)
    parser.add_argument("--split", choices=("val", "test"), default="test")
    parser.add_argument("models", nargs="*", help="names or files; the shipped models by default")
    return parser


def images_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".png", ".jpg", ".tif"))


def load(path: Path) -> Pixels:
    """Bands first."""
    with gdal.Open(str(path)) as dataset:
        values: Pixels = dataset.ReadAsArray()
    return values.reshape(-1, *values.shape[-2:])


def save(path: Path, values: Pixels, like: Path | None = None) -> Path:
    gdal_array.SaveArray(values, str(path), "GTiff", like and str(like)).Close()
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


def print_table(columns: Sequence[str], results: Iterable[Iterable[Row]]) -> None:
    """In Markdown, with one column of rows for each model."""
    tables = [dict(rows) for rows in results]
    lines = [["Test", *columns], ["---"] * (len(columns) + 1)]
    lines += [[name, *(table.get(name, "") for table in tables)] for name in tables[0]]
    sys.stdout.writelines(f"| {' | '.join(line)} |\n" for line in lines)
