"""Potential oil slicks in a SAR scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from .arrays import Floats
from .backscatter import Backscatter
from .catalog import ModelFile, find_model
from .coast import Coast
from .coast_distance import coast_distances_m
from .contrast import BLANK_DB, network_input
from .enhance import enhance
from .errors import Message
from .feedback import Feedback
from .findings import Findings
from .gdal_scope import gdal_scope
from .inputs import Area, Land, RasterInput
from .raster import Raster
from .report import build_result, large_enough
from .result import Result
from .scene import acquisition_time, open_scene
from .scope import plan_scope
from .search import Cell, Patch, search
from .settings import OilSettings
from .slicks import (
    at_edge,
    damping_db,
    is_border_noise,
    measure,
    near_border,
    slick_scores,
    tally_slicks,
)
from .windows import Window

# Fragments this close are one slick.
GAP_PX = 12


def detect_oil(
    scene: RasterInput,
    settings: OilSettings,
    *,
    aoi: Area | None = None,
    land: Land | None = None,
    scores: Path | None = None,
    feedback: Feedback,
) -> Result:
    """`land` replaces the built-in shoreline. `scores` is where to write the score raster."""
    with open_sea(scene, settings, aoi=aoi, land=land, feedback=feedback) as sea:
        return sea.conclude(search(sea, feedback, {"score": scores}), feedback)


@contextmanager
def open_sea(
    scene: RasterInput,
    settings: OilSettings,
    *,
    aoi: Area | None = None,
    land: Land | None = None,
    feedback: Feedback,
) -> Iterator["Sea"]:
    model = find_model(settings.model, "oil")
    with gdal_scope(), Raster(scene, feedback) as raster:
        yield Sea(raster, model, settings, aoi, land)


class Sea:
    outputs: tuple[str, ...] = ()
    blank = BLANK_DB

    def __init__(
        self,
        raster: Raster,
        model: ModelFile,
        settings: OilSettings,
        aoi: Area | None,
        land: Land | None,
    ) -> None:
        self.model, self.settings = model, settings
        self.readers = raster.readers
        self._acquired = acquisition_time(raster, settings.acquired)
        self.scope = plan_scope(
            raster, aoi, settings.pixel_size_m, partial(max, model.card.pixel_m)
        )
        self._scene = open_scene(raster, self.scope, settings)
        self._coast = Coast(land, self.scope, settings)
        self._backscatter = Backscatter(
            self._scene, self.scope, self._coast, model.card.tiling.overlap_px
        )

    def read(self, window: Window) -> Patch | None:
        if self._coast.is_inland(window) or not (found := self._backscatter.read(window)):
            return None
        contrast_db, land = found
        no_data = np.isnan(contrast_db)
        land = self._coast.corrected(land, contrast_db)
        contrast_db[land] = np.nan
        plain = network_input(contrast_db)
        enhancements = self.model.card.enhancements
        image = network_input(enhance(contrast_db, enhancements)) if enhancements else plain
        border = near_border(no_data & ~land, window, self.scope.grid.extent)
        return Patch(image[None], ~(no_data | land), {"contrast": plain, "border": border})

    def tally(self, cell: Cell) -> dict[str, Floats]:
        return tally_slicks(cell)

    def conclude(self, findings: Findings, feedback: Feedback) -> Result:
        grid, raster = self.scope.grid, self._scene.raster
        if not len(findings.searched):
            feedback.warn(
                Message(
                    "{raster} has no sea to search: it is all land or nodata. For a lake or a "
                    "river, turn off the masking of land.",
                    raster=raster.name,
                )
            )
        slicks = findings.pieces.joined(GAP_PX, feedback)
        threshold = self.settings.threshold_for(self.model.card)
        slicks = slicks[(slick_scores(slicks) >= threshold) & ~is_border_noise(slicks)]
        slicks = slicks[large_enough(slicks.shapes, self)]
        columns = {
            "score": slick_scores(slicks).round(4),
            "damping_db": None if self._scene.quicklook else damping_db(slicks),
            "coast_m": coast_distances_m(slicks.shapes, grid, self._coast.source, feedback).round(),
            "at_edge": at_edge(slicks.shapes, findings.ground),
            "acquired": self._acquired,
            **measure(slicks.shapes, grid),
        }
        return build_result(slicks.shapes, columns, findings, self, {"scene": raster}, feedback)
