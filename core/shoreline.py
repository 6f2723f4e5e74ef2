"""The world's land, to the nearest arc second (30 m).

The outlines are the full-resolution GSHHG 2.3.6, by Paul Wessel and Walter H. F. Smith, under the
LGPL 3.0 or later. Lakes, rivers and Antarctica's ice shelves are land; the Caspian Sea is water.

tools/shoreline.py writes the file. It has an array for each square cell with land, named by its
column and row from 180° W, 90° S. An array is a list of integers: the count of polygons, the rings
of each, the points of each ring, then each point's move in steps, starting at the cell's corner.
So that they compress well, signs are folded into the lowest bit and bytes are stored in planes.
"""

import io
import math
import zlib
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import shapely
from numpy.typing import NDArray
from osgeo import osr

from .errors import SlickBrickError
from .inputs import Area, Bounds

PATH = Path(__file__).with_name("shoreline.npz")


@dataclass(frozen=True)
class _Cell:
    box: shapely.Polygon
    polygons: NDArray[Any]
    extents: NDArray[np.float64]


def available() -> bool:
    """False in a checkout that has not been built."""
    return PATH.is_file()


def land_within(bounds: Bounds) -> Area:
    """The land in a box of (west, south, east, north) degrees, cut at its edges, in WGS 84."""
    try:
        cells = _cells_within(bounds)
    except (OSError, ValueError, EOFError, BadZipFile, zlib.error) as error:
        raise SlickBrickError(
            "Cannot read the shoreline {path}: {cause}. "
            "Reinstall SlickBrick, or give a land layer.",
            path=PATH,
            cause=error,
        ) from error

    # Only polygons that reach an edge need an overlay, which keeps an archipelago quick.
    box = shapely.box(*bounds)
    whole, cut = [], []
    for cell in cells:
        window = shapely.intersection(box, cell.box)
        low, high = np.reshape(window.bounds, (2, 2))
        meets = ((cell.extents[:, :2] < high) & (cell.extents[:, 2:] > low)).all(axis=1)
        inside = ((cell.extents[:, :2] > low) & (cell.extents[:, 2:] < high)).all(axis=1)
        whole.extend(cell.polygons[inside])
        cut.extend(shapely.get_parts(shapely.intersection(cell.polygons[meets & ~inside], window)))
    joined = shapely.get_parts(shapely.union_all([part for part in cut if part.area]))
    return Area(shapely.MultiPolygon([*joined, *whole]), osr.SRS_WKT_WGS84_LAT_LONG)


def _cells_within(bounds: Bounds) -> list[_Cell]:
    size, _, archive = _archive(PATH)
    west, south, east, north = bounds
    columns = range(math.floor((west + 180) / size), math.ceil((east + 180) / size))
    rows = range(math.floor((south + 90) / size), math.ceil((north + 90) / size))
    return [
        _read_cell(PATH, column, row)
        for column, row in product(columns, rows)
        if f"{column}_{row}" in archive.files
    ]


@lru_cache(maxsize=1)
def _archive(path: Path) -> tuple[int, int, Any]:
    """A cell's size in degrees, the steps in a degree, and the cells with land by name."""
    # In memory, since its directory is slow to read and an open file would block an update.
    archive = np.load(io.BytesIO(path.read_bytes()))
    size, steps = archive["scale"].tolist()
    return size, steps, archive


@lru_cache(maxsize=64)
def _read_cell(path: Path, column: int, row: int) -> _Cell:
    size, steps, archive = _archive(path)
    planes = archive[f"{column}_{row}"]
    folded = np.ascontiguousarray(planes.T).view("<u4").ravel().astype(np.int64)
    numbers = (folded >> 1) ^ -(folded & 1)
    rings, rest = np.split(numbers[1:], [numbers[0]])
    points, moves = np.split(rest, [rings.sum()])

    west, south = column * size - 180, row * size - 90
    polygons = shapely.from_ragged_array(
        shapely.GeometryType.POLYGON,
        moves.reshape(-1, 2).cumsum(axis=0) / steps + (west, south),
        (np.r_[0, points.cumsum()], np.r_[0, rings.cumsum()]),
    )
    box = shapely.box(west, south, west + size, south + size)
    return _Cell(box, polygons, shapely.bounds(polygons))
