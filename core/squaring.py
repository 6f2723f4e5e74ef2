"""Straight walls and right angles for a building's pixel outline."""

from itertools import pairwise

import numpy as np
import shapely
from shapely import LinearRing, MultiPolygon, Polygon

from .arrays import Floats
from .shapes import as_multipolygon

_TOLERANCE_PX = 1.6
_SNAP_DEGREES = 18
# A shorter edge between two walls is a rounded corner, and a smaller step is noise.
_WALL_PX, _SLANTED_WALL_PX = 5, 14
_STEP_PX = 2.0
_FAITHFUL_IOU = 0.78
# A plain rectangle is preferred when it fits nearly as well as the walls do.
_PLAIN_BONUS = 0.04
_SPECK_PX = 16


def squared(shape: MultiPolygon) -> MultiPolygon:
    """A round building is only smoothed, and a slanted wall keeps its slant."""
    whole = max(shape.geoms, key=lambda part: part.area)
    smoothed = as_multipolygon(shape.simplify(1))
    if _is_round(whole):
        return smoothed
    direction = _main_direction(whole.exterior)
    walled = MultiPolygon(
        [
            Polygon(
                _square_ring(part.exterior, direction),
                [
                    _square_ring(hole, direction)
                    for hole in part.interiors
                    if Polygon(hole).area > _SPECK_PX
                ],
            )
            for part in shape.geoms
            if part is whole or part.area > _SPECK_PX
        ]
    )
    fits = [
        (_iou(walled, shape), walled),
        (_iou(box := _rectangle(whole), shape) + _PLAIN_BONUS, box),
    ]
    iou, best = max(fits, key=lambda fit: fit[0])
    return best if iou > _FAITHFUL_IOU else smoothed


def _iou(candidate: MultiPolygon, shape: MultiPolygon) -> float:
    return float((candidate & shape).area / (candidate | shape).area) if candidate.is_valid else 0


def _rectangle(polygon: Polygon) -> MultiPolygon:
    """The smallest around it, drawn in to the same area."""
    around = shapely.oriented_envelope(polygon)
    inset_px = (around.area - polygon.area) / around.length
    return as_multipolygon(around.buffer(-inset_px, join_style="mitre"))


def _walls(ring: LinearRing) -> list[Floats]:
    """The ring's points, one for each pixel edge, cut where it turns."""
    dense = shapely.get_coordinates(ring.segmentize(1))
    points = (dense[:-1] + dense[1:]) / 2
    # Simplification keeps the first point, so start where a corner is sure to be.
    points = np.roll(points, -np.argmax(np.linalg.norm(points - points.mean(0), axis=1)), axis=0)
    points = np.vstack([points, points[0]])
    numbered = shapely.linestrings(np.column_stack([points, np.arange(len(points))]))
    turns = shapely.get_coordinates(numbered.simplify(_TOLERANCE_PX), include_z=True)[:, 2].astype(
        int
    )
    return [points[start : stop + 1] for start, stop in pairwise(turns)]


def _heading(wall: Floats) -> float:
    """In radians, of the best line through all but its ends."""
    inner = wall[len(wall) // 8 : len(wall) - len(wall) // 8]
    x, y = (inner - inner.mean(axis=0)).T
    return float(np.arctan2(2 * x @ y, x @ x - y @ y) / 2)


def _length(wall: Floats) -> float:
    return float(np.linalg.norm(wall[-1] - wall[0]))


def _off_square(heading: Floats | float, direction: Floats | float) -> Floats:
    return np.asarray((heading - direction + np.pi / 4) % (np.pi / 2) - np.pi / 4)


def _main_direction(ring: LinearRing) -> float:
    walls = _walls(ring)
    headings, weights = np.array([(_heading(wall), _length(wall) ** 2) for wall in walls]).T
    offsets = _off_square(headings, headings[:, None])
    votes = (np.abs(offsets) < np.radians(_SNAP_DEGREES)) * weights
    best = votes.sum(axis=1).argmax()
    return float(headings[best] + np.average(offsets[best], weights=votes[best] + 1e-9))


def _square_ring(ring: LinearRing, direction: float) -> Floats:
    walls = _walls(ring)
    lines: list[tuple[float, Floats]] = []
    for wall in walls:
        heading, length = _heading(wall), _length(wall)
        offset = float(_off_square(heading, direction))
        # A short wall's heading is uncertain, by a pixel or so at each end.
        if length > _WALL_PX and abs(offset) < max(np.radians(_SNAP_DEGREES), 2 / length):
            lines.append((heading - offset, wall))
        elif length > _SLANTED_WALL_PX:
            lines.append((heading, wall))
    corners = _corners(_without_small_steps(lines))
    return np.array(
        corners if len(corners) > 2 else _rectangle(Polygon(ring)).geoms[0].exterior.coords
    )


def _is_round(polygon: Polygon) -> bool:
    """A disc fills its circle, and only 79% of its square."""
    circle_px = np.pi * shapely.minimum_bounding_radius(polygon) ** 2
    area_px = Polygon(polygon.exterior).area
    return bool(
        area_px > 0.8 * circle_px and area_px < 0.85 * shapely.oriented_envelope(polygon).area
    )


def _normal(heading: float) -> Floats:
    return np.array([-np.sin(heading), np.cos(heading)])


def _offset(heading: float, wall: Floats) -> float:
    return float(np.median(wall @ _normal(heading)))


def _without_small_steps(lines: list[tuple[float, Floats]]) -> list[tuple[float, Floats]]:
    index = 0
    while index < len(lines) > 3:
        (heading, wall), (other_heading, other) = lines[index - 1], lines[index]
        parallel = abs(np.sin(heading - other_heading)) < 1e-6
        if parallel and abs(_offset(heading, wall) - _offset(heading, other)) < _STEP_PX:
            lines[index - 1] = heading, np.vstack([wall, other])
            del lines[index]
        else:
            index += 1
    return lines


def _corners(lines: list[tuple[float, Floats]]) -> list[Floats]:
    corners = []
    for (heading, wall), (next_heading, next_wall) in zip(
        lines, lines[1:] + lines[:1], strict=True
    ):
        normals = np.array([_normal(heading), _normal(next_heading)])
        offsets = np.array([_offset(heading, wall), _offset(next_heading, next_wall)])
        joint = (wall[-1] + next_wall[0]) / 2
        if abs(np.linalg.det(normals)) > np.sin(np.radians(_SNAP_DEGREES)):
            corners.append(np.linalg.solve(normals, offsets))
        else:  # Parallel walls are joined by a step.
            corners.extend(joint + normals * (offsets - normals @ joint)[:, None])
    return corners
