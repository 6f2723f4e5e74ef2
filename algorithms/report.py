"""The algorithm that turns a result into a PDF."""

from pathlib import Path

from qgis.core import (
    Qgis,
    QgsProcessingContext,
    QgsProcessingOutputNumber,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorLayer,
)

from .base import Algorithm, Relay, Values
from .parameters import POLYGONS, described
from .text import tr


def pdf_filter() -> str:
    return "PDF (*.pdf)"


class CreateReport(Algorithm):
    ID, GROUP = "createreport", "handover"

    def displayName(self) -> str:
        return tr("Create PDF report")

    def shortHelpString(self) -> str:
        return tr(
            "Lays out an overview map, the totals, the area searched, the model and its settings, "
            "then a picture and the measurements of each detection that was not rejected. "
            "The layer’s filter applies. A result with nothing in it makes a valid report."
        )

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        # Layouts belong to the main thread.
        return super().flags() | Qgis.ProcessingAlgorithmFlag.NoThreading

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        found = QgsProcessingParameterVectorLayer("INPUT", tr("Detections"), [POLYGONS])
        self.addParameter(described(found, tr("Potential slicks or building changes.")))
        title = QgsProcessingParameterString("TITLE", tr("Title"), optional=True)
        self.addParameter(described(title, tr("Empty takes the kind of result.")))
        for name, label in (("IMAGE", tr("Scene or later image")), ("BEFORE", tr("Earlier image"))):
            image = QgsProcessingParameterRasterLayer(name, label, optional=True)
            self.addParameter(
                described(image, tr("Empty takes the image that was searched."), advanced=True)
            )
        self.addParameter(
            QgsProcessingParameterFileDestination("OUTPUT", tr("Report"), pdf_filter())
        )
        self.addOutput(QgsProcessingOutputNumber("COUNT", tr("Number reported")))

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from .reporting.contents import collect
        from .reporting.pages import export_pdf

        contents = collect(
            self.parameterAsVectorLayer(parameters, "INPUT", context),
            self.parameterAsString(parameters, "TITLE", context),
            [
                self.parameterAsRasterLayer(parameters, name, context)
                for name in ("BEFORE", "IMAGE")
            ],
            context.project(),
            relay,
        )
        path = self.parameterAsFileOutput(parameters, "OUTPUT", context)
        export_pdf(contents, Path(path), relay)
        return {"OUTPUT": path, "COUNT": len(contents.features)}
