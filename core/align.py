"""Measuring and removing the misregistration of a pair, tile by tile."""

from itertools import accumulate, islice

import numpy as np
from scipy import fft, ndimage

from .arrays import Floats, Pixels, block_sum
from .errors import Message
from .optical import Photos
from .windows import Window

MAX_SHIFT_PX = 48

# The network shrugs off less than this, and roofs lean by as much.
_TOLERATED_PX = 3
_USUAL_PX = 8
_DISTRICT_PX = 2048
_PROBE_PX = 384
_PROBES = 9
_REDUCTION = 2
_SMALLEST_PX = 96
# How far a correlation peak must stand above the surface, and above its best rival.
_CLEAR_SIGMAS = 7
_CLEAR_RATIO = 1.5


class Aligner:
    """Reads the two dates where they match, with the same result in any order of tiles.

    A tile that cannot tell takes the shift of its district, a district that of the whole region,
    and with none the pair is left as it is. Over the few metres by which good images disagree,
    each date moves half way, so their order does not matter. Further apart, one is misplaced, and
    the earlier moves to the later.
    """

    def __init__(self, photos: Photos, region: Window) -> None:
        self._photos, self._region = photos, region
        self._shifts: dict[Window, Floats] = {}
        self._measured: list[Floats] = []
        self._applied = False

    def read(self, window: Window, halves: Pixels) -> Floats | None:
        """Fills `halves` with the (x, y) by which the dates were moved in opposite directions."""
        row, col = (window.top + window.bottom) // 2, (window.left + window.right) // 2
        (district,) = Window(row, col, row + 1, col + 1).blocks(_DISTRICT_PX, _DISTRICT_PX)
        guess = np.zeros(2) if window == self._region else self._shift(district & self._region)
        if (pair := self._read_shifted(window, guess)) is None:
            return None
        quarters = [(part, (slice(None), *part.inside(window))) for part in _quarters(window)]
        surfaces = [_correlation(pair[at]) for _, at in quarters]
        common = guess
        if (overall := _peak(sum(surfaces[1:], surfaces[0]))) is not None:
            self._measured.append(guess + overall)
            common = _significant(guess + overall)
        for (part, at), surface in zip(quarters, surfaces, strict=True):
            shift, own = common, _peak(surface, 1.5)
            # A seam of a mosaic may cross the tile.
            if own is not None and np.hypot(*(guess + own - common)) >= _TOLERATED_PX:
                shift = _significant(guess + own)
            halves[at] = _half(shift)[:, None, None]
            self._applied |= bool(shift.any())
            if not np.array_equal(shift, guess):
                moved = self._read_shifted(part, shift)
                pair[at] = np.nan if moved is None else moved
        return pair

    def _shift(self, ground: Window) -> Floats:
        """From as few scattered patches as can tell."""
        if ground in self._shifts:
            return self._shifts[ground]
        shift = np.zeros(2) if ground == self._region else self._shift(self._region)
        patches = (self._read_shifted(patch, shift) for patch in ground.scattered(_PROBE_PX))
        surfaces = (_correlation(pair) for pair in islice(patches, _PROBES) if pair is not None)
        own = next((peak for s in accumulate(surfaces) if (peak := _peak(s)) is not None), None)
        if own is not None:
            self._measured.append(shift + own)
        return self._shifts.setdefault(ground, shift if own is None else _significant(shift + own))

    def _read_shifted(self, window: Window, shift_px: Floats) -> Floats | None:
        return self._photos.read(window, shift_px - _half(shift_px), -_half(shift_px))

    def summary(self, pixel_m: float | None) -> Message:
        if not self._measured:
            return Message("The images share too little to measure a shift, so none was removed.")
        sizes = np.hypot(*np.transpose(self._measured)) * (pixel_m or 1)
        usual, most = (
            f"{size:.1f} {'m' if pixel_m else 'px'}" for size in (np.median(sizes), sizes.max())
        )
        if self._applied:
            return Message(
                "Removed a shift between the images of {usual}, and at most {most}.",
                usual=usual,
                most=most,
            )
        return Message("The images are aligned: their shift is at most {most}.", most=most)


def _significant(shift_px: Floats) -> Floats:
    """In whole pixels, and even where it is to be halved."""
    size_px = np.hypot(*shift_px)
    if size_px < _TOLERATED_PX:
        return np.zeros(2)
    return 2 * (shift_px / 2).round() if size_px <= _USUAL_PX else shift_px.round()


def _half(shift_px: Floats) -> Floats:
    halved = np.hypot(*shift_px) <= _USUAL_PX + 1 and not (shift_px % 2).any()
    return shift_px / 2 if halved else np.zeros(2)


def _quarters(window: Window) -> list[Window]:
    def cuts(start: int, stop: int) -> list[tuple[int, int]]:
        middle = start + (stop - start) // 4 * 2
        return [(start, stop)] if stop - start < 512 else [(start, middle), (middle, stop)]

    return [
        Window(top, left, bottom, right)
        for top, bottom in cuts(window.top, window.bottom)
        for left, right in cuts(window.left, window.right)
    ]


def _edges(image: Floats) -> Floats:
    """Edge strength, which survives a change of season that reverses contrasts."""
    rows, cols = (length // _REDUCTION * _REDUCTION for length in image.shape[1:])
    grey = block_sum(image[:, :rows, :cols].sum(axis=0), _REDUCTION, _REDUCTION)
    if min(grey.shape) < 2:
        return grey
    down, across = np.gradient(grey)
    strength: Floats = np.sqrt(down * down + across * across)
    return np.sqrt(strength)


def _correlation(pair: Floats) -> Floats:
    """Half-whitened cross-correlation around no shift, in standard deviations."""
    earlier, later = _edges(pair[:3]), _edges(pair[3:])
    reach = MAX_SHIFT_PX // _REDUCTION
    offsets = np.arange(-reach, reach + 1)
    shared = ~np.isnan(earlier + later)
    if (
        min(earlier.shape) * _REDUCTION < _SMALLEST_PX
        or shared.sum() * _REDUCTION**2 < _SMALLEST_PX**2
    ):
        return np.zeros((len(offsets),) * 2, np.float32)
    shape = [fft.next_fast_len(length + reach, real=True) for length in earlier.shape]
    first, second = (
        fft.rfft2(np.where(shared, edges - edges[shared].mean(), 0), shape)
        for edges in (earlier, later)
    )
    cross = first * second.conj()
    surface = fft.irfft2(cross / (np.abs(cross) ** 0.7 + 1e-9), shape)[np.ix_(offsets, offsets)]
    scaled: Floats = (surface - surface.mean()) / (surface.std() + 1e-12)
    return scaled


def _peak(surface: Floats, strictness: float = 1) -> Floats | None:
    """The (x, y) shift, if one stands out."""
    row, col = np.unravel_index(surface.argmax(), surface.shape)
    if not (0 < row < len(surface) - 1 and 0 < col < len(surface) - 1):
        return None
    summits = np.sort(surface[surface == ndimage.maximum_filter(surface, 5)])
    rival = summits[-2] if len(summits) > 1 else 0
    if summits[-1] < strictness * max(_CLEAR_SIGMAS * surface.std(), _CLEAR_RATIO * rival):
        return None
    fractions = [_vertex(surface[row, col - 1 : col + 2]), _vertex(surface[row - 1 : row + 2, col])]
    shift: Floats = (np.array([col, row]) + fractions - len(surface) // 2) * _REDUCTION
    return shift


def _vertex(three: Floats) -> float:
    before, top, after = three
    return float((after - before) / (2 * (2 * top - before - after) + 1e-9))
