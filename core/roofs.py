"""Separating roofs that touch."""

import numpy as np
import shapely
from scipy import ndimage
from shapely import MultiPolygon

from .arrays import Pixels
from .feedback import Feedback
from .outlines import Outlines
from .shapes import burn, merged, trace
from .windows import Window

# Half the width of a neck. Each side must be at least twice as thick for the neck to be cut.
_NECKS_PX = (1.5, 2.5, 4, 6)
_SMALLEST_ROOF_PX = 4
# A shape that fills its convex hull but for this much has no neck.
_NOTCH_PX = 12
_LARGEST_PX = 1024**2
_SIDES = ndimage.generate_binary_structure(2, 1)


def separated(outlines: Outlines, feedback: Feedback) -> Outlines:
    """Cut at necks. The parts of a shape share its means."""
    shapes = outlines.shapes
    areas = shapely.area(shapes)
    hollow = (
        shapely.area(shapely.convex_hull(shapes)) - areas > _NOTCH_PX + shapely.length(shapes) / 5
    )
    parts = []
    for shape, suspect in zip(shapes, hollow, strict=True):
        feedback.stop_if_cancelled()
        parts.append(_cut(shape) if suspect else [shape])
    parents = np.repeat(np.arange(len(shapes)), [len(cut) for cut in parts])
    cuts = np.array([part for cut in parts for part in cut], object)
    shares = shapely.area(cuts) / areas[parents]
    sums = {name: values[parents] * shares for name, values in outlines.sums.items()}
    return Outlines(cuts, outlines.peak[parents], sums)


def _cut(shape: MultiPolygon) -> list[MultiPolygon]:
    window = Window.around(*shape.bounds).grown(1)
    if np.prod(window.shape) > _LARGEST_PX:
        return [shape]
    mask = burn(shape, window)
    depth = ndimage.distance_transform_edt(mask)
    found = [cores for neck_px in _NECKS_PX if (cores := _cores(depth, neck_px)) is not None]
    if not found:
        return [shape]
    cores = max(found, key=np.max)
    nearest = ndimage.distance_transform_edt(
        cores == 0, return_distances=False, return_indices=True
    )
    pieces, numbers = trace(cores[tuple(nearest)] * mask, window)
    return [merged(pieces[numbers == number]) for number in np.unique(numbers)]


def _cores(depth: Pixels, neck_px: float) -> Pixels | None:
    """The parts, if several, that stay apart when the shape is worn down by that much."""
    labels, count = ndimage.label(depth > neck_px, _SIDES)
    if count < 2:
        return None
    thick = (
        np.bincount(labels[depth >= max(2 * neck_px, _SMALLEST_ROOF_PX)], minlength=count + 1) > 0
    )
    return (thick.cumsum() * thick)[labels] if thick.sum() > 1 else None
