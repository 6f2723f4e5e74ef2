"""Potential oil slicks in a SAR scene."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .arrays import Floats
from .backscatter import Backscatter
from .card import Card
from .catalog import find_model
from .coast import Coast
from .coast_distance import coast_distances_m
from .contrast import BLANK_DB, network_input
from .enhance import enhance
from .errors import Message
from .feedback import Feedback
from .gdal_scope import gdal_scope
from .inputs import Area, Land, RasterInput
from .raster import Raster
from .report import build_result, large_enough
from .result import Result
from .runtime import Runner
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


@gdal_scope()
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
    model = find_model(settings.model, "oil")
    card = model.card
    threshold = settings.threshold or card.threshold
    with Raster(scene, feedback) as raster:
        acquired = acquisition_time(raster, settings.acquired)
        scope = plan_scope(raster, aoi, settings.pixel_size_m, lambda own: max(own, card.pixel_m))
        sar = open_scene(raster, scope, settings)
        coast = Coast(land, scope, settings)
        findings = search(
            _Sea(Backscatter(sar, scope, coast), coast, scope.grid.extent, card),
            scope,
            Runner(model, settings.device, feedback),
            card.tiling,
            min(card.outline_threshold, threshold),
            {"score": scores} if scores else {},
            feedback,
        )
    if not len(findings.searched):
        feedback.warn(
            Message("{raster} has no sea to search: it is all land or nodata.", raster=raster.name)
        )
    slicks = findings.pieces.joined(GAP_PX, feedback)
    slicks = slicks[(slick_scores(slicks) >= threshold) & ~is_border_noise(slicks)]
    slicks = slicks[large_enough(slicks.shapes, scope.grid, model, settings)]
    columns = {
        "score": slick_scores(slicks).round(4),
        "damping_db": None if sar.quicklook else damping_db(slicks),
        "coast_m": coast_distances_m(slicks.shapes, scope.grid, coast.source, feedback).round(),
        "at_edge": at_edge(slicks.shapes, findings.ground),
        "acquired": acquired,
        **measure(slicks.shapes, scope.grid),
    }
    return build_result(
        slicks.shapes,
        columns,
        findings,
        grid=scope.grid,
        inputs={"scene": raster},
        model=model,
        settings=settings,
        feedback=feedback,
    )


@dataclass
class _Sea:
    backscatter: Backscatter
    coast: Coast
    extent: Window
    card: Card
    outputs: tuple[str, ...] = ()
    blank: float = BLANK_DB

    def read(self, window: Window) -> Patch | None:
        if self.coast.is_inland(window) or not (found := self.backscatter.read(window)):
            return None
        contrast_db, land = found
        no_data = np.isnan(contrast_db)
        land = self.coast.corrected(land, contrast_db)
        contrast_db[land] = np.nan
        plain = network_input(contrast_db)
        enhancements = self.card.enhancements
        image = network_input(enhance(contrast_db, enhancements)) if enhancements else plain
        layers = {"contrast": plain, "border": near_border(no_data & ~land, window, self.extent)}
        return Patch(image[None], ~(no_data | land), layers)

    def tally(self, cell: Cell) -> dict[str, Floats]:
        return tally_slicks(cell)
