"""QGIS's rasters as the engine's inputs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingUtils,
    QgsProperty,
    QgsProviderRegistry,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QUrl

from ..core.errors import SlickBrickError
from ..core.feedback import Feedback
from ..core.files import scratch_beside
from ..core.inputs import Area, RasterInput, whole_path, without_keys
from ..core.safe import locate_manifest
from .areas import wkt_of
from .base import Relay, Values
from .provenance import Image
from .web import WebImage

# The share of the progress bar that fetching takes, when there is a web layer.
_FETCHING = 0.4
_ZIPPED_SAFE = re.compile(
    r"/vsizip/\{?(?P<zip>.+?\.zip)\}?/(?P<manifest>.*manifest\.safe)", re.IGNORECASE
)


@dataclass(frozen=True)
class Raster:
    """An input as the main thread hands it to the worker: no layer is left in it."""

    image: Image
    content: RasterInput | WebImage

    @property
    def remote(self) -> bool:
        return isinstance(self.content, WebImage)


@contextmanager
def on_disk(
    rasters: list[Raster],
    aoi: Area | None,
    pixel_m: float,
    context: QgsProcessingContext,
    relay: Relay,
) -> Iterator[tuple[list[RasterInput], Feedback]]:
    """Web layers are fetched to temporary files. Also gives the rest of the progress bar."""
    split = _FETCHING if any(raster.remote for raster in rasters) else 0
    with scratch_beside(Path(QgsProcessingUtils.tempFolder(context), "web")) as folder:
        images = []
        for number, (raster, share) in enumerate(relay.stretch(0, split).shared(rasters)):
            if isinstance(raster.content, RasterInput):
                images.append(raster.content)
                continue
            if aoi is None:
                raise SlickBrickError(
                    "{name} is a web layer, so it needs an area of interest. Choose one.",
                    name=raster.image.name,
                )
            path = folder / f"{number}.tif"
            images.append(raster.content.fetch(aoi, pixel_m, path, share, relay.target))
        yield images, relay.stretch(split, 1)


def raster_values(
    algorithm: QgsProcessingAlgorithm,
    names: Sequence[str],
    parameters: Values,
    context: QgsProcessingContext,
) -> list[Raster]:
    """Of parameters that each hold one raster or a list."""
    values = []
    for name in names:
        value = parameters[name]
        if isinstance(value, QgsProperty):
            value = value.value(context.expressionContext())[0]
        if not isinstance(value, list | QgsMapLayer):
            value = algorithm.parameterAsString({name: value}, name, context)
        values += value if isinstance(value, list) else [value]
    return named_apart([read_raster(value, context) for value in values])


def read_raster(value: Any, context: QgsProcessingContext) -> Raster:
    """`value` is a layer, or its id, name or source. A file goes to the engine as it is."""
    layer = value
    if not isinstance(value, QgsRasterLayer):
        hint = QgsProcessingUtils.LayerHint.Raster
        is_service = QgsProcessingUtils.decodeProviderKeyAndUri(value)[0]
        layer = QgsProcessingUtils.mapLayerFromString(value, context, is_service, hint)
    if layer is None:
        # Whole, so that a report finds it from any folder.
        source = whole_path(value)
        name = _name_of(without_keys(value))
        return Raster(Image(name, without_keys(source)), RasterInput(source, name))
    if layer.providerType() == "gdal":
        image = Image(layer.name(), without_keys(layer.publicSource()))
        zipped = _ZIPPED_SAFE.fullmatch(layer.source())
        assigned = layer.isValid() and layer.crs() != layer.dataProvider().crs()
        crs_wkt = wkt_of(layer.crs()) if assigned else None
        path = zipped["zip"] if zipped else layer.source()
        return Raster(image, RasterInput(path, layer.name(), crs_wkt, _layer_nodata(layer)))
    if not layer.isValid():
        raise SlickBrickError("{name} is unavailable. Check its source.", name=layer.name())
    # Only the server: the rest of an address often holds a key, and results get handed on.
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    image = Image(layer.name(), f"{layer.providerType()}://{QUrl(parts.get('url', '')).host()}")
    return Raster(image, WebImage(layer, context.transformContext()))


def _layer_nodata(layer: QgsRasterLayer) -> tuple[tuple[float, float], ...]:
    """What the Transparency tab calls an additional nodata value. QGIS sets it on every band."""
    ranges = layer.dataProvider().userNoDataValues(1) if layer.isValid() else []
    return tuple((values.min(), values.max()) for values in ranges)


def named_apart(rasters: list[Raster]) -> list[Raster]:
    """Products often hold files of one name, and a detection must say which it came from."""
    seen: Counter[str] = Counter()
    apart = []
    for raster in rasters:
        name = raster.image.name
        seen[name] += 1
        if seen[name] > 1 and isinstance(raster.content, RasterInput):
            name = f"{name} ({seen[name]})"
            apart.append(
                Raster(replace(raster.image, name=name), replace(raster.content, name=name))
            )
        else:
            apart.append(raster)
    return apart


def open_image(path: str) -> QgsRasterLayer:
    """A file as a layer for the map. A SAFE product opens by its zip, folder or manifest."""
    source = locate_manifest(path) or path
    if zipped := _ZIPPED_SAFE.fullmatch(source):
        # QGIS does not take the braces that GDAL allows around an archive.
        source = f"/vsizip/{zipped['zip']}/{zipped['manifest']}"
    layer = QgsRasterLayer(source, _name_of(path))
    if not layer.isValid():
        raise SlickBrickError(
            "Cannot open {path} as an image. Check that the file is whole and holds rasters.",
            path=path,
        )
    return layer


def _name_of(source: str) -> str:
    path = Path(source)
    return (path.parent if path.name == "manifest.safe" else path).stem
