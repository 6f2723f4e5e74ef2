"""A raster's values on a window of the working grid: boxes are averaged, then GDAL warps."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from osgeo import gdal, gdal_array

from .arrays import Floats, block_mean
from .raster import Raster
from .windows import Window

# Source pixels read at once: few enough to stay in the processor's cache.
_CHUNK_PX = 2**20
_TOLERANCE_PX = 0.02


@dataclass(frozen=True)
class Placement:
    """Where an array of `shape` lies in a raster: its (x, y) is at `(x, y) @ axes + origin`."""

    origin: Floats
    axes: Floats
    shape: tuple[int, int]

    @classmethod
    def fit(cls, window: Window, to_raster: Callable[[Floats], Floats]) -> "Placement":
        """Over one tile, any change of projection is a straight one to well within a pixel."""
        corners = _corners(window.shape)
        placed = to_raster(corners + window.bounds[:2])
        if np.isnan(placed).any():
            return cls(np.full(2, -1e9), np.eye(2), window.shape)
        terms = np.linalg.lstsq(np.column_stack([corners, np.ones(4)]), placed, rcond=None)[0]
        return cls(terms[2], terms[:2], window.shape)

    @property
    def corners(self) -> Floats:
        return _corners(self.shape) @ self.axes + self.origin

    @property
    def cover(self) -> Window:
        corners = self.corners
        return Window.around(*corners.min(0) + _TOLERANCE_PX, *corners.max(0) - _TOLERANCE_PX)


def resample(
    raster: Raster, band: int, placement: Placement, read: Callable[[Window], Floats]
) -> Floats | None:
    """`read` gives values that can be averaged, bands first. None where the raster has none."""
    steps = np.linalg.norm(placement.axes, axis=0)
    box = np.maximum(np.floor(steps + 1e-4), 1).astype(int)
    cols, rows = box.tolist()
    signs = np.sign(np.diag(placement.axes)).astype(int)
    upright = _corners(placement.shape) * signs * box + placement.origin.round()
    whole_boxes = np.abs(upright - placement.corners).max() < _TOLERANCE_PX
    wanted = placement.cover
    if not whole_boxes:
        wanted = wanted.grown(3 * max(rows, cols)).snapped(rows, cols)
    source = wanted & Window(wanted.top % rows, wanted.left % cols, *raster.extent.shape)
    if not (source and raster.has_data(source, band)):
        return None
    boxes = _average_boxes(source, rows, cols, read)
    if not whole_boxes:
        origin = (placement.origin - source.bounds[:2]) / box
        return _warp(boxes, Placement(origin, placement.axes / box, placement.shape))
    if boxes.shape[1:] != placement.shape:
        top, left = (source.top - wanted.top) // rows, (source.left - wanted.left) // cols
        padded = np.full((len(boxes), *placement.shape), np.nan, np.float32)
        padded[:, top : top + boxes.shape[1], left : left + boxes.shape[2]] = boxes
        boxes = padded
    return boxes[:, :: signs[1], :: signs[0]]


def _average_boxes(
    source: Window, rows: int, cols: int, read: Callable[[Window], Floats]
) -> Floats:
    if rows == cols == 1:
        return read(source)
    height = rows * max(1, _CHUNK_PX // (rows * source.shape[1]))
    chunks = (
        Window(top, source.left, top + height, source.right) & source
        for top in range(source.top, source.bottom, height)
    )
    return np.concatenate([block_mean(read(chunk), rows, cols) for chunk in chunks], axis=1)


def _warp(values: Floats, placement: Placement) -> Floats:
    """NaN spreads to each pixel that it touches, so no edge of the data is blurred into it."""
    warped = np.full((len(values), *placement.shape), np.nan, np.float32)
    source, target = gdal_array.OpenArray(values), gdal_array.OpenArray(warped)
    # GDAL takes the identity for a missing geotransform, so both are moved by one pixel.
    source.SetGeoTransform((1, 1, 0, 1, 0, 1))
    target.SetGeoTransform(np.column_stack([placement.origin + 1, placement.axes.T]).ravel())
    x_scale, y_scale = 1 / np.linalg.norm(placement.axes, axis=0)
    # Left to itself, GDAL would size its kernel anew for each window, which leaves seams.
    scales = [f"XSCALE={x_scale:.4f}", f"YSCALE={y_scale:.4f}"]
    method = "cubic" if min(x_scale, y_scale) > 1.3 else "bilinear"
    gdal.Warp(target, source, resampleAlg=method, warpOptions=scales)
    target.FlushCache()
    return warped


def _corners(shape: tuple[int, int]) -> Floats:
    rows, cols = shape
    return np.array([[0, 0], [cols, 0], [0, rows], [cols, rows]], float)
