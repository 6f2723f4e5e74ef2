"""Fetches the part of a web layer that covers an area, into a GeoTIFF that the engine can read."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsDistanceArea,
    QgsFeedback,
    QgsGeometry,
    QgsPointXY,
    QgsRasterBlockFeedback,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QImage

from ..core.errors import Message, SlickBrickError
from ..core.feedback import Feedback
from ..core.files import cannot_write
from ..core.gdal_scope import gdal_scope, written
from ..core.inputs import Area, RasterInput
from .areas import crs_of, to_qgis, to_shapely, wkt_of

TILE_PX = 256
REQUEST_PX = 1024
MAX_TILES = 20_000
# The networks need some ground around the area to judge what is at its edge.
MARGIN_PX = 64
# A zoom level this much coarser than the model is as good, and is a quarter of the tiles.
TOLERANCE = 1.25


@dataclass(frozen=True)
class _Grid:
    west: float
    north: float
    pixel: float
    width: int
    height: int

    def requests(self) -> list[tuple[int, int, int, int]]:
        return [
            (x, y, min(REQUEST_PX, self.width - x), min(REQUEST_PX, self.height - y))
            for y in range(0, self.height, REQUEST_PX)
            for x in range(0, self.width, REQUEST_PX)
        ]

    def extent(self, x: int, y: int, width: int, height: int) -> QgsRectangle:
        west, north = self.west + x * self.pixel, self.north - y * self.pixel
        return QgsRectangle(west, north - height * self.pixel, west + width * self.pixel, north)


class WebImage:
    """Made on the main thread, fetched on a worker."""

    def __init__(self, layer: QgsRasterLayer, transforms: QgsCoordinateTransformContext) -> None:
        self.name = layer.name()
        self._crs = layer.crs()
        self._transforms = transforms
        self._provider = layer.dataProvider().clone()
        if self._provider.dataType(1) not in (
            Qgis.DataType.ARGB32,
            Qgis.DataType.ARGB32_Premultiplied,
        ):
            raise SlickBrickError(
                "{name} is neither a file nor an XYZ, WMTS or WMS layer. "
                "Export it as a GeoTIFF and use that.",
                name=self.name,
            )

    def fetch(
        self, aoi: Area, pixel_m: float, path: Path, feedback: Feedback, task: QgsFeedback
    ) -> RasterInput:
        area = self._in_own_crs(aoi)
        grid = self._grid(area, pixel_m)
        wanted = to_shapely(area).buffer(MARGIN_PX * grid.pixel)
        requests = [
            request
            for request in grid.requests()
            if wanted.intersects(shapely.from_wkt(grid.extent(*request).asWktPolygon()))
        ]
        feedback.inform(Message("Fetching {name} for the area of interest.", name=self.name))
        watcher = QgsRasterBlockFeedback()
        task.canceled.connect(watcher.cancel, Qt.ConnectionType.DirectConnection)
        seen = False
        try:
            with gdal_scope(), written(self._create(path, grid)) as file:
                for done, (x, y, width, height) in enumerate(requests, 1):
                    extent = grid.extent(x, y, width, height)
                    block = self._provider.block(1, extent, width, height, watcher)
                    feedback.stop_if_cancelled()
                    pixels = _rgba(block.image(), width, height)
                    seen = seen or bool(pixels[..., 3].any())
                    file.WriteArray(pixels.transpose(2, 0, 1), x, y)
                    feedback.progress(done / len(requests))
        except RuntimeError as error:
            raise cannot_write(path, error) from error
        if not seen:
            raise SlickBrickError(
                "{name} gave no imagery for this area. Check that it draws there on the map.",
                name=self.name,
            )
        if watcher.errors():
            feedback.warn(
                Message(
                    "Some tiles of {name} did not arrive, and their ground was not searched.",
                    name=self.name,
                )
            )
        return RasterInput(str(path), self.name)

    def _in_own_crs(self, aoi: Area) -> QgsGeometry:
        area = to_qgis(aoi.geometry).densifyByCount(8)
        try:
            area.transform(QgsCoordinateTransform(crs_of(aoi.crs_wkt), self._crs, self._transforms))
            area = area.clipped(self._provider.extent())
        except QgsCsException:
            area = QgsGeometry()
        if area.isEmpty():
            raise SlickBrickError(
                "The area of interest lies outside {name}. Choose an area that it covers.",
                name=self.name,
            )
        return area

    def _grid(self, area: QgsGeometry, pixel_m: float) -> _Grid:
        """Whole tiles of the zoom level that suits the model, so that nothing is resampled."""
        box = area.boundingBox()
        pixel = pixel_m / self._metres_per_unit(box)
        if levels := self._provider.nativeResolutions():
            fine_enough = [level for level in levels if level <= pixel * TOLERANCE]
            pixel = max(fine_enough, default=min(levels))
        box.grow(MARGIN_PX * pixel)
        origin, tile = self._provider.extent(), TILE_PX * pixel
        west = box.xMinimum() - (box.xMinimum() - origin.xMinimum()) % tile
        north = box.yMaximum() + (origin.yMaximum() - box.yMaximum()) % tile
        across = math.ceil((box.xMaximum() - west) / tile)
        down = math.ceil((north - box.yMinimum()) / tile)
        if across * down > MAX_TILES:
            raise SlickBrickError(
                "This area spans {count:,} tiles of {name}, and the limit is {limit:,}. "
                "Choose a smaller area.",
                count=across * down,
                name=self.name,
                limit=MAX_TILES,
            )
        return _Grid(west, north, pixel, across * TILE_PX, down * TILE_PX)

    def _metres_per_unit(self, box: QgsRectangle) -> float:
        ruler = QgsDistanceArea()
        ruler.setSourceCrs(self._crs, self._transforms)
        ruler.setEllipsoid("EPSG:7030")
        centre, step = box.center(), box.height() / 100
        return float(ruler.measureLine(centre, QgsPointXY(centre.x(), centre.y() + step)) / step)

    def _create(self, path: Path, grid: _Grid) -> gdal.Dataset:
        options = ["TILED=YES", "SPARSE_OK=YES", "PHOTOMETRIC=RGB", "ALPHA=YES"]
        file = gdal.GetDriverByName("GTiff").Create(
            str(path), grid.width, grid.height, 4, gdal.GDT_Byte, options
        )
        file.SetGeoTransform((grid.west, grid.pixel, 0, grid.north, 0, -grid.pixel))
        file.SetProjection(wkt_of(self._crs))
        return file


def _rgba(image: QImage, width: int, height: int) -> NDArray[np.uint8]:
    """The image's pixels, with tiles of one flat colour, a server's blanks, made transparent."""
    if image.isNull():
        return np.zeros((height, width, 4), np.uint8)
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    tiles = pixels.reshape(height // TILE_PX, TILE_PX, width // TILE_PX, TILE_PX, 4)
    flat = (tiles == tiles[:, :1, :, :1]).all(axis=(1, 3, 4), keepdims=True)
    return np.where(flat, np.uint8(0), tiles).reshape(height, width, 4)
