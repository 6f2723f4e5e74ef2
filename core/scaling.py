"""Telling amplitude, power and decibels apart, whatever their gain."""

import numpy as np
from scipy import ndimage

from .arrays import Floats

_NEIGHBOURHOOD_PX = 9
# Under the gamma law, the quantile skewness of speckle for each decibel of its spread.
_SKEW_A_DB = -0.061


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
    likelihoods = {
        "amplitude": _likelihood([2 * log for log in logs]),
        "power": _likelihood(logs),
        "db": _likelihood(patches) / 2,
    }
    if np.array_equal(values, values.round()):  # Digital numbers are amplitude.
        likelihoods["amplitude"] *= 20
    return max(likelihoods, key=likelihoods.__getitem__)


def _likelihood(patches_db: list[Floats]) -> float:
    """Of this level, range and speckle, if the values are decibels."""
    values = np.concatenate([patch[~np.isnan(patch)] for patch in patches_db])
    if not len(values):
        return 0
    darkest, level, brightest = np.percentile(values, (0.5, 50, 99.5))
    range_db = brightest - darkest + 1e-6
    calibrated, digital = _bell(level, -15, 8), _bell(level, 48, 11)
    # A patch of even sea has little range, which says nothing about its scaling.
    chance = (calibrated + digital + 1e-3) * (_bell(np.log(range_db), np.log(17), 0.42) + 0.02)
    speckle = np.concatenate([_speckle(patch) for patch in patches_db])
    if len(speckle) > 1000:
        low, middle, high = np.percentile(speckle, (5, 50, 95))
        spread_db = (high - low) / 3.29 + 1e-6
        skew, pure = (high + low - 2 * middle) / (3.29 * spread_db), _SKEW_A_DB * spread_db
        # The grain is speckle, or texture with no skew, or something between.
        chance *= (
            0.5 * _bell(skew, pure, 0.002 - 0.1 * pure) / (0.002 - 0.1 * pure)
            + 0.25 * _bell(skew, 0, 0.02) / 0.02
            + 0.25 * _bell(skew, pure / 2, 0.08) / 0.08
        )
        chance *= _bell(np.log(spread_db), np.log(1.4), 1.3)
    return float(chance)


def _speckle(patch_db: Floats) -> Floats:
    blank = np.isnan(patch_db)
    around = ndimage.uniform_filter(np.where(blank, 0, patch_db), _NEIGHBOURHOOD_PX)
    residual: Floats = (patch_db - around)[~ndimage.maximum_filter(blank, _NEIGHBOURHOOD_PX)]
    return residual


def _bell(value: float, usual: float, spread: float) -> float:
    return float(np.exp(-(((value - usual) / spread) ** 2) / 2))
