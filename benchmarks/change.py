"""The accuracy of the change models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from osgeo import gdal
from scipy import ndimage

from ..core.accuracy import Confusion
from ..core.arrays import Pixels
from ..core.change import detect_changes
from ..core.feedback import Feedback
from ..core.gdal_scope import gdal_scope
from ..core.inputs import RasterInput
from ..core.result import DEMOLISHED, MODIFIED, NEW
from ..core.settings import ChangeSettings
from .bench import (
    Row,
    arguments,
    images_in,
    load,
    measure_models,
    numbered,
    percent,
    print_table,
    save,
)
from .edits import edited_pairs

_PIXEL_M = 0.5
_CORNER = (600_000, 3_350_000)
_OPPOSITE = {NEW: DEMOLISHED, DEMOLISHED: NEW, MODIFIED: MODIFIED, "": ""}


@dataclass(frozen=True)
class Found:
    ids: Pixels
    kinds: Pixels
    """By id; empty for 0."""


@dataclass(frozen=True)
class Trial:
    """Runs the product on arrays that it saves as GeoTIFFs."""

    model: str
    scratch: Path

    def run(
        self,
        before: Pixels,
        after: Pixels,
        *,
        before_shift_m: tuple[float, float] = (0, 0),
        pixel_m: float = _PIXEL_M,
    ) -> Found:
        frame = self._placed("frame", after, (0, 0), _PIXEL_M)
        pair = (
            self._placed("A", before, before_shift_m, pixel_m),
            self._placed("B", after, (0, 0), pixel_m),
        )
        earlier, later = (RasterInput(str(path)) for path in pair)
        result = detect_changes(
            earlier, later, ChangeSettings(model=self.model), feedback=Feedback()
        )
        kinds = ["", *(detection.values["change"] for detection in result.detections)]
        return Found(numbered(result, frame), np.array(kinds))

    def _placed(
        self, name: str, image: Pixels, shift_m: tuple[float, float], pixel_m: float
    ) -> Path:
        west, north = np.add(_CORNER, shift_m)
        height_m, width_m = np.multiply(image.shape[1:], _PIXEL_M)
        path = self.scratch / f"{name}.tif"
        gdal.Translate(
            str(path),
            str(save(self.scratch / "unplaced.tif", image)),
            outputSRS="EPSG:32614",
            outputBounds=[west, north, west + width_m, north - height_m],
            width=round(width_m / pixel_m),
            height=round(height_m / pixel_m),
            resampleAlg="average" if pixel_m > _PIXEL_M else "cubic",
        ).Close()
        return path


def _pairs(folder: Path) -> list[tuple[Pixels, Pixels, Pixels]]:
    return [
        (load(a), load(b), load(label)[0] > 127)
        for a, b, label in zip(
            *(images_in(folder / part) for part in ("A", "B", "label")), strict=True
        )
    ]


def levir_rows(trial: Trial, folder: Path) -> Iterator[Row]:
    pairs = _pairs(folder)

    def each(run: Callable[[Pixels, Pixels], Found]) -> list[Found]:
        return [run(before, after) for before, after, _ in pairs]

    def pooled(results: list[Found]) -> Confusion:
        scenes = zip(results, pairs, strict=True)
        return sum((Confusion.of_pixels(f.ids > 0, pair[2]) for f, pair in scenes), Confusion())

    plain = each(trial.run)
    for name in (
        "f1",
        "precision",
        "recall",
        "false_positive_rate",
        "miss_rate",
        "overall_accuracy",
        "kappa",
    ):
        yield (
            f"LEVIR, {name.replace('_', ' ').replace('f1', 'F1')}",
            percent(getattr(pooled(plain), name), 2),
        )
    objects = (
        Confusion.of_objects(found.ids, ndimage.label(pair[2])[0])
        for found, pair in zip(plain, pairs, strict=True)
    )
    yield "LEVIR, F1 by building", percent(sum(objects, Confusion()).f1)
    yield (
        "Dates exchanged: IoU, with new and demolished exchanged",
        _exchanged_iou(plain, each(lambda a, b: trial.run(b, a))),
    )
    yield (
        "One image twice: detections",
        str(sum(len(f.kinds) - 1 for f in each(lambda _, b: trial.run(b, b)))),
    )
    recoloured = each(lambda _, b: trial.run(_recoloured(b), b, before_shift_m=(2.4, -1.8)))
    yield (
        "Against itself recoloured and 3 m off: area flagged, %",
        percent(float(np.mean([f.ids > 0 for f in recoloured])), 3),
    )
    variants: dict[str, Callable[[Pixels, Pixels], Found]] = {
        "Before shifted by 5 m": lambda a, b: trial.run(a, b, before_shift_m=(4, 3)),
        "Resampled to 0.25 m": lambda a, b: trial.run(a, b, pixel_m=0.25),
        "Resampled to 1 m": lambda a, b: trial.run(a, b, pixel_m=1),
        "As 11 bits in 16": lambda a, b: trial.run(
            a.astype(np.uint16) * 8, b.astype(np.uint16) * 8
        ),
    }
    for name, run in variants.items():
        yield f"{name}, F1", percent(pooled(each(run)).f1, 2)


def _exchanged_iou(forward: list[Found], backward: list[Found]) -> str:
    agreed = flagged = 0.0
    for ours, theirs in zip(forward, backward, strict=True):
        either = (ours.ids > 0) | (theirs.ids > 0)
        opposites = np.array([_OPPOSITE[kind] for kind in theirs.kinds])
        agreed += np.sum(ours.kinds[ours.ids[either]] == opposites[theirs.ids[either]])
        flagged += either.sum()
    return f"{agreed / flagged:.3f}"


def _recoloured(image: Pixels) -> Pixels:
    gains = np.array([1.15, 0.95, 0.8])[:, None, None]
    return np.asarray(np.clip(255 * (image / 255) ** 0.8 * gains + 8, 0, 255), np.uint8)


def seasons_row(trial: Trial, folder: Path) -> Row:
    pairs = (
        Confusion.of_pixels(trial.run(a, b).ids > 0, changed) for a, b, changed in _pairs(folder)
    )
    return "Seasons: unchanged pixels flagged, %", percent(
        sum(pairs, Confusion()).false_positive_rate, 3
    )


def naming_rows(trial: Trial, folder: Path) -> Iterator[Row]:
    """A building is found if detections cover half of what changed; the largest names it."""
    names: dict[str, list[str]] = {NEW: [], DEMOLISHED: [], MODIFIED: []}
    for before, after, edits in edited_pairs(folder):
        found = trial.run(before, after)
        for kind, changed in edits:
            cover = np.bincount(found.ids[changed])
            covered = 2 * cover[0] <= cover.sum()
            names[kind].append(found.kinds[cover[1:].argmax() + 1] if covered else "")
    for kind, given in names.items():
        found_count = len(given) - given.count("")
        right = percent(given.count(kind) / max(found_count, 1))
        yield (
            f"Synthesised {kind}: named right, % of those found",
            f"{right} ({found_count} of {len(given)} found)",
        )


def rows(model: str, data: Path, split: str) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        trial = Trial(model, Path(scratch))
        yield from levir_rows(trial, data / "buildings/levir" / split)
        if split == "test":
            yield seasons_row(trial, data / "buildings/seasons/test")
        yield from naming_rows(trial, data / "buildings/footprints/val")


@gdal_scope()
def main() -> None:
    given = arguments(__doc__).parse_args()
    print_table(measure_models(given, "change", lambda model: rows(model, given.data, given.split)))


if __name__ == "__main__":
    main()
