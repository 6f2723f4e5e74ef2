"""The algorithm that measures detections against the truth."""

from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingOutputNumber,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterLayer,
)

from ..core.accuracy import COUNTS, OBJECT_RATES, RATES
from ..core.errors import Message, SlickBrickError
from ..core.teaching.settings import AssessSettings
from .base import Algorithm, Relay, Values
from .parameters import (
    POLYGONS,
    described,
    layer_behind,
    option_parameter,
    polygons_parameter,
    read_settings,
    report_parameter,
)
from .text import tr, translate

_SOURCES = ("INPUT", "REFERENCE", "AREA")


class AssessAccuracy(Algorithm):
    ID, GROUP = "assessaccuracy", "train"

    def displayName(self) -> str:
        return tr("Assess accuracy")

    def shortHelpString(self) -> str:
        return tr(
            "Compares detections with reference polygons or a mask, by area and by object. The "
            "report has precision, recall, F1, IoU, false-positive rate, miss rate, overall "
            "accuracy, kappa and a precision-recall plot. The layer shows each hit, miss and "
            "false alarm."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        mask = QgsProcessingParameterRasterLayer("MASK", tr("Reference mask"), optional=True)
        for parameter, help_text in (
            (
                polygons_parameter("INPUT", tr("Detections"), optional=False),
                tr("All of them count, whatever their verdict. The layer’s filter applies."),
            ),
            (polygons_parameter("REFERENCE", tr("Reference polygons")), tr("The true objects.")),
            (mask, tr("Instead of polygons: a raster that is 0 where there is nothing.")),
            (
                polygons_parameter("AREA", tr("Area")),
                tr("The ground on which the reference is complete."),
            ),
        ):
            self.addParameter(described(parameter, help_text))
        for option in AssessSettings.options().values():
            self.addParameter(option_parameter(option))
        label = tr("Hits, misses and false alarms")
        self.addParameter(
            QgsProcessingParameterFeatureSink("OUTPUT", label, POLYGONS, optional=True)
        )
        self.addParameter(report_parameter())
        for name in (*RATES, *(f"object_{rate}" for rate in OBJECT_RATES), *COUNTS):
            self.addOutput(QgsProcessingOutputNumber(name.upper(), name.replace("_", " ")))

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        from ..core.files import check_distinct
        from ..core.inputs import Features, RasterInput
        from .areas import read_aoi, read_features
        from .outputs import VectorOutput, place_of_layer
        from .rasters import raster_values

        found, truth, area = (self.parameterAsSource(parameters, n, context) for n in _SOURCES)
        masks = raster_values(self, ["MASK"], parameters, context) if parameters.get("MASK") else []
        self._reference: Features | RasterInput
        if truth is not None and not masks:
            self._reference = read_features(truth)
        elif truth is None and masks and isinstance(masks[0].content, RasterInput):
            self._reference = masks[0].content
        else:
            raise SlickBrickError("Give either reference polygons or a mask file.")
        self._found, self._area = read_features(found), None if area is None else read_aoi(area)
        self._settings = read_settings(self, AssessSettings, parameters, context)
        self._output = VectorOutput(self, "OUTPUT", parameters, context)
        self._output.check_not_being_edited(context)
        layers = (layer_behind(self, name, parameters, context) for name in _SOURCES)
        files = [x for x in layers if x is not None and x.providerType() == "ogr"]
        check_distinct(map(place_of_layer, files), [self._output.place])

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from ..core.assess import Figures, assess
        from ..core.files import write_text
        from .styles import style_outcomes

        found = self._found
        comparison = assess(found, self._reference, self._area, self._settings.match_iou, relay)
        relay.stop_if_cancelled()
        figures = Figures(comparison.assessment)
        results: Values = {name.upper(): value for name, value in figures.values.items()}
        if self._output.wanted:
            results["OUTPUT"] = self._output.write(
                self, context, comparison.outcomes(found.crs_wkt)
            )
            title = tr("Accuracy – {name}", name=found.name)
            self._output.present(results["OUTPUT"], title, context, style_outcomes)
        if report := self.parameterAsFileOutput(parameters, "REPORT", context):
            subject = Message(
                "{found} against {truth}", found=found.name, truth=comparison.truth.name
            )
            write_text(Path(report), figures.report(subject, translate))
            results["REPORT"] = report
        return results
