"""Where a result goes. Files are written whole by the engine; a sink opens only after the run."""

import re
from datetime import datetime
from pathlib import Path

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsDataSourceUri,
    QgsFeature,
    QgsFeatureRequest,
    QgsFeatureSink,
    QgsField,
    QgsFields,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime, QMetaType, Qt

from ..core.errors import SlickBrickError
from ..core.files import cannot_write, layer_in, split_layer
from ..core.result import Table
from ..core.vectors import REVIEWED, check_replaceable, write_table
from .areas import crs_of, to_qgis
from .base import Values
from .dressing import Dress, dress_file, dress_on_loading
from .sources import file_of, table_of

_TYPES = {
    int: QMetaType.Type.Int,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
    bool: QMetaType.Type.Bool,
    datetime: QMetaType.Type.QDateTime,
}


class VectorOutput:
    """A sink parameter's value. Made on the main thread, written on the worker."""

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        name: str,
        parameters: Values,
        context: QgsProcessingContext,
    ) -> None:
        self._name, self._value = name, parameters.get(name)
        self._request = QgsProcessingOutputLayerDefinition()
        if isinstance(self._value, QgsProcessingOutputLayerDefinition):
            self._request = self._value
            text = self._value.sink.valueAsString(context.expressionContext())[0]
        else:
            text = algorithm.parameterAsString(parameters, name, context)
        self.wanted = bool(text)
        self._text = "" if self._request.useRemapping() else text
        self.path, self.table = _destination(self._text)

    @property
    def place(self) -> str | None:
        return layer_in(self.path, self.table) if self.path else None

    def check_not_being_edited(self, context: QgsProcessingContext) -> None:
        """Verdicts that are not saved yet are in no file that the engine could look at."""
        layers = context.project().mapLayers().values() if context.project() else ()
        for layer in layers:
            edited = layer.isEditable() and layer.providerType() == "ogr"
            if self.path and edited and file_of(layer).resolve() == self.path.resolve():
                raise SlickBrickError(
                    "{name} is being edited in {path}. Stop editing, or choose another file.",
                    name=layer.name(),
                    path=self.path,
                )

    def check_replaceable(self) -> None:
        if self.path:
            check_replaceable(self.path, self.table)
            return
        in_database, provider, uri = QgsProcessingUtils.decodeProviderKeyAndUri(self._text)
        if in_database and provider != "memory":
            judged = QgsFeatureRequest().setLimit(1)
            judged.setFilterExpression(" OR ".join(REVIEWED.values()))
            if list(QgsVectorLayer(uri, "", provider).getFeatures(judged)):
                raise SlickBrickError(
                    "The table {name} holds review verdicts. Choose another table.",
                    name=QgsDataSourceUri(uri).table(),
                )

    def write(
        self, algorithm: QgsProcessingAlgorithm, context: QgsProcessingContext, table: Table
    ) -> str:
        if self.path:
            write_table(self.path, table, self.table)
            return self._source()
        self.check_replaceable()
        return self._pour(algorithm, context, table)

    def present(self, source: str, title: str, context: QgsProcessingContext, dress: Dress) -> None:
        """Dress the layer now, in its file if it has one, and again if QGIS loads it."""
        if self._request.useRemapping():
            return
        if self.path:
            # QGIS's read-only handle complains when the file is opened to write, and is replaced.
            with gdal.quiet_errors():
                dress_file(self.path, self.table or self.path.stem, dress)
        elif layer := context.temporaryLayerStore().mapLayer(source):
            dress(layer)
        if self._request.destinationProject:
            details = QgsProcessingContext.LayerDetails(
                self._request.destinationName or title,
                self._request.destinationProject,
                self._name,
                QgsProcessingUtils.LayerHint.Vector,
            )
            details.forceName = not self._request.destinationName
            context.addLayerToLoadOnCompletion(source, details)
            dress_on_loading(source, context, dress)

    def _source(self) -> str:
        if self.path and self.path.suffix.lower() == ".gpkg":
            table = self.table or self.path.stem
            # Other tools take a plain path, so keep it plain while it is unambiguous.
            layers = QgsProviderRegistry.instance().querySublayers(str(self.path))
            if self.table or len(layers) > 1:
                return f"{self.path}|layername={table}"
        return str(self.path)

    def _pour(
        self, algorithm: QgsProcessingAlgorithm, context: QgsProcessingContext, table: Table
    ) -> str:
        fields = QgsFields()
        for name, kind in table.fields.items():
            # SpatiaLite has no booleans.
            as_number = kind is bool and self._text.startswith("spatialite:")
            fields.append(QgsField(name, _TYPES[int if as_number else kind]))
        sink, source = algorithm.parameterAsSink(
            {self._name: self._value},
            self._name,
            context,
            fields,
            Qgis.WkbType.MultiPolygon,
            crs_of(table.crs_wkt),
        )
        for row in table.rows:
            feature = QgsFeature(fields)
            feature.setGeometry(to_qgis(row.geometry))
            feature.setAttributes([_for_qt(row.values[name]) for name in table.fields])
            if not sink.addFeature(feature, QgsFeatureSink.Flag.FastInsert):
                raise cannot_write(Path(self._name), sink.lastError())
        sink.flushBuffer()
        return str(source)


def place_of_layer(layer: QgsVectorLayer) -> str:
    return layer_in(file_of(layer), table_of(layer) if layer.storageType() == "GPKG" else "")


def _destination(text: str) -> tuple[Path | None, str | None]:
    """The file and table of a destination. None for one in memory or in a database."""
    if text.startswith("ogr:"):
        uri = QgsDataSourceUri(text.removeprefix("ogr:"))
        return Path(uri.database()).absolute(), uri.table() or None
    # Two letters or more before a colon name a provider; one is a Windows drive.
    if text in ("", QgsProcessing.TEMPORARY_OUTPUT) or re.match(r"\w{2,}:", text):
        return None, None
    file, table = split_layer(text)
    path = file.absolute()
    return path if path.suffix else path.with_suffix(".gpkg"), table or None


def _for_qt(value: object) -> object:
    if isinstance(value, datetime):
        return QDateTime.fromString(value.isoformat(), Qt.DateFormat.ISODate).toUTC()
    return value
