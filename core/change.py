"""New, demolished and modified buildings in a pair of optical images."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from .align import Aligner
from .arrays import Floats, Mask, Pixels
from .catalog import find_model
from .feedback import Feedback
from .gdal_scope import gdal_scope
from .inputs import Area, RasterInput
from .optical import Photos
from .outlines import Outlines
from .pair import no_overlap, plan_pair
from .raster import Raster
from .report import build_result, large_enough
from .result import DEMOLISHED, MODIFIED, NEW, Result
from .roofs import separated
from .runtime import Runner
from .search import Cell, Patch, search
from .settings import ChangeSettings
from .shapes import Geometries
from .squaring import squared
from .windows import Window

# Training weights extensions four times, so even odds are well above one half.
_MODIFIED_SCORE = 0.7


@gdal_scope()
def detect_changes(
    before: RasterInput,
    after: RasterInput,
    settings: ChangeSettings,
    *,
    aoi: Area | None = None,
    scores: Path | None = None,
    attention: Path | None = None,
    feedback: Feedback,
) -> Result:
    """`scores` and `attention` are where to write those maps as rasters."""
    model = find_model(settings.model, "change")
    card = model.card
    threshold = settings.threshold or card.threshold
    rasters = {
        name: path for name, path in {"score": scores, "attention": attention}.items() if path
    }
    with Raster(before, feedback) as earlier, Raster(after, feedback) as later:
        scope, photos = plan_pair(earlier, later, aoi, settings.pixel_size_m, card.pixel_m)
        aligner = Aligner(photos) if settings.align else None
        findings = search(
            _Town(photos, aligner),
            scope,
            Runner(model, settings.device, feedback),
            card.tiling,
            min(card.outline_threshold, threshold),
            rasters,
            feedback,
        )
    if not len(findings.searched):
        raise no_overlap(earlier, later)
    if aligner:
        feedback.inform(aligner.summary(scope.grid.pixel_m))
    roofs = findings.pieces.joined(0, feedback)
    roofs = separated(roofs[roofs.mean("score") >= threshold], feedback)
    roofs = roofs[large_enough(roofs.shapes, scope.grid, model, settings)]
    shapes = _where_they_stand(roofs)
    for index in range(len(shapes) if settings.square else 0):
        feedback.stop_if_cancelled()
        shapes[index] = squared(shapes[index])
    return build_result(
        shapes,
        {"score": roofs.mean("score").round(4), "change": _kinds(roofs)},
        findings,
        grid=scope.grid,
        inputs={"before": earlier, "after": later},
        model=model,
        settings=settings,
        feedback=feedback,
    )


def _appeared(roofs: Outlines) -> Mask:
    return roofs.mean("after") > roofs.mean("before")


def _where_they_stand(roofs: Outlines) -> Geometries:
    """Undo the half shift of the date that shows each building."""
    halves = np.column_stack([roofs.mean("half_x"), roofs.mean("half_y")]).round()
    halves[_appeared(roofs)] *= -1
    moves = np.repeat(halves, shapely.get_num_coordinates(roofs.shapes), axis=0)
    moved: Geometries = shapely.transform(roofs.shapes, lambda points: points + moves)
    return moved


def _kinds(roofs: Outlines) -> Pixels:
    direction = np.where(_appeared(roofs), NEW, DEMOLISHED)
    return np.where(roofs.mean("modified") > _MODIFIED_SCORE, MODIFIED, direction)


@dataclass
class _Town:
    photos: Photos
    aligner: Aligner | None
    outputs: tuple[str, ...] = ("before", "after", "modified")
    blank: float = 0.4

    def read(self, window: Window) -> Patch | None:
        halves = np.zeros((2, *window.shape), np.int8)
        pair = self.aligner.read(window, halves) if self.aligner else self.photos.read(window)
        if pair is None:
            return None
        missing = np.isnan(pair[0] + pair[3])
        # Both dates are blanked alike, so that the edge of the data is no change.
        if missing.any():
            np.copyto(pair, self.blank, where=missing)
        return Patch(pair, ~missing, {"half_x": halves[0], "half_y": halves[1]})

    def tally(self, cell: Cell) -> dict[str, Floats]:
        return {name: cell.total(cell.maps[name]) for name in (*self.outputs, "half_x", "half_y")}
