"""New, demolished and modified buildings in a pair of optical images."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import shapely

from .align import Aligner
from .arrays import Floats, Mask, Pixels
from .catalog import ModelFile, find_model
from .feedback import Feedback
from .findings import Findings
from .gdal_scope import gdal_scope
from .inputs import Area, RasterInput
from .outlines import Outlines
from .pair import no_overlap, plan_pair
from .raster import Raster
from .report import build_result, large_enough
from .result import DEMOLISHED, MODIFIED, NEW, Result
from .roofs import separated
from .search import Cell, Patch, search
from .settings import ChangeSettings
from .shapes import Geometries
from .squaring import squared
from .windows import Window

# Training weights extensions four times, so even odds are well above one half.
_MODIFIED_SCORE = 0.75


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
    with open_town(before, after, settings, aoi=aoi, feedback=feedback) as town:
        findings = search(town, feedback, {"score": scores, "attention": attention})
        return town.conclude(findings, feedback)


@contextmanager
def open_town(
    before: RasterInput,
    after: RasterInput,
    settings: ChangeSettings,
    *,
    aoi: Area | None = None,
    feedback: Feedback,
) -> Iterator["Town"]:
    model = find_model(settings.model, "change")
    with gdal_scope(), Raster(before, feedback) as earlier, Raster(after, feedback) as later:
        yield Town(earlier, later, model, settings, aoi)


class Town:
    outputs: tuple[str, ...] = ("before", "after", "modified")
    blank = 0.4

    def __init__(
        self,
        earlier: Raster,
        later: Raster,
        model: ModelFile,
        settings: ChangeSettings,
        aoi: Area | None,
    ) -> None:
        self.model, self.settings = model, settings
        # Neighbouring tiles share their rows, which each reader would unpack for itself.
        self.readers = min(1 if date.packed_in_rows else date.readers for date in (earlier, later))
        self._inputs = {"before": earlier, "after": later}
        self.scope, self._photos = plan_pair(
            earlier, later, aoi, settings.pixel_size_m, model.card.pixel_m
        )
        self._aligner = Aligner(self._photos, self.scope.region) if settings.align else None

    def read(self, window: Window) -> Patch | None:
        halves = np.zeros((2, *window.shape), np.int8)
        pair = self._aligner.read(window, halves) if self._aligner else self._photos.read(window)
        if pair is None:
            return None
        missing = np.isnan(pair[0] + pair[3])
        # Both dates are blanked alike, so that the edge of the data is no change.
        if missing.any():
            np.copyto(pair, self.blank, where=missing)
        return Patch(pair, ~missing, {"half_x": halves[0], "half_y": halves[1]})

    def tally(self, cell: Cell) -> dict[str, Floats]:
        return {name: cell.total(cell.maps[name]) for name in (*self.outputs, "half_x", "half_y")}

    def conclude(self, findings: Findings, feedback: Feedback) -> Result:
        if not len(findings.searched):
            raise no_overlap(*self._inputs.values())
        if self._aligner:
            feedback.inform(self._aligner.summary(self.scope.grid.pixel_m))
        roofs = findings.pieces.joined(0, feedback)
        threshold = self.settings.threshold_for(self.model.card)
        roofs = separated(roofs[roofs.mean("score") >= threshold], feedback)
        roofs = roofs[large_enough(roofs.shapes, self)]
        shapes = _where_they_stand(roofs)
        for index in range(len(shapes) if self.settings.square else 0):
            feedback.stop_if_cancelled()
            shapes[index] = squared(shapes[index])
        columns = {"score": roofs.mean("score").round(4), "change": _kinds(roofs)}
        return build_result(shapes, columns, findings, self, self._inputs, feedback)


def _appeared(roofs: Outlines) -> Mask:
    return roofs.mean("after") > roofs.mean("before")


def _where_they_stand(roofs: Outlines) -> Geometries:
    """Undo the half shift of the date that shows each building."""
    halves = np.column_stack([roofs.mean("half_x"), roofs.mean("half_y")]).round()
    halves[_appeared(roofs)] *= -1
    shapes = roofs.shapes.copy()
    for index in np.flatnonzero(halves.any(axis=1)):
        shapes[index] = shapely.transform(shapes[index], partial(np.add, halves[index]))
    return shapes


def _kinds(roofs: Outlines) -> Pixels:
    direction = np.where(_appeared(roofs), NEW, DEMOLISHED)
    return np.where(roofs.mean("modified") > _MODIFIED_SCORE, MODIFIED, direction)
