"""Simulated slicks in clean sea, which give a model that saw no oil something to be judged on."""

from itertools import islice
from pathlib import Path

import numpy as np
import shapely
from numpy.random import Generator
from osgeo import gdal_array
from scipy import ndimage
from shapely import MultiPolygon

from ..arrays import Mask
from ..feedback import Feedback
from ..files import cannot_write
from ..gdal_scope import gdal_scope, written
from ..inputs import Features, RasterInput
from ..settings import Settings
from ..shapes import burn, trace, union
from ..windows import Window
from .chips import labelled_patches
from .course import Label
from .examples import Example

_MOST_PATCHES = 40
_SEA_DB = -15
_SEA_A_SLICK_PX = 200**2


@gdal_scope()
def implanted(
    clean: list[Example], settings: Settings, folder: Path, feedback: Feedback, seed: int = 0
) -> list[Example]:
    """Tiles in decibels and without georeferencing, with slicks 3 to 8 dB deep."""
    rng = np.random.default_rng(seed)
    patches = (
        found for example in clean for found in labelled_patches(example, settings, feedback)
    )
    examples = []
    for number, (patch, labels) in enumerate(islice(patches, _MOST_PATCHES)):
        sea = labels >= Label.EMPTY
        db = np.where(sea, patch.layers["contrast"] + _SEA_DB, np.nan).astype(np.float32)
        oil = np.zeros_like(sea)
        for _ in range(-(-sea.sum() // _SEA_A_SLICK_PX)):
            slick = _slick(rng, sea) & sea & ~oil
            db -= ndimage.gaussian_filter(slick.astype(np.float32), 0.8) * rng.uniform(3, 8)
            oil |= slick
        path = folder / f"implanted-{number}.tif"
        try:
            with written(gdal_array.SaveArray(db, str(path), "GTiff")) as dataset:
                dataset.FlushCache()
        except RuntimeError as error:
            raise cannot_write(path, error) from error
        slicks, ground = (
            shapely.transform(trace(mask, Window(0, 0, *sea.shape))[0], lambda xy: xy * (1, -1))
            for mask in (oil, sea)
        )
        nothing, positives = MultiPolygon(), Features(path.name, slicks, None)
        examples.append(
            Example((RasterInput(str(path)),), positives, nothing, union(ground), nothing)
        )
    return examples


def _slick(rng: Generator, sea: Mask) -> Mask:
    """A wandering band, from a thin trail to a broad patch."""
    start = np.unravel_index(rng.choice(np.flatnonzero(sea)), sea.shape)[::-1]
    headings = rng.uniform(0, 2 * np.pi) + rng.normal(0, 0.35, 10).cumsum()
    steps = rng.uniform(5, 14) * np.column_stack([np.cos(headings), np.sin(headings)])
    course = shapely.LineString(steps.cumsum(axis=0) - steps.sum(axis=0) / 2 + start)
    return burn(course.buffer(np.exp(rng.uniform(np.log(2), np.log(14)))), Window(0, 0, *sea.shape))
