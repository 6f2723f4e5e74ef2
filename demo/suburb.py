"""The plan of an invented suburb on two dates, in metres east and south of its corner."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.random import Generator
from shapely import affinity

from ..core.result import DEMOLISHED, MODIFIED, NEW
from .texture import Field, curve

SIZE_M = (448, 320)
STREETS = (
    ((-10, 78), (110, 62), (240, 84), (350, 70), (460, 40)),
    ((163, 74), (150, 150), (162, 240), (140, 330)),
    ((150, 172), (80, 176), (-10, 160)),
    ((160, 262), (100, 266), (48, 256)),
)
NEW_STREET = ((156, 196), (230, 190), (310, 216), (384, 208))
LOT_M = 29
ROOFS = (
    (88, 86, 86),
    (108, 100, 94),
    (74, 74, 78),
    (122, 118, 114),
    (112, 94, 82),
    (150, 150, 150),
)


@dataclass(frozen=True)
class Block:
    """A rectangle. `angle` turns its length from east towards south, in radians."""

    x: float
    y: float
    length: float
    depth: float
    angle: float

    def beside(self, along: float, across: float, length: float, depth: float) -> "Block":
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        x, y = self.x + along * cos - across * sin, self.y + along * sin + across * cos
        return Block(x, y, length, depth, self.angle)

    @property
    def outline(self) -> shapely.Polygon:
        box = shapely.box(-self.length / 2, -self.depth / 2, self.length / 2, self.depth / 2)
        turned = affinity.rotate(box, self.angle, use_radians=True)
        return affinity.translate(turned, self.x, self.y)


@dataclass(frozen=True)
class House:
    wings: tuple[Block, ...]
    roof: tuple[int, int, int]
    gabled: bool
    lot: Block
    drive: Block

    @property
    def outline(self) -> shapely.Polygon:
        return shapely.union_all([wing.outline for wing in self.wings])


@dataclass(frozen=True)
class Plan:
    streets: list[Field]
    houses: list[House]
    cleared: list[House]
    """Houses that have gone, leaving bare earth."""
    trees: Field
    """Rows of x, y and the crown's radius."""


def plan_suburb(rng: Generator) -> tuple[Plan, Plan, list[tuple[str, shapely.Polygon]]]:
    """The earlier plan, the later one, and each change with its building's outline."""
    streets = [curve(street, 0.1) for street in (*STREETS, NEW_STREET)]
    roads = shapely.union_all([shapely.LineString(s[::20]).buffer(6) for s in streets])
    houses: list[House] = []
    for street in streets[:-1]:
        houses += _line_with_houses(rng, street, roads, houses)
    estate = _line_with_houses(rng, streets[-1], roads, houses)

    shuffled = [houses[i] for i in rng.permutation(len(houses))]
    infill, gone, small, kept = shuffled[:3], shuffled[3:7], shuffled[7:10], shuffled[10:]
    extended = [_extended(house) for house in small]
    old, new = gone + small + kept, infill + estate

    trees = _trees(rng)
    before = Plan(streets[:-1], old, [], _felled(trees, streets[:-1], old))
    standing = new + extended + kept
    after = Plan(streets, standing, gone, _felled(before.trees, streets, standing))
    kinds = {NEW: new, DEMOLISHED: gone, MODIFIED: extended}
    return before, after, [(kind, h.outline) for kind, group in kinds.items() for h in group]


def _line_with_houses(
    rng: Generator, street: Field, roads: shapely.Geometry, others: list[House]
) -> list[House]:
    houses: list[House] = []
    frame = shapely.box(4, 4, *np.subtract(SIZE_M, 4))
    for step in range(140, len(street) - 1, LOT_M * 10):
        east, south = street[step + 1] - street[step]
        for turn in (0, np.pi):
            x, y = street[step]
            house = _house(rng, Block(x, y, 0, 0, np.arctan2(south, east) + turn))
            room = _extended(house).outline
            taken = [roads, *(_extended(other).outline for other in others + houses)]
            if frame.contains(room) and not shapely.dwithin(room, taken, 3).any():
                houses.append(house)
    return houses


def _house(rng: Generator, kerb: Block) -> House:
    length, depth, setback = rng.uniform(16, 21), rng.uniform(10, 13), rng.uniform(21, 25)
    body = kerb.beside(0, setback, length, depth)
    side = rng.choice((-1, 1)) * (length / 2 - 3.8)
    garage = body.beside(side, -depth / 2, 7.6, rng.uniform(10, 13))
    porch = body.beside(-side * rng.uniform(0.2, 0.8), rng.choice((-1, 1)) * 2.5, 6.5, depth)
    return House(
        wings=(body, garage, porch),
        roof=ROOFS[rng.integers(len(ROOFS))],
        gabled=rng.random() < 0.4,
        lot=kerb.beside(0, 27, LOT_M - 0.5, 42),
        drive=kerb.beside(side, setback / 2, 5.4, setback - 6),
    )


def _extended(house: House) -> House:
    body = house.wings[0]
    annexe = body.beside(1.5, body.depth / 2 + 4, body.length - 5, 14)
    return replace(house, wings=(*house.wings, annexe))


def _trees(rng: Generator) -> Field:
    scattered = rng.uniform(0, SIZE_M, (620, 2))
    woods = [
        ((425, 130), 24, 260),
        ((265, 312), 20, 200),
        ((400, 300), 18, 130),
        ((20, 305), 16, 70),
    ]
    places = np.concatenate(
        [scattered, *(rng.normal(at, spread, (n, 2)) for at, spread, n in woods)]
    )
    return np.column_stack([places, rng.triangular(1.2, 2.8, 6, len(places))])


def _felled(trees: Field, streets: list[Field], houses: list[House]) -> Field:
    """The trees that are left once the streets and houses are built."""
    built = shapely.union_all(
        [shapely.LineString(street[::20]).buffer(7) for street in streets]
        + [shapely.Point(street[-1]).buffer(13) for street in streets]
        + [shape for house in houses for shape in (house.outline, house.drive.outline)]
    )
    return np.asarray(trees[shapely.distance(shapely.points(trees[:, :2]), built) > trees[:, 2]])
