"""Reading chips from folders."""

from pathlib import Path

import numpy as np
from PIL import Image

from ...core.arrays import Floats, Mask, Pixels
from ...core.contrast import chip_contrast, decibels, quicklook_power
from ...core.errors import SlickBrickError

_SUFFIXES = {".jpg", ".jpeg", ".png", ".tif", ".tiff"}


def images_in(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in _SUFFIXES)
    if not paths:
        raise SlickBrickError("{folder} holds no images. Check the data folder.", folder=folder)
    return paths


def labelled_images(folder: Path, *parts: str) -> list[tuple[Path, ...]]:
    """The files that share a name across the subfolders `parts`."""
    by_name = [{path.stem: path for path in images_in(folder / part)} for part in parts]
    for part, paths in zip(parts, by_name, strict=True):
        if missing := sorted(by_name[0].keys() - paths.keys()):
            raise SlickBrickError(
                "{folder} has no image named {name}.", folder=folder / part, name=missing[0]
            )
    return [tuple(paths[name] for paths in by_name) for name in by_name[0]]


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
