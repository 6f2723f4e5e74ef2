"""Gives a result its style and metadata, in its file and when QGIS loads it."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsProviderRegistry,
    QgsVectorLayer,
)
from qgis.PyQt import sip

Dress = Callable[[QgsMapLayer], None]


class _Dresser(QgsProcessingLayerPostProcessorInterface):
    # QGIS owns each one, but does not keep its Python half alive.
    alive: ClassVar[list["_Dresser"]] = []

    def __init__(self, dress: Dress) -> None:
        super().__init__()
        self._dress = dress
        self.alive[:] = [*(other for other in self.alive if not sip.isdeleted(other)), self]

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        self._dress(layer)
        layer.triggerRepaint()


def dress_on_loading(source: str, context: QgsProcessingContext, dress: Dress) -> None:
    if context.willLoadLayerOnCompletion(source):
        context.layerToLoadOnCompletionDetails(source).setPostProcessor(_Dresser(dress))


def dress_file(path: Path, table: str, dress: Dress) -> None:
    """Style and metadata go inside a GeoPackage, and beside any other file."""
    packaged = path.suffix.lower() == ".gpkg"
    uri = f"{path}|layername={table}" if packaged else str(path)
    layer = open_result(uri, "")
    dress(layer)
    kind = QgsMapLayer.StyleCategory
    categories = kind.Symbology | kind.Fields | kind.Forms
    if packaged:
        # QGIS 3.44 renamed it.
        save = getattr(layer, "saveStyleToDatabaseV2", layer.saveStyleToDatabase)
        save("SlickBrick", "", True, "", categories=categories)
    else:
        layer.saveDefaultStyle(categories)
    # Last, with the layer closed: its read-only handle fails once the file is opened to write.
    metadata = layer.metadata()
    sip.delete(layer)
    QgsProviderRegistry.instance().saveLayerMetadata("ogr", uri, metadata)


def open_result(source: str, name: str) -> QgsVectorLayer:
    """Without asking for a CRS: the result of an image that has none rightly has none."""
    options = QgsVectorLayer.LayerOptions()
    options.skipCrsValidation = True
    return QgsVectorLayer(source, name, "ogr", options)
