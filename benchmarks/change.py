"""The accuracy of the change models."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from osgeo import gdal

from ..core.accuracy import RATES
from ..core.arrays import Pixels
from ..core.assess import assess
from ..core.assessment import Assessment, compare
from ..core.change import detect_changes
from ..core.feedback import Feedback
from ..core.gdal_scope import gdal_scope
from ..core.image_files import labelled_images
from ..core.inputs import RasterInput
from ..core.result import DEMOLISHED, MODIFIED, NEW, Result
from ..core.settings import ChangeSettings
from .bench import (
    Row,
    arguments,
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
_OPPOSITE = {NEW: DEMOLISHED, DEMOLISHED: NEW, MODIFIED: MODIFIED}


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
    ) -> Result:
        pair = (
            self._placed("A", before, before_shift_m, pixel_m),
            self._placed("B", after, (0, 0), pixel_m),
        )
        earlier, later = (RasterInput(str(path)) for path in pair)
        return detect_changes(earlier, later, ChangeSettings(model=self.model), feedback=Feedback())

    def judge(self, results: Iterable[Result], masks: Iterable[Pixels]) -> Assessment:
        parts = []
        for result, mask in zip(results, masks, strict=True):
            truth = RasterInput(str(self.frame(mask)))
            parts.append(assess(result.features, truth, None, 0.5, Feedback()).assessment)
        return Assessment.pooled(parts)

    def frame(self, image: Pixels) -> Path:
        """The image where the later one lies."""
        return self._placed("frame", image, (0, 0), _PIXEL_M)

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


def _pairs(folder: Path) -> list[list[Pixels]]:
    return [list(map(load, paths)) for paths in labelled_images(folder, "A", "B", "label")]


def levir_rows(trial: Trial, folder: Path, *, stressed: bool) -> Iterator[Row]:
    pairs = _pairs(folder)
    masks = [mask for *_, mask in pairs]

    def each(run: Callable[[Pixels, Pixels], Result]) -> list[Result]:
        return [run(before, after) for before, after, _ in pairs]

    plain = each(trial.run)
    judged = trial.judge(plain, masks)
    for rate in RATES:
        name = {"f1": "F1", "iou": "IoU"}.get(rate, rate.replace("_", " "))
        yield f"LEVIR, {name}", percent(getattr(judged.by_area(), rate), 2)
    yield "LEVIR, F1 by building", percent(judged.by_object().f1)
    if not stressed:
        return
    yield (
        "Dates exchanged: IoU, with new and demolished exchanged",
        _exchanged_iou(plain, each(lambda a, b: trial.run(b, a))),
    )
    twice = each(lambda _, b: trial.run(b, b))
    yield "One image twice: detections", str(sum(len(result.detections) for result in twice))
    recoloured = each(lambda _, b: trial.run(_recoloured(b), b, before_shift_m=(2.4, -1.8)))
    flagged = trial.judge(recoloured, map(np.zeros_like, masks)).by_area().false_positive_rate
    yield "Against itself recoloured and 3 m off: area flagged, %", percent(flagged, 3)
    variants: dict[str, Callable[[Pixels, Pixels], Result]] = {
        "Before shifted by 5 m": lambda a, b: trial.run(a, b, before_shift_m=(4, 3)),
        "Resampled to 0.25 m": lambda a, b: trial.run(a, b, pixel_m=0.25),
        "Resampled to 1 m": lambda a, b: trial.run(a, b, pixel_m=1),
        "As 11 bits in 16": lambda a, b: trial.run(
            a.astype(np.uint16) * 8, b.astype(np.uint16) * 8
        ),
    }
    for name, run in variants.items():
        yield f"{name}, F1", percent(trial.judge(each(run), masks).by_area().f1, 2)


def _exchanged_iou(forward: list[Result], backward: list[Result]) -> str:
    parts = [
        compare(ours[ours.having("change", kind)], theirs[theirs.having("change", opposite)])
        for ours, theirs in (
            (a.features, b.features) for a, b in zip(forward, backward, strict=True)
        )
        for kind, opposite in _OPPOSITE.items()
    ]
    return f"{Assessment.pooled([part.assessment for part in parts]).by_area().iou:.3f}"


def _recoloured(image: Pixels) -> Pixels:
    gains = np.array([1.15, 0.95, 0.8])[:, None, None]
    return np.asarray(np.clip(255 * (image / 255) ** 0.8 * gains + 8, 0, 255), np.uint8)


def seasons_row(trial: Trial, folder: Path) -> Row:
    pairs = _pairs(folder)
    judged = trial.judge((trial.run(a, b) for a, b, _ in pairs), (mask for *_, mask in pairs))
    return "Seasons: unchanged pixels flagged, %", percent(judged.by_area().false_positive_rate, 3)


def naming_rows(trial: Trial, folder: Path) -> Iterator[Row]:
    """A building is found if detections cover half of what changed; the largest names it."""
    names: dict[str, list[str]] = {NEW: [], DEMOLISHED: [], MODIFIED: []}
    for before, after, edits in edited_pairs(folder):
        result = trial.run(before, after)
        ids, kinds = numbered(result, trial.frame(after)), result.features.fields["change"]
        for kind, changed in edits:
            cover = np.bincount(ids[changed])
            covered = 2 * cover[0] <= cover.sum()
            names[kind].append(kinds[cover[1:].argmax()] if covered else "")
    for kind, given in names.items():
        found_count = len(given) - given.count("")
        right = percent(given.count(kind) / max(found_count, 1))
        yield (
            f"Synthesised {kind}: named right, % of those found",
            f"{right} ({found_count} of {len(given)} found)",
        )


def rows(model: str, given: argparse.Namespace) -> Iterator[Row]:
    buildings, whole = given.data / "buildings", not given.levir_only
    with TemporaryDirectory() as scratch:
        trial = Trial(model, Path(scratch))
        yield from levir_rows(trial, buildings / "levir" / given.split, stressed=whole)
        if whole and given.split == "test":
            yield seasons_row(trial, buildings / "seasons/test")
        if whole:
            yield from naming_rows(trial, buildings / "footprints/val")


@gdal_scope()
def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--levir-only", action="store_true", help="skip the robustness tests")
    given = parser.parse_args()
    print_table(measure_models(given, "change", lambda model: rows(model, given)))


if __name__ == "__main__":
    main()
