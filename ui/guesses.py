"""Which of the project's rasters are likely a SAR scene, and which a before and after pair."""

import re

from qgis.core import QgsProject, QgsRasterLayer

from ..algorithms.styles import OUTPUT_PROPERTY

_SAR = re.compile(r"(?<![a-z])(s1[a-d]|sar|grd[hm]?|vv|hh|sigma0|gamma0)(?![a-z])", re.IGNORECASE)
_CROSS_POLARISED = re.compile(r"(?<![a-z])(vh|hv)(?![a-z])", re.IGNORECASE)
_EARLIER = re.compile(r"(?<![a-z])(before|pre|old|t1)(?![a-z])|이전", re.IGNORECASE)
_LATER = re.compile(r"(?<![a-z])(after|post|new|t2)(?![a-z])|이후", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-_.]?(\d\d)(?:[-_.]?(\d\d))?)?(?!\d)")


def named_like_sar(layer: QgsRasterLayer) -> bool:
    return bool(_SAR.search(layer.name()))


def likely_scene(project: QgsProject) -> QgsRasterLayer | None:
    scenes = [layer for layer in _files(project) if not _is_optical(layer)]
    return max(
        scenes,
        key=lambda layer: (
            not _CROSS_POLARISED.search(layer.name()),
            named_like_sar(layer),
        ),
        default=None,
    )


def likely_pair(project: QgsProject) -> tuple[QgsRasterLayer | None, QgsRasterLayer | None]:
    """By the words and dates in their names. Failing those, the upper layer is the later one."""
    images = [layer for layer in _files(project) if _is_optical(layer)]
    if not images:
        return None, None
    overlapping = [layer for layer in images[1:] if _overlap(layer, images[0])]
    if not overlapping:
        return (images[0], None) if _EARLIER.search(images[0].name()) else (None, images[0])
    pair = [overlapping[0], images[0]]
    dates = [_DATE.search(layer.name()) for layer in pair]
    words = [bool(_LATER.search(x.name())) - bool(_EARLIER.search(x.name())) for x in pair]
    if words[0] != words[1]:
        backwards = words[0] > words[1]
    else:
        backwards = bool(dates[0] and dates[1] and dates[0].groups("") > dates[1].groups(""))
    return (pair[1], pair[0]) if backwards else (pair[0], pair[1])


def _files(project: QgsProject) -> list[QgsRasterLayer]:
    """From the top of the layer tree down. A web layer is more often a backdrop than an input."""
    return [
        layer
        for layer in project.layerTreeRoot().layerOrder()
        if isinstance(layer, QgsRasterLayer)
        and layer.isValid()
        and layer.providerType() == "gdal"
        and not layer.customProperty(OUTPUT_PROPERTY)
    ]


def _is_optical(layer: QgsRasterLayer) -> bool:
    return bool(layer.bandCount() >= 3 and not named_like_sar(layer))


def _overlap(one: QgsRasterLayer, other: QgsRasterLayer) -> bool:
    if not (one.crs().isValid() and other.crs().isValid()):
        return bool(one.crs() == other.crs())
    return bool(one.wgs84Extent().intersects(other.wgs84Extent()))
