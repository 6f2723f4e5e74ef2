"""The algorithm that finds potential oil slicks in many scenes, into one layer."""

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import Qgis

from ..core.errors import Message
from ..core.feedback import Feedback
from .base import Values
from .oil import DetectOilSlicks
from .parameters import RastersParameter, described
from .text import tr

if TYPE_CHECKING:
    from ..core.inputs import RasterInput
    from ..core.result import Result
    from .run import Run


class DetectOilSlicksInScenes(DetectOilSlicks):
    ID = "detectoilslicksinscenes"

    def displayName(self) -> str:
        return tr("Detect oil slicks in many scenes")

    def shortHelpString(self) -> str:
        return tr(
            "Searches each scene as “Detect oil slicks” does, and puts every potential slick in "
            "one WGS 84 layer, best score first, with its scene and time. If a scene cannot be "
            "read, the run stops and names it, so that it never passes as clean sea."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        scenes = RastersParameter("INPUT", tr("Scenes"), Qgis.ProcessingSourceType.Raster)
        self.addParameter(described(scenes, tr("Georeferenced SAR scenes of the sea.")))
        self.add_area()
        self.add_land()
        self.add_options(without=("BAND", "ACQUIRED", "PIXEL_SIZE"))
        self.add_outputs(tr("Potential slicks"))

    def detect(
        self, run: "Run", images: list["RasterInput"], rasters: dict[str, Path], feedback: Feedback
    ) -> "Result":
        from ..core.merging import in_degrees, merge

        results = []
        for image, share in feedback.shared(images):
            feedback.inform(Message("Searching {name}.", name=image.name))
            results.append(in_degrees(super().detect(run, [image], {}, share), image.name))
        return merge(results)
