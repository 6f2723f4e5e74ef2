"""The SlickBrick entry of the Processing toolbox."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .assess import AssessAccuracy
from .base import icon
from .change import DetectBuildingChanges
from .drift import ExportForDrift
from .install import InstallRuntime, SetUpTraining
from .oil import DetectOilSlicks
from .oil_scenes import DetectOilSlicksInScenes
from .report import CreateReport
from .train import TrainChangeModel, TrainOilModel

ALGORITHMS = (
    DetectOilSlicks,
    DetectOilSlicksInScenes,
    DetectBuildingChanges,
    CreateReport,
    ExportForDrift,
    TrainOilModel,
    TrainChangeModel,
    AssessAccuracy,
    InstallRuntime,
    SetUpTraining,
)


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "slickbrick"

    def name(self) -> str:
        return "SlickBrick"

    def icon(self) -> QIcon:
        return icon("slickbrick")

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg", "shp", "geojson"]

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "tiff"]
