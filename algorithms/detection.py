"""What the detection algorithms declare alike. Each adds its rasters and calls its detector."""

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingOutputNumber,
    QgsProcessingOutputString,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterDestination,
)

from ..core.card import Task
from ..core.feedback import Feedback
from ..core.settings import Settings
from .base import Algorithm, Relay, Values
from .parameters import POLYGONS, described, option_parameter, polygons_parameter
from .text import tr

if TYPE_CHECKING:
    from ..core.inputs import RasterInput
    from ..core.result import Result
    from .run import Run


class Detect(Algorithm):
    GROUP = "detect"
    TASK: Task
    SETTINGS: type[Settings]
    IMAGES: tuple[str, ...]
    """The raster parameters."""

    def detect(
        self, run: "Run", images: list["RasterInput"], rasters: dict[str, Path], feedback: Feedback
    ) -> "Result":
        """`rasters` has a path for each raster output that was asked for."""
        raise NotImplementedError

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        from .run import Run

        self._run = Run(self, parameters, context)

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from .warm_up import import_engine

        import_engine()
        return self._run.execute(self, parameters, context, relay)

    def add_area(self) -> None:
        area = polygons_parameter("AOI", tr("Area of interest"))
        self.addParameter(
            described(area, tr("Search only inside these polygons. A web layer needs them."))
        )

    def add_options(self, *, without: tuple[str, ...] = ()) -> None:
        for option in self.SETTINGS.options().values():
            if option.id not in without:
                self.addParameter(option_parameter(option, self.IMAGES[0]))

    def add_outputs(self, label: str) -> None:
        found = QgsProcessingParameterFeatureSink("OUTPUT", label, POLYGONS)
        self.addParameter(
            described(found, tr("A layer that holds review verdicts is never replaced."))
        )
        searched = QgsProcessingParameterFeatureSink(
            "SEARCHED", tr("Area searched"), POLYGONS, optional=True, createByDefault=False
        )
        self.addParameter(
            described(searched, tr("The ground that was really examined."), advanced=True)
        )
        self.addOutput(QgsProcessingOutputNumber("COUNT", tr("Number found")))
        self.addOutput(QgsProcessingOutputNumber("SEARCHED_M2", tr("Area searched (m²)")))
        self.addOutput(QgsProcessingOutputString("SUMMARY", tr("Summary")))

    def add_raster_output(
        self, name: str, label: str, help_text: str, *, advanced: bool = False
    ) -> None:
        raster = QgsProcessingParameterRasterDestination(
            name, label, optional=True, createByDefault=False
        )
        self.addParameter(described(raster, help_text, advanced=advanced))

    def add_scores(self) -> None:
        self.add_raster_output("SCORES", tr("Scores"), tr("Each pixel’s score, from 0 to 1."))
