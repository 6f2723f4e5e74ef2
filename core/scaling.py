"""Telling amplitude, power and decibels apart, whatever their gain."""

import numpy as np
from scipy import ndimage

from .arrays import Floats

_NEIGHBOURHOOD_PX = 9
# Quantile skewness of speckle for each decibel of its spread. The gamma law gives -0.063, and
# the sea's own texture takes some of that away.
_SKEW_A_DB = -0.052


def to_power(values: Floats, scaling: str) -> Floats:
    """Overwrites its input."""
    if scaling == "amplitude":
        return np.square(values, out=values)
    if scaling == "db":
        # Exactly 0 dB is how files mark an untagged border.
        blank = values == 0
        values *= np.float32(np.log(10) / 10)
        np.exp(values, out=values)
        values[blank] = 0
    return values


def infer_scaling(patches: list[Floats]) -> str:
    """The reading under which sample patches look most like radar backscatter."""
    values = np.concatenate([patch[~np.isnan(patch)] for patch in patches])
    low, high = np.percentile(values, (10, 90))
    # Noise removal leaves some negative power too, but only by a hair.
    if high < 0 or low < -0.5:
        return "db"
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = [10 * np.log10(np.where(patch > 0, patch, np.nan)) for patch in patches]
    misfits = {
        "amplitude": _misfit([2 * log for log in logs]),
        "power": _misfit(logs),
        "db": _misfit(patches) + 1,
    }
    if np.array_equal(values, values.round()):  # Digital numbers are amplitude.
        misfits["amplitude"] -= 3
    return min(misfits, key=misfits.__getitem__)


def _misfit(patches_db: list[Floats]) -> float:
    """A negative log likelihood of level, range and speckle, if these are decibels."""
    values = np.concatenate([patch[~np.isnan(patch)] for patch in patches_db])
    if not len(values):
        return np.inf
    darkest, level, brightest = np.percentile(values, (0.5, 50, 99.5))
    calibrated, digital = _surprise(level, -15, 9), _surprise(level, 48, 11)
    misfit = min(calibrated, digital) + _surprise(
        np.log(brightest - darkest + 1e-6), np.log(16), 0.45
    )
    speckle = np.concatenate([_speckle(patch) for patch in patches_db])
    if len(speckle) > 1000:
        low, middle, high = np.percentile(speckle, (5, 50, 95))
        spread_db = (high - low) / 3.29 + 1e-6
        skew = (high + low - 2 * middle) / (3.29 * spread_db)
        misfit += _surprise(skew, _SKEW_A_DB * spread_db, 0.035)
        misfit += _surprise(np.log(spread_db), np.log(1.4), 0.9)
    return float(misfit)


def _speckle(patch_db: Floats) -> Floats:
    blank = np.isnan(patch_db)
    around = ndimage.uniform_filter(np.where(blank, 0, patch_db), _NEIGHBOURHOOD_PX)
    residual: Floats = (patch_db - around)[~ndimage.maximum_filter(blank, _NEIGHBOURHOOD_PX)]
    return residual


def _surprise(value: float, usual: float, spread: float) -> float:
    return float((value - usual) / spread) ** 2 / 2
