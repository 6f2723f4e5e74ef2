"""Change samples: labelled pairs, pairs made from one date's footprints, and pairs of seasons."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ...core.arrays import Floats, Mask, Pixels, block_mean
from ...core.image_files import labelled_images
from ...core.stretch import Stretch
from . import town
from .augment import View, fractal, grow, log_uniform, pick
from .chips import read_mask, read_rgb
from .hardness import NOT_DRAWN, Hardness
from .town import Place

_CELL_PX = 128


@dataclass(frozen=True)
class Photo:
    pixels: Pixels
    stretch: Stretch

    @classmethod
    def read(cls, path: Path) -> "Photo":
        pixels = read_rgb(path)
        sample = pixels[::3, ::3].reshape(-1, 3)
        lit = sample[sample.any(1)]
        return cls(pixels, Stretch.of((lit if len(lit) else sample).T))

    def seen(self, view: View) -> Floats:
        bands = np.ascontiguousarray(view.of(self.pixels).transpose(2, 0, 1))
        return np.ascontiguousarray(self.stretch.apply(bands).transpose(1, 2, 0))


@dataclass(frozen=True)
class Scene:
    """One date with its buildings, or two with their changes."""

    photos: tuple[Photo, ...]
    mask: Pixels
    marked: Pixels
    """A thinned list of the mask's pixels, as (row, column)."""

    def view(self, rng: Generator, step: float, on_mask: float, size_px: int) -> tuple[View, Mask]:
        wanted = len(self.marked) and rng.random() < on_mask
        around = tuple(rng.choice(self.marked)) if wanted else None
        angled = rng.random() < 0.5
        view = View.random(rng, self.mask.shape, size_px, step, any_angle=angled, around=around)
        return view, view.of(self.mask) > 127


def read_scenes(folder: Path, *parts: str) -> list[Scene]:
    """`parts` names the subfolder of each date, and last that of the masks."""
    scenes = []
    for *images, label in labelled_images(folder, *parts):
        mask = read_mask(label)
        photos = tuple(map(Photo.read, images))
        scenes.append(Scene(photos, mask * np.uint8(255), 4 * np.argwhere(mask[::4, ::4])))
    return scenes


@dataclass
class Pair:
    before: Place
    after: Place
    change: Mask
    modified: Mask
    change_known: Mask
    built_known: Mask
    cell: int = NOT_DRAWN

    @classmethod
    def of(cls, before: Place, after: Place) -> "Pair":
        """From two places whose buildings are all known."""
        nowhere = np.zeros_like(before.built)
        return cls(before, after, before.built ^ after.built, nowhere, ~nowhere, ~nowhere)


