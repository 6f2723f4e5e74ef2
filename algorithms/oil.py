"""The algorithm that finds potential oil slicks in one SAR scene."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from qgis.core import QgsProcessingContext, QgsProcessingParameterVectorLayer

from ..core.feedback import Feedback
from ..core.settings import OilSettings
from .base import Relay, Values
from .detection import Detect
from .parameters import POLYGONS, RasterParameter, described
from .text import tr

if TYPE_CHECKING:
    from ..core.inputs import RasterInput
    from ..core.result import Result
    from .run import Run


class DetectOilSlicks(Detect):
    ID, ICON = "detectoilslicks", "oil"
    TASK, SETTINGS, IMAGES = "oil", OilSettings, ("INPUT",)

    def displayName(self) -> str:
        return tr("Detect oil slicks")

    def tags(self) -> list[str]:
        return tr("oil,slick,spill,SAR,radar,Sentinel-1,pollution").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Finds potential oil slicks in a SAR scene, and gives each a score, its size, its "
            "bearing, how much it damps the sea and its distance from the coast.\n"
            "The scene may be amplitude, power or decibels, in any CRS or with control points, "
            "or a Sentinel-1 GRD product as a zip, a folder or its manifest.safe. Land is left "
            "out.\n"
            "SAR alone cannot prove oil: calm water and natural films look alike. Review the "
            "result in the SlickBrick panel."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        scene = RasterParameter("INPUT", tr("Scene"))
        self.addParameter(described(scene, tr("A SAR scene of the sea, best in VV polarisation.")))
        self.add_area()
        self.add_land()
        self.add_options()
        self.add_outputs(tr("Potential slicks"))
        self.add_scores()

    def add_land(self) -> None:
        land = QgsProcessingParameterVectorLayer("LAND", tr("Land"), [POLYGONS], optional=True)
        self.addParameter(
            described(land, tr("Polygons of land, to use instead of the built-in shoreline."))
        )

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        from .areas import default_land, land_from

        super().gather(parameters, context, relay)
        self._land = None
        if cast("OilSettings", self._run.settings).mask_land:
            layer = self.parameterAsVectorLayer(parameters, "LAND", context)
            if layer is None:
                self._land = default_land(context.transformContext(), relay)
            else:
                self._land = land_from(layer, context.transformContext())
                self._run.limit_by("LAND", layer)

    def detect(
        self, run: "Run", images: list["RasterInput"], rasters: dict[str, Path], feedback: Feedback
    ) -> "Result":
        from ..core.oil import detect_oil

        return detect_oil(
            images[0],
            cast("OilSettings", run.settings),
            aoi=run.aoi,
            land=self._land,
            scores=rasters.get("SCORES"),
            feedback=feedback,
        )
