"""One detection from Processing: parameters in, the engine in the middle, dressed layers out."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingContext, QgsVectorLayer

from ..core.catalog import find_model
from ..core.files import check_distinct, whole_file
from ..core.inputs import Area
from ..core.result import Result
from .areas import read_aoi
from .base import Relay, Values
from .dressing import dress_on_loading
from .outputs import VectorOutput, place_of_layer
from .parameters import layer_behind, read_settings
from .provenance import Provenance
from .rasters import on_disk, raster_values
from .runtime.status import require_runtime
from .styles import searched_name, style_detections, style_scores, style_searched
from .text import render

if TYPE_CHECKING:
    from .detection import Detect

RASTER_OUTPUTS = ("SCORES", "ATTENTION")


class Run:
    """Made on the main thread and executed on a worker, so it keeps no layer."""

    def __init__(
        self, algorithm: "Detect", parameters: Values, context: QgsProcessingContext
    ) -> None:
        require_runtime()
        self.settings = read_settings(algorithm, algorithm.SETTINGS, parameters, context)
        self._rasters = raster_values(algorithm, algorithm.IMAGES, parameters, context)
        self._found = VectorOutput(algorithm, "OUTPUT", parameters, context)
        self._searched = VectorOutput(algorithm, "SEARCHED", parameters, context)
        for output in (self._found, self._searched):
            output.check_not_being_edited(context)
        self._taken = [raster.image.source for raster in self._rasters]
        self._limited_by: dict[str, str] = {}
        self.aoi: Area | None = None
        source = algorithm.parameterAsSource(parameters, "AOI", context)
        if source is not None:
            self.aoi = read_aoi(source)
            self.limit_by("AOI", layer_behind(algorithm, "AOI", parameters, context))

    def limit_by(self, parameter: str, layer: QgsVectorLayer) -> None:
        """Record a polygon input, and keep the outputs off it."""
        self._limited_by[parameter] = layer.name()
        if layer.providerType() == "ogr":
            self._taken.append(place_of_layer(layer))

    def execute(
        self, algorithm: "Detect", parameters: Values, context: QgsProcessingContext, relay: Relay
    ) -> Values:
        for output in (self._found, self._searched):
            output.check_replaceable()
        rasters = {
            name: path
            for name in RASTER_OUTPUTS
            if algorithm.parameterDefinition(name)
            and (path := algorithm.parameterAsOutputLayer(parameters, name, context))
        }
        check_distinct(self._taken, [self._found.place, self._searched.place, *rasters.values()])
        with ExitStack() as stack:
            drafts = {
                name: stack.enter_context(whole_file(Path(path))) for name, path in rasters.items()
            }
            pixel_m = find_model(self.settings.model, algorithm.TASK).card.pixel_m
            fetched = on_disk(self._rasters, self.aoi, pixel_m, context, relay)
            images, rest = stack.enter_context(fetched)
            result = algorithm.detect(self, images, drafts, rest)
            relay.stop_if_cancelled()
            outputs = self._write(algorithm, context, result)
        for path in rasters.values():
            dress_on_loading(path, context, style_scores)
        return {
            **outputs,
            **rasters,
            "COUNT": len(result.detections),
            "SEARCHED_M2": result.searched_m2,
            "SUMMARY": render(result.summary),
        }

    def _write(self, algorithm: "Detect", context: QgsProcessingContext, result: Result) -> Values:
        # The images stand for the engine's inputs, which are temporary files for a web layer.
        kept = {name: value for name, value in result.provenance.items() if name != "inputs"}
        result = replace(result, provenance=kept)
        outputs = {"OUTPUT": self._found.write(algorithm, context, result.table)}
        if self._searched.wanted:
            outputs["SEARCHED"] = self._searched.write(algorithm, context, result.searched_table)
            self._searched.present(outputs["SEARCHED"], searched_name(), context, style_searched)
        provenance = Provenance(
            result.card.task,
            result.record,
            [raster.image for raster in self._rasters],
            result.card.title,
            self._limited_by,
            outputs["SEARCHED"] if self._searched.path else "",
        )
        dress = partial(_dress_detections, provenance)
        self._found.present(outputs["OUTPUT"], provenance.title, context, dress)
        return outputs


def _dress_detections(provenance: Provenance, layer: QgsVectorLayer) -> None:
    style_detections(layer)
    layer.setMetadata(provenance.metadata(layer))
