"""The algorithm that hands slicks to drift models."""

from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterString,
)

from .base import Algorithm, Relay, Values
from .parameters import POLYGONS, described
from .text import tr


def zip_filter() -> str:
    return tr("Zipped shapefiles") + " (*.zip)"


class ExportForDrift(Algorithm):
    ID, GROUP, ICON = "exportfordrift", "handover", "oil"

    def displayName(self) -> str:
        return tr("Export slicks for drift models")

    def shortHelpString(self) -> str:
        return tr(
            "Writes the slicks that were not rejected as a zipped WGS 84 shapefile with DATE "
            "(MM/DD/YYYY) and TIME (HHMM, UTC), which GNOME’s NESDIS reader and OpenDrift take. "
            "The layer’s filter applies."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        slicks = QgsProcessingParameterFeatureSource("INPUT", tr("Potential slicks"), [POLYGONS])
        self.addParameter(described(slicks, tr("A result of “Detect oil slicks”.")))
        accepted = QgsProcessingParameterBoolean("ACCEPTED_ONLY", tr("Only accepted slicks"), False)
        self.addParameter(described(accepted, tr("Also leave out those that are still pending.")))
        time = QgsProcessingParameterString("ACQUIRED", tr("Acquisition time"), optional=True)
        self.addParameter(
            described(time, tr("For slicks that have none: UTC, such as 2024-05-31T17:30."))
        )
        self.addParameter(
            QgsProcessingParameterFileDestination("OUTPUT", tr("Drift model input"), zip_filter())
        )
        self.addOutput(QgsProcessingOutputNumber("COUNT", tr("Number exported")))

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        from .nesdis import read_slicks

        self._slicks = read_slicks(
            self.parameterAsSource(parameters, "INPUT", context),
            self.parameterAsString(parameters, "ACQUIRED", context),
            accepted_only=self.parameterAsBoolean(parameters, "ACCEPTED_ONLY", context),
        )

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from .nesdis import write_zip

        path = self.parameterAsFileOutput(parameters, "OUTPUT", context)
        write_zip(Path(path), self._slicks, relay)
        return {"OUTPUT": path, "COUNT": len(self._slicks)}
