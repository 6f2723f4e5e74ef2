"""The algorithm that finds changed buildings in a pair of optical images."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..core.feedback import Feedback
from ..core.settings import ChangeSettings
from .base import Values
from .detection import Detect
from .parameters import RasterParameter, described
from .text import tr

if TYPE_CHECKING:
    from ..core.inputs import RasterInput
    from ..core.result import Result
    from .run import Run


class DetectBuildingChanges(Detect):
    ID, ICON = "detectbuildingchanges", "change"
    TASK, SETTINGS, IMAGES = "change", ChangeSettings, ("BEFORE", "AFTER")

    def displayName(self) -> str:
        return tr("Detect building changes")

    def tags(self) -> list[str]:
        return tr("building,change,construction,demolition,aerial,satellite").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Compares two optical images of one place, and outlines the buildings that are new, "
            "demolished or modified.\n"
            "The images may differ in CRS, extent and resolution, and must be sharp enough to "
            "show buildings. XYZ, WMTS and WMS layers work when you give an area of interest.\n"
            "Each model has its own terms of use, which the SlickBrick panel shows and the "
            "result’s metadata records."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        before, after = (
            RasterParameter("BEFORE", tr("Before")),
            RasterParameter("AFTER", tr("After")),
        )
        self.addParameter(described(before, tr("The earlier colour image.")))
        self.addParameter(described(after, tr("The later colour image. The result takes its CRS.")))
        self.add_area()
        self.add_options()
        self.add_outputs(tr("Building changes"))
        self.add_scores()
        self.add_raster_output(
            "ATTENTION",
            tr("Attention"),
            tr("Where the network looked for change, for a model that can tell."),
            advanced=True,
        )

    def detect(
        self, run: "Run", images: list["RasterInput"], rasters: dict[str, Path], feedback: Feedback
    ) -> "Result":
        from ..core.change import detect_changes

        before, after = images
        return detect_changes(
            before,
            after,
            cast("ChangeSettings", run.settings),
            aoi=run.aoi,
            scores=rasters.get("SCORES"),
            attention=rasters.get("ATTENTION"),
            feedback=feedback,
        )
