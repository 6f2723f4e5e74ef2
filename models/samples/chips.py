"""Reading chips from image files."""

from pathlib import Path

import numpy as np
from PIL import Image

from ...core.arrays import Floats, Mask, Pixels
from ...core.contrast import chip_contrast, decibels, quicklook_power


def _read(path: Path, mode: str) -> Pixels:
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))


def read_rgb(path: Path) -> Pixels:
    return _read(path, "RGB")


def read_mask(path: Path) -> Mask:
    return _read(path, "L") > 127


def read_contrast(path: Path) -> Floats:
    """An 8-bit SAR chip as detection prepares it, NaN where it is blank."""
    return chip_contrast(decibels(quicklook_power(_read(path, "L"))))