@dataclass
class ChangeSamples:
    labelled: list[Scene]
    """Pairs whose masks mark construction."""
    footprints: list[Scene]
    seasons: list[Scene]
    """Pairs whose masks mark any change, so that only their zeros speak of buildings."""
    size_px: int

    def __post_init__(self) -> None:
        shares = [block_mean(scene.mask / 255, _CELL_PX, _CELL_PX) for scene in self.labelled]
        self._cells = [
            (scene, ((row + 0.5) * _CELL_PX, (col + 0.5) * _CELL_PX))
            for scene, share in zip(self.labelled, shares, strict=True)
            for row, col in np.ndindex(share.shape)
        ]
        changed = np.nan_to_num(np.concatenate([share.ravel() for share in shares]))
        self.hardness = Hardness(np.sqrt(changed / 5), floor=0.025)
        """Of each cell of the labelled scenes."""

    def __call__(self, rng: Generator) -> dict[str, Pixels]:
        kinds = (self._labelled, self.edited, self._unrelated, self._seasons)
        kind = rng.choice(len(kinds), p=(0.59, 0.28, 0.04, 0.09))
        pair = kinds[kind](rng)
        strength = rng.uniform(0.1, 0.9) if kind == 0 else rng.uniform(0.2, 1.2)
        images = [town.develop(rng, place.image, strength) for place in (pair.before, pair.after)]
        maps = {
            "change": pair.change,
            "change_known": pair.change_known,
            "before": pair.before.built,
            "after": pair.after.built,
            "built_known": pair.built_known,
            "modified": pair.modified,
        }
        masks = {name: mask[None].astype(np.float32) for name, mask in maps.items()}
        return {"input": np.concatenate(images), "cell": np.array(pair.cell), **masks}

    def _labelled(self, rng: Generator) -> Pair:
        cell = self.hardness.draw(rng)
        scene, centre = self._cells[cell]
        step = 1 if rng.random() < 0.4 else log_uniform(rng, 0.8, 1.3)
        angled = rng.random() < 0.4
        view = View.random(
            rng, scene.mask.shape, self.size_px, step, any_angle=angled, around=centre, leeway=0.5
        )
        change = view.of(scene.mask) > 127
        earlier, later = scene.photos
        after = Place(later.seen(view), change)
        moved = view.moved(rng.normal(0, rng.choice([0.5, 1, 2.5]), 2))
        before = Place(earlier.seen(moved), np.zeros_like(change))
        known = grow(change, 3)
        if rng.random() < 0.1:
            before, cell = Place(later.seen(moved), change), NOT_DRAWN
            town.weather(rng, before)
        elif rng.random() < 0.25:
            donor = self._donor(rng, 0.75)
            roof = _chosen(rng, donor.built, avoid=grow(change, 4))
            town.paste(rng, after, donor.image, roof)
            if rng.random() < 0.4:
                town.paste(rng, before, town.shifted(donor.image, rng.normal(0, 1.2, 2)), roof)
            known |= roof
        pair = Pair.of(before, after)
        pair.built_known, pair.cell = known, cell
        return pair

    def edited(self, rng: Generator) -> Pair:
        """One date twice, with buildings removed, added and extended."""
        whole = self._place(rng)
        ground = town.bare_ground(rng, whole)
        edited = whole.copy()
        razed, wings = np.zeros_like(whole.built), np.zeros_like(whole.built)
        share = rng.choice([0, 0.3, 0.3, 0.5, 0.9])
        ruined = rng.random() < 0.25
        for roof in town.roofs(whole.built):
            if rng.random() < share:
                razed |= roof
            elif not ruined and rng.random() < 0.3 and roof.sum() > 200:
                wings |= town.wing(rng, roof)
        town.raze(rng, edited, razed | wings, ground)
        # Patches where no building stands, so that a patch's seam says nothing of change.
        decoy = fractal(rng, self.size_px, 2.0, 4) > rng.uniform(-1, 1.5)
        other = ground if rng.random() < 0.5 else town.bare_ground(rng, self._place(rng))
        free = ~grow(whole.built, 1)
        (whole if rng.random() < 0.5 else edited).cover(other, town.soft(decoy, 1) * free)
        if ruined:
            town.rubble(rng, edited, razed | (decoy & free & (rng.random() < 0.4)))
        elif rng.random() < 0.3:
            donor = self._donor(rng, 0.3)
            town.paste(rng, edited, donor.image, _chosen(rng, donor.built, grow(whole.built, 4)))
        elif rng.random() < 0.3:
            standing = _chosen(rng, whole.built & ~razed, avoid=wings)
            offset = rng.permutation(
                [rng.choice([-1, 1]) * rng.integers(7, 16), rng.integers(-3, 4)]
            )
            annex = town.shifted(standing, offset) & ~whole.built
            edited.cover(town.shifted(whole.image, offset), town.soft(annex, 0.5))
            edited.built |= annex
            wings |= annex
        pair = Pair.of(whole, edited)
        pair.modified = wings
        town.weather(rng, whole if rng.random() < 0.5 else edited)
        edited.image = town.shifted(edited.image, rng.normal(0, rng.choice([0.5, 1.5]), 2))
        return pair

    def _unrelated(self, rng: Generator) -> Pair:
        before, after = self._place(rng), self._place(rng)
        pair = Pair.of(before, after)
        pair.change_known = ~(grow(before.built, 5) & grow(after.built, 5))
        pair.modified = pair.change & grow(before.built & after.built, 12)
        return pair

    def _seasons(self, rng: Generator) -> Pair:
        scene = pick(rng, self.seasons)
        view, changed = scene.view(rng, log_uniform(rng, 0.9, 1.4), 0, self.size_px)
        nowhere = np.zeros_like(changed)
        pair = Pair.of(*(Place(photo.seen(view), nowhere) for photo in scene.photos))
        pair.change_known, pair.built_known = ~grow(changed, 3), nowhere
        return pair

    def _place(self, rng: Generator) -> Place:
        scene = pick(rng, self.footprints)
        view, built = scene.view(rng, log_uniform(rng, 0.85, 1.7), 0.85, self.size_px)
        return Place(scene.photos[0].seen(view), built)

    def _donor(self, rng: Generator, labelled_share: float) -> Place:
        if rng.random() > labelled_share:
            return self._place(rng)
        scene = pick(rng, self.labelled)
        view, built = scene.view(rng, log_uniform(rng, 0.7, 1.3), 1, self.size_px)
        return Place(scene.photos[-1].seen(view), built)


def _chosen(rng: Generator, built: Mask, avoid: Mask) -> Mask:
    """Some of the roofs that keep clear of `avoid`."""
    share = rng.uniform(0.3, 1)
    picked = np.zeros_like(built)
    for roof in town.roofs(built):
        if rng.random() < share and not avoid[roof].any():
            picked |= roof
    return picked
