"""Where a layer comes from: its file and its table."""

import os
from pathlib import Path

from qgis.core import QgsProviderRegistry, QgsVectorLayer


def file_of(layer: QgsVectorLayer) -> Path:
    return Path(layer.source().partition("|")[0])


def table_of(layer: QgsVectorLayer) -> str:
    """Of a layer in a GeoPackage, whose source need not name it."""
    ogr = QgsProviderRegistry.instance().providerMetadata("ogr")
    parts = ogr.decodeUri(layer.source())
    if name := parts.get("layerName"):
        return str(name)
    return str(ogr.querySublayers(parts["path"])[parts.get("layerId") or 0].name())


def is_local(source: str) -> bool:
    """A file that is there. A share is never asked, because a source may come from anyone."""
    return not source.startswith(("//", "\\\\")) and os.path.exists(source)  # noqa: PTH110
