"""An optical image on the working grid: red, green and blue on one brightness scale."""

from dataclasses import dataclass

import numpy as np
from osgeo import gdal
from scipy import ndimage

from .arrays import Floats, Mask, is_grey
from .errors import SlickBrickError
from .grid import Grid
from .raster import Raster
from .resample import Placement, resample
from .stretch import Stretch
from .windows import Window

_COLOURS = {"red": gdal.GCI_RedBand, "green": gdal.GCI_GreenBand, "blue": gdal.GCI_BlueBand}
_SAMPLE_PX = 128
_SAMPLED_PX = 64 * _SAMPLE_PX**2
_SOLID_PX = 9
_WHITE = 255
_STILL = np.zeros(2)


class Photo:
    def __init__(self, raster: Raster, grid: Grid) -> None:
        """Makes sure that the raster has colour bands. `calibrate` comes before `read`."""
        self.raster = raster
        self._grid = grid
        self._bands = _colour_bands(raster)
        self._stretch: Stretch | None = None
        # White is a collar only if a corner has it; otherwise it is a roof that saturates.
        white = all(raster.has_solid_corner(band, _WHITE, _WHITE) for band in self._bands)
        self._fills = (0, _WHITE) if white else (0,)

    def calibrate(self, region: Window) -> None:
        """Find black and white from a sample of the region, at the working resolution."""
        samples, count = [], 0
        for patch in region.scattered(_SAMPLE_PX):
            self.raster.feedback.stop_if_cancelled()
            if (values := self._resample(patch, _STILL)) is not None:
                taken = np.flatnonzero(~np.isnan(values[0]))[::3]
                samples.append(values.reshape(len(values), -1).take(taken, axis=1))
                count += 3 * samples[-1].shape[1]
            if count >= _SAMPLED_PX:
                break
        if not count:
            return
        pixels = np.concatenate(samples, axis=1)
        if is_grey(pixels, 0.002) and np.ptp(pixels) > 0:
            raise _not_colour(self.raster, 1)
        self._stretch = Stretch.of(pixels)

    def read(self, window: Window, shift_px: Floats, out: Floats) -> bool:
        """What lies `shift_px`, as (x, y), from the window. NaN in gaps; False if all is a gap."""
        if not self._stretch or (values := self._resample(window, shift_px)) is None:
            return False
        self._stretch.apply(values, out)
        return True

    def _resample(self, window: Window, shift_px: Floats) -> Floats | None:
        placement = Placement.fit(window, lambda points: self._to_raster(points + shift_px))
        values = resample(self.raster, self._bands[0], placement, self._values)
        if values is not None and np.isnan(values.max()):
            values[:, np.isnan(values).any(axis=0)] = np.nan
        return values

    def _to_raster(self, points: Floats) -> Floats:
        if self.raster.georeference is self._grid.georeference:
            return self._grid.to_raster(points)
        crs = self._grid.georeference.crs
        return self.raster.georeference.from_crs(self._grid.to_crs(points, crs), crs)

    def _values(self, window: Window) -> Floats:
        """With an untagged black or white collar as NaN."""
        around = window.grown(_SOLID_PX) & self.raster.extent
        values = self.raster.read(around, self._bands)
        for fill in self._fills:
            if np.count_nonzero(values[1] == fill) >= _SOLID_PX:
                values[:, _collar(np.logical_and.reduce(values == fill))] = np.nan
        return values[(slice(None), *window.inside(around))]


@dataclass(frozen=True)
class Photos:
    earlier: Photo
    later: Photo

    def read(
        self, window: Window, earlier_shift_px: Floats = _STILL, later_shift_px: Floats = _STILL
    ) -> Floats | None:
        """Six bands, the earlier date's first."""
        pair = np.empty((6, *window.shape), np.float32)
        if not self.later.read(window, later_shift_px, pair[3:]):
            return None
        return pair if self.earlier.read(window, earlier_shift_px, pair[:3]) else None


def _collar(filled: Mask) -> Mask:
    """Fill that is broader than a shadow, and large or running out of the window."""
    labels, count = ndimage.label(ndimage.minimum_filter(filled, _SOLID_PX, mode="nearest"))
    if not count:
        return np.zeros_like(filled)
    keep = np.bincount(labels.ravel()) > 40**2
    keep[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = True
    keep[0] = False
    collar: Mask = ndimage.maximum_filter(keep[labels], _SOLID_PX + 2)
    return collar


def _colour_bands(raster: Raster) -> list[int]:
    """By their colour tags or names, or else the first three."""
    bands = raster.data_bands
    if bands and raster.band(bands[0]).GetColorTable():
        return bands[:1]
    if len(bands) < len(_COLOURS):
        raise _not_colour(raster, len(bands))
    named = {raster.band(number).GetDescription().strip().lower(): number for number in bands}
    if _COLOURS.keys() <= named.keys():
        return [named[colour] for colour in _COLOURS]
    tagged = {raster.band(number).GetColorInterpretation(): number for number in reversed(bands)}
    if set(_COLOURS.values()) <= tagged.keys():
        return [tagged[tag] for tag in _COLOURS.values()]
    return bands[:3]


def _not_colour(raster: Raster, count: int) -> SlickBrickError:
    return SlickBrickError(
        "{raster} is not a colour image: it has {count} distinct band(s). Building changes need "
        "optical images with red, green and blue bands.",
        raster=raster.name,
        count=count,
    )
