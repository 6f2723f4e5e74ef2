"""Setting ground aside for validation."""

import numpy as np
import shapely

from ..arrays import Floats
from ..errors import Message
from ..feedback import Feedback
from ..frame import Frame
from ..gdal_scope import gdal_scope
from ..inputs import Features
from ..shapes import Geometries
from .examples import Example

HELD_SHARE = 0.2

_CUTS = 24


@gdal_scope()
def split_ground(
    examples: list[Example], feedback: Feedback
) -> tuple[list[Example], list[Example]]:
    """Training and validation. One straight cut parts them, through every scene that it meets.

    Images without georeferencing cannot be laid side by side, so the last of them are held whole.
    """
    examples = [example for example in examples if not example.known.is_empty]
    layers = [Features("", np.array([x.known]), x.positives.crs_wkt) for x in examples]
    if len(examples) != 1 and not all(layer.crs_wkt for layer in layers):
        held = max(1, round(HELD_SHARE * len(examples)))
        feedback.inform(Message("The last {count} images are kept for validation.", count=held))
        return examples[:-held], examples[-held:]
    if not examples:
        return [], []
    frame = Frame.around(*layers)
    examples = [example.into(frame) for example in examples]
    ground = np.array([example.known for example in examples])
    objects = np.concatenate([example.positives.shapes for example in examples])
    cuts = [(side, box) for side in range(4) for box in _strips(ground, objects, side)]
    side, box = min(cuts, key=lambda cut: _misfit(cut[1], ground, objects))
    compass = Message("west"), Message("south"), Message("east"), Message("north")
    feedback.inform(
        Message(
            "{share:.0%} of the labelled ground, in the {side}, is kept for validation.",
            share=_share(ground, box),
            side=compass[side],
        )
    )
    held = shapely.box(*box)
    rest = shapely.box(*_beyond(np.append(ground, [x.quiet for x in examples]))) - held
    training, validation = ([x.within(part) for x in examples] for part in (rest, held))
    return _with_ground(training), _with_ground(validation)


def _with_ground(examples: list[Example]) -> list[Example]:
    return [example for example in examples if not example.known.is_empty]


def _beyond(shapes: Geometries) -> Floats:
    bounds: Floats = shapely.total_bounds(shapes)
    grown: Floats = bounds + float((bounds[2:] - bounds[:2]).max()) * np.array([-1, -1, 1, 1])
    return grown


def _strips(ground: Geometries, objects: Geometries, side: int) -> list[Floats]:
    """Boxes that take in more and more from one side: 0 is the west, 1 the south, and so on."""
    axis = side % 2
    low, high = shapely.total_bounds(ground)[axis::2]
    places = np.linspace(low, high, _CUTS)[1:-1]
    if len(objects):
        edges = shapely.bounds(objects)[:, axis::2]
        places = np.append(places, np.quantile(edges, np.linspace(0.05, 0.95, _CUTS)))
    boxes = np.tile(_beyond(ground), (len(places), 1))
    boxes[:, (side + 2) % 4] = places
    return list(boxes)


def _share(shapes: Geometries, box: Floats) -> float:
    return float(
        shapely.area(shapely.clip_by_rect(shapes, *box)).sum() / shapely.area(shapes).sum()
    )


def _misfit(box: Floats, ground: Geometries, objects: Geometries) -> float:
    """The share of the objects matters most."""
    misfit = abs(_share(ground, box) - HELD_SHARE)
    if not len(objects):
        return misfit
    share = _share(objects[:: len(objects) // 2000 + 1], box)
    return misfit + 4 * abs(share - HELD_SHARE) + 10 * (not 0.02 < share < 0.9)
