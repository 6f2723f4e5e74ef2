"""A mask raster as polygons."""

import math

import numpy as np
import shapely

from .areas import into_world
from .arrays import Floats
from .errors import SlickBrickError
from .feedback import Feedback
from .gdal_scope import gdal_scope
from .grid import Grid
from .inputs import Area, Features, RasterInput
from .raster import Raster
from .shapes import Geometries, merged, trace
from .windows import Window

MAX_MASK_PX = 10**10

_BLOCK_PX = 2048
_GREY = 127


@gdal_scope()
def read_mask(
    mask: RasterInput, feedback: Feedback, image: RasterInput | None = None
) -> tuple[Features, Area]:
    """Its objects, and the ground that it covers. With no place of its own, it takes `image`'s."""
    with Raster(mask, feedback) as raster:
        if math.prod(raster.extent.shape) > MAX_MASK_PX:
            raise SlickBrickError(
                "{raster} is over the limit of {limit:,} pixels for a mask. Cut it into parts.",
                raster=raster.name,
                limit=MAX_MASK_PX,
            )
        grid = _grid(raster, image)
        blocks = [block & raster.extent for block in raster.extent.blocks(_BLOCK_PX, _BLOCK_PX)]

        def read(block: Window) -> Floats:
            return np.asarray(raster.read(block, raster.data_bands[:3]).max(axis=0))

        # Rasterising often tags the background as nodata.
        gaps_are_background = not any((read(block) == 0).any() for block in blocks)
        # Resampling and JPEG leave greys in a mask of 0 and 255.
        level = _GREY if any((read(block) > _GREY).any() for block in blocks) else 0
        objects, grounds = [], []
        for block in blocks:
            values = read(block)
            objects.append(trace(values > level, block)[0])
            known = ~np.isnan(values) | gaps_are_background
            grounds.append([shapely.box(*block.bounds)] if known.all() else trace(known, block)[0])

    def placed(shapes: Geometries) -> Geometries:
        upright = shapely.transform(shapes, lambda points: (points - grid.origin) / grid.step)
        return np.array(into_world(upright, grid), object)

    whole = np.concatenate(objects)
    whole = whole if len(blocks) == 1 else shapely.get_parts(merged(whole))
    crs = grid.georeference.output_crs
    ground = placed(np.array([merged(np.concatenate(grounds))]))[0]
    return Features(raster.name, placed(whole), crs), Area(ground, crs)


def _grid(mask: Raster, image: RasterInput | None) -> Grid:
    if image is None or mask.georeference.crs:
        return Grid.over(mask, None, 1)
    with Raster(image, mask.feedback) as raster:
        if raster.extent != mask.extent:
            raise SlickBrickError(
                "{mask} has no CRS and differs in size from {raster}, so it has no place on it.",
                mask=mask.name,
                raster=raster.name,
            )
        return Grid.over(raster, None, 1)
