"""Opening a raster, and reading its values with everything that is not data as NaN."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from .arrays import Floats, Pixels
from .errors import SlickBrickError
from .feedback import Feedback
from .gdal_scope import gdal_scope
from .georeference import read_georeference
from .inputs import RasterInput, without_keys
from .machine import cores
from .safe import locate_manifest
from .windows import Window

MAX_SIDE_PX = 2_000_000

_LARGEST_VALUE = 1e30
_MOST_READERS = 4
_LARGE_BLOCK_PX = 1024
_CACHE_BYTES = (32e6, 160e6)


class Raster:
    """Each thread that reads it gets a dataset of its own, since GDAL's cannot be shared."""

    def __init__(self, source: RasterInput, feedback: Feedback) -> None:
        self.path = source.path
        path = Path(without_keys(source.path))
        self.name = source.name or (path.parent if path.name == "manifest.safe" else path).name
        self.feedback = feedback
        self._datasets: dict[int, Any] = {}
        self.extent = Window(0, 0, self.dataset.RasterYSize, self.dataset.RasterXSize)
        self._check()
        self.georeference = read_georeference(self.dataset, self.name, source.crs_wkt)
        self._nodata = source.nodata
        self._cached_bytes: Counter[int] = Counter()

    def __enter__(self) -> "Raster":
        return self

    def __exit__(self, *_: object) -> None:
        while self._datasets:
            self._datasets.popitem()[1].Close()

    @property
    def dataset(self) -> Any:
        thread = threading.get_ident()
        if thread not in self._datasets:
            self._datasets[thread] = _open(self.path)
        return self._datasets[thread]

    def band(self, number: int) -> Any:
        return self.dataset.GetRasterBand(number)

    @property
    def data_bands(self) -> list[int]:
        numbers = range(1, self.dataset.RasterCount + 1)
        return [n for n in numbers if self.band(n).GetColorInterpretation() != gdal.GCI_AlphaBand]

    @property
    def packed_in_rows(self) -> bool:
        """Whether reading part of a row unpacks all of it."""
        packed = self.dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE") is not None
        direct = self.dataset.GetDriver().ShortName == "GTiff"
        striped = self.band(1).GetBlockSize()[0] >= self.dataset.RasterXSize
        return bool(striped and (packed or self._is_one_stream or not direct))

    @property
    def readers(self) -> int:
        """How many threads can read different blocks without each decoding the same bytes."""
        return 1 if self._is_one_stream or self._has_large_blocks else min(cores(), _MOST_READERS)

    @property
    def _is_one_stream(self) -> bool:
        zipped = self.dataset.GetDescription().startswith(("/vsizip", "/vsigzip"))
        return bool(zipped or self.dataset.GetDriver().ShortName in ("PNG", "JPEG"))

    @property
    def _has_large_blocks(self) -> bool:
        """As JPEG 2000 has, whose driver spreads them over the cores by itself."""
        return bool(self.band(1).GetBlockSize()[1] >= _LARGE_BLOCK_PX)

    def has_data(self, window: Window, band: int) -> bool:
        """False only where a sparse file or a mosaic is known to hold nothing."""
        # One pixel mostly settles it, and spares a mosaic the union of its files' outlines.
        corner = Window(window.top, window.left, window.top + 1, window.left + 1) & window
        status = self.band(band).GetDataCoverageStatus
        with self._reading():
            return any(
                status(*_offsets(part), gdal.GDAL_DATA_COVERAGE_STATUS_DATA)[0]
                != gdal.GDAL_DATA_COVERAGE_STATUS_EMPTY
                for part in (corner, window)
            )

    def read(self, window: Window, bands: Sequence[int]) -> Floats:
        """Bands first. A palette band gives three."""
        self.feedback.stop_if_cancelled()
        first = self.band(bands[0])
        used = gdal.GetCacheUsed()
        with self._reading():
            stored = self.dataset.ReadAsArray(*_offsets(window), band_list=list(bands))
            masked = not first.GetMaskFlags() & (gdal.GMF_ALL_VALID | gdal.GMF_NODATA)
            mask = first.GetMaskBand().ReadAsArray(*_offsets(window)) if masked else None
        self._limit_cache(gdal.GetCacheUsed() - used, window)
        values = self._values(stored.reshape(len(bands), *window.shape), bands)
        if mask is not None and not mask.all():
            values[:, mask == 0] = np.nan
        return values

    def has_solid_corner(self, band: int, low: float, high: float) -> bool:
        """Whether a corner holds only values in that range, as a collar of fill would leave it."""
        bottom, right = self.extent.shape
        corners = [Window(row, col, row, col).grown(8) for row in (0, bottom) for col in (0, right)]
        samples = (self.read(corner & self.extent, [band]) for corner in corners)
        return any(low <= values.min() and values.max() <= high for values in samples)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            # A mosaic opens its files as it goes, and would list their folder for each.
            with gdal.config_option("GDAL_DISABLE_READDIR_ON_OPEN", "TRUE"):
                yield
        except RuntimeError as error:
            raise SlickBrickError(
                "Part of {raster} cannot be read, so the file may be truncated or damaged: {cause}",
                raster=self.name,
                cause=error,
            ) from error

    def _values(self, stored: Pixels, bands: Sequence[int]) -> Floats:
        if palette := self.band(bands[0]).GetColorTable():
            entries = map(palette.GetColorEntry, range(palette.GetCount()))
            colours = np.array(list(entries), np.float32).T
            colours[:, colours[3] == 0] = np.nan
            values: Floats = colours[:3].take(stored[0], axis=1, mode="clip")
        else:
            with np.errstate(over="ignore"):
                values = stored.astype(np.float32, copy=False)
        fills = [self.band(number).GetNoDataValue() for number in bands]
        # In a colour image one band may reach the nodata value where the others hold data.
        if None not in fills:
            blank = np.logical_and.reduce(
                [layer == fill for layer, fill in zip(stored, fills, strict=True)]
            )
            if blank.any():
                np.copyto(values, np.nan, where=blank)
        if stored.dtype.kind == "f":
            values[np.abs(values) > _LARGEST_VALUE] = np.nan
        for layer, band in zip(values, map(self.band, bands), strict=False):
            scale, offset = band.GetScale() or 1, band.GetOffset() or 0
            if (scale, offset) != (1, 0):
                layer[:] = layer * scale + offset
        for low, high in self._nodata:
            values[:, ((values >= low) & (values <= high)).all(axis=0)] = np.nan
        return values

    def _limit_cache(self, added_bytes: int, window: Window) -> None:
        """GDAL's cache would grow to a share of all memory. Keep about one row of windows."""
        band = self.band(1)
        row_bytes = band.GetBlockSize()[0] * self.dataset.RasterCount
        row_bytes *= gdal.GetDataTypeSize(band.DataType) // 8
        thread = threading.get_ident()
        self._cached_bytes[thread] += max(added_bytes, 0)
        wanted_bytes = np.inf if self._has_large_blocks else 2 * window.shape[0] * row_bytes
        if self._cached_bytes[thread] > np.clip(wanted_bytes, *_CACHE_BYTES):
            self.dataset.FlushCache()
            self._cached_bytes[thread] = 0

    def _check(self) -> None:
        if not self.dataset.RasterCount:
            raise SlickBrickError(
                "{raster} has no bands of its own. Choose one of its subdatasets: {names}",
                raster=self.name,
                names=", ".join(name for name, _ in self.dataset.GetSubDatasets()[:5]),
            )
        if gdal.DataTypeIsComplex(self.band(1).DataType):
            raise SlickBrickError(
                "{raster} holds complex (SLC) values. Use a GRD product, or its intensity.",
                raster=self.name,
            )
        if max(self.extent.shape) > MAX_SIDE_PX:
            raise SlickBrickError(
                "{raster} is over the limit of {limit:,} pixels a side. Cut it into parts.",
                raster=self.name,
                limit=MAX_SIDE_PX,
            )


@gdal_scope()
def files_of(path: str) -> list[Path]:
    """Those that GDAL reads for a raster, such as a mosaic's tiles."""
    try:
        with _open(path) as dataset:
            return [Path(file) for file in (path, *(dataset.GetFileList() or ()))]
    except SlickBrickError:
        return [Path(path)]


def _open(path: str) -> Any:
    manifest = locate_manifest(path)
    try:
        return gdal.OpenEx(manifest or path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)
    except RuntimeError as error:
        if "No such file" in str(error) or "does not exist" in str(error):
            raise SlickBrickError("{path} does not exist. Check the path.", path=path) from error
        raise SlickBrickError(
            "{path} cannot be opened as a raster: {cause}", path=path, cause=error
        ) from error


def _offsets(window: Window) -> tuple[int, int, int, int]:
    return window.left, window.top, *window.shape[::-1]
