"""A network's output as a GeoTIFF on the working grid."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from osgeo import gdal

from .arrays import Floats, Mask
from .earth import WGS84
from .files import cannot_write
from .gdal_scope import written
from .grid import Grid
from .windows import Window

_OPTIONS = ["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1", "SPARSE_OK=YES", "BIGTIFF=IF_SAFER"]
_CONTROL_POINTS_A_SIDE = 16


class ScoreRaster:
    """Scores from 0 to 1, and NaN where nothing was searched."""

    def __init__(self, path: Path, grid: Grid, region: Window) -> None:
        self._name, self._region = Path(path.name), region
        rows, cols = region.shape
        try:
            driver = gdal.GetDriverByName("GTiff")
            self._dataset = driver.Create(str(path), cols, rows, 1, gdal.GDT_Float32, _OPTIONS)
        except RuntimeError as error:
            raise cannot_write(self._name, error) from error
        self._dataset.GetRasterBand(1).SetNoDataValue(np.nan)
        if grid.georeference.curved:
            ticks = [np.linspace(0, length, _CONTROL_POINTS_A_SIDE) for length in (cols, rows)]
            pixels = np.stack(np.meshgrid(*ticks), -1).reshape(-1, 2)
            places = grid.to_crs(pixels + region.bounds[:2], WGS84)
            points = [gdal.GCP(*xy, 0, *at) for xy, at in zip(places, pixels, strict=True)]
            self._dataset.SetGCPs(points, WGS84)
        else:
            steps = np.array([[0.0, 0], [1, 0], [0, 1]])
            origin, across, down = grid.to_crs(steps + region.bounds[:2], None)
            geotransform = np.column_stack([origin, across - origin, down - origin])
            self._dataset.SetGeoTransform(geotransform.ravel())
            self._dataset.SetProjection(grid.georeference.crs or "")

    @contextmanager
    def closing(self) -> Iterator["ScoreRaster"]:
        with ExitStack() as stack:
            stack.enter_context(written(self._dataset))
            yield self
            try:
                stack.close()
            except RuntimeError as error:
                raise cannot_write(self._name, error) from error

    def write(self, window: Window, scores: Floats, searched: Mask) -> None:
        rows, cols = window.inside(self._region)
        # Steps of 1/1024 compress several times better than noise in the last bits.
        values = np.where(searched, np.round(scores * 1024) / 1024, np.float32(np.nan))
        try:
            self._dataset.GetRasterBand(1).WriteArray(values, cols.start, rows.start)
            self._dataset.FlushCache()
        except RuntimeError as error:
            raise cannot_write(self._name, error) from error
