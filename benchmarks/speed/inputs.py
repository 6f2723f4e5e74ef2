"""The benchmark's inputs. Each is generated once, when it is first asked for."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from osgeo import gdal, gdal_array
from scipy import ndimage

from ...core.earth import WGS84, reproject
from ...core.files import whole_file
from ...core.shapes import burn
from ...core.windows import Window
from ...demo.simulate import write_pair
from ...demo.texture import clouds
from ..bench import CRS, NORTH, WEST, place, save_placed

SCENE_SHAPE, SCENE_M, AMPLITUDE = (16_640, 25_600), 10, 130
MEASUREMENT = "s1a-iw-grd-vv-20240531t173000.tiff"
PAIR_PX, PAIR_M = 6144, 0.5

_LOOKS = 4.4
_ROWS = 640
_WIND_PX = 16


def _made(file: str) -> Callable[[Callable[..., Any]], Callable[..., Path]]:
    """The method writes to the path that it is given, which is named after its arguments."""

    def decorate(write: Callable[..., Any]) -> Callable[..., Path]:
        @wraps(write)
        def get(self: "Inputs", *arguments: Any) -> Path:
            path = self.folder / file.format(*arguments)
            if not path.exists():
                with whole_file(path) as draft:
                    write(self, draft, *arguments)
            return path

        return get

    return decorate


_FORMS: dict[str, dict[str, Any]] = {
    "striped.tif": {"creationOptions": ["COMPRESS=DEFLATE", "ZLEVEL=1"]},
    "tiled.tif": {"creationOptions": ["COMPRESS=DEFLATE", "ZLEVEL=1", "TILED=YES"]},
    "lossy.jp2": {"format": "JP2OpenJPEG", "creationOptions": ["QUALITY=25"]},
}


@dataclass(frozen=True)
class Inputs:
    folder: Path

    @_made("scene-{}.tif")
    def scene(self, path: Path, percent: int) -> None:
        """Sea with wind and five slicks, in strips as Sentinel-1's. The rest is a zero border."""
        rng = np.random.default_rng(0)
        rows, cols = SCENE_SHAPE
        wind_db = 0.6 * clouds(rng, (rows // _WIND_PX, cols // _WIND_PX), 300, 1.5)
        speckle = np.sqrt(rng.gamma(_LOOKS, 1 / _LOOKS, (2 * _ROWS, 2 * cols)), dtype=np.float32)
        starts = rng.uniform(0.05, 0.85, (5, 1, 2)) * (cols, rows)
        courses = starts + rng.normal((150, 90), 70, (5, 14, 2)).cumsum(axis=1)
        slicks = shapely.union_all(
            shapely.buffer(shapely.linestrings(courses), [12, 20, 30, 45, 70])
        )
        with gdal.GetDriverByName("GTiff").Create(
            str(path), cols, rows, 1, gdal.GDT_UInt16
        ) as file:
            place(file, SCENE_M)
            for strip in Window(0, 0, rows * percent // 100, cols).blocks(_ROWS, cols):
                gain = 10 ** (wind_db[strip.top // _WIND_PX : strip.bottom // _WIND_PX] / 20)
                row, col = rng.integers((_ROWS, cols))
                values = AMPLITUDE * gain.repeat(_WIND_PX, 0).repeat(_WIND_PX, 1)
                values *= speckle[row : row + _ROWS, col : col + cols]
                values[burn(slicks, strip)] *= 0.45
                values[max(rows * percent // 100 - strip.top, 0) :] = 0
                file.WriteArray(values.astype(np.uint16), 0, strip.top)

    @_made("date-{}.tif")
    def date(self, path: Path, index: int) -> None:
        """The simulated suburb, mirrored over and over."""
        with gdal.Open(str(write_pair(self.folder / "suburb")[index])) as suburb:
            image = suburb.ReadAsArray()
        growth = [(0, 0), *((0, PAIR_PX - length) for length in image.shape[1:])]
        save_placed(path, np.pad(image, growth, "symmetric"), PAIR_M)

    @_made("specks-{}.tif")
    def specks(self, path: Path, count: int) -> None:
        """A sea at 40 m with that many dark spots, 36 pixels apart."""
        spot = ndimage.gaussian_filter(np.pad(np.ones((12, 12)), 12), 0.7)
        save_placed(
            path, np.tile(AMPLITUDE * (1 - 0.7 * spot), (count // 500, 500)).astype(np.uint16), 40
        )

    @_made("{0.stem}-part.tif")
    def part(self, path: Path, source: Path) -> None:
        """A quarter of the area."""
        with gdal.Open(str(source)) as whole:
            window = [0, 0, whole.RasterXSize // 2, whole.RasterYSize // 2]
            gdal.Translate(str(path), whole, srcWin=window).Close()

    @_made("{0.stem}-{1}")
    def stored_as(self, path: Path, source: Path, form: str) -> None:
        gdal.Translate(str(path), str(source), **_FORMS[form]).Close()

    @_made("{0.stem}-points.tif")
    def with_control_points(self, path: Path, source: Path) -> None:
        with gdal.Open(str(source)) as dataset:
            across, down = (
                np.linspace(0, n, 15) for n in (dataset.RasterXSize, dataset.RasterYSize)
            )
            pixels = np.stack(np.meshgrid(across, down), -1).reshape(-1, 2)
            places = reproject(pixels * (SCENE_M, -SCENE_M) + (WEST, NORTH), CRS, WGS84)
            points = [gdal.GCP(*xy, 0, *at) for xy, at in zip(places, pixels, strict=True)]
            gdal.Translate(str(path), dataset, GCPs=points, outputSRS=WGS84).Close()

    @_made("{0.stem}.zip")
    def zipped(self, path: Path, source: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(source, MEASUREMENT)

    @_made("{0.stem}-degrees.tif")
    def in_degrees(self, path: Path, source: Path) -> None:
        gdal.Warp(str(path), str(source), dstSRS=WGS84, resampleAlg="bilinear").Close()

    @_made("{0.stem}-1000.vrt")
    def in_pieces(self, path: Path, source: Path) -> None:
        (pieces := self.folder / f"{source.stem}-pieces").mkdir(exist_ok=True)
        with gdal.Open(str(source)) as whole:
            extent = Window(0, 0, whole.RasterYSize, whole.RasterXSize)
            blocks = extent.blocks(-(-extent.bottom // 25), -(-extent.right // 40))
            names = [str(pieces / f"{number}.tif") for number in range(len(blocks))]
            for name, block in zip(names, (block & extent for block in blocks), strict=True):
                window = [block.left, block.top, *block.shape[::-1]]
                gdal.Translate(name, whole, srcWin=window).Close()
        gdal.BuildVRT(str(path), names).Close()

    @_made("{0.stem}-tenfold.vrt")
    def tenfold(self, path: Path, source: Path) -> None:
        names = []
        with gdal.Open(str(source)) as whole:
            pixel_m = whole.GetGeoTransform()[1]
            size_m = np.array([whole.RasterXSize, -whole.RasterYSize]) * pixel_m
            for row, col in np.ndindex(5, 2):
                corner = (WEST, NORTH) + size_m * (col, row)
                names.append(str(self.folder / f"{source.stem}-{row}-{col}.vrt"))
                gdal.Translate(names[-1], whole, outputBounds=[*corner, *corner + size_m]).Close()
        gdal.BuildVRT(str(path), names).Close()

    @_made("stack.tif")
    def stack(self, path: Path) -> None:
        """Both dates in one raster, as Deepness needs them."""
        dates = [gdal_array.LoadFile(str(self.date(index))) for index in (0, 1)]
        save_placed(path, np.concatenate(dates), PAIR_M)
