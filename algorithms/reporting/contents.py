"""What a report says and shows, copied out of the project."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ...core.errors import Message, SlickBrickError
from ...core.feedback import Feedback
from ...core.result import REJECTED
from ..dressing import open_result
from ..facts import holds_changes, is_result, not_a_result, values_of, verdict_of
from ..provenance import Image, Provenance
from ..rasters import open_image
from ..sources import file_of, is_local
from ..styles import reveal_scene, style_searched
from ..text import tr

MAX_DETECTIONS = 2000


@dataclass(frozen=True)
class Contents:
    title: str
    name: str
    is_change: bool
    crs: QgsCoordinateReferenceSystem
    features: list[QgsFeature]
    """Those not rejected, best score first."""
    verdicts: Counter[str]
    layer_filter: str
    provenance: Provenance | None
    before: QgsRasterLayer | None
    images: dict[str, QgsRasterLayer]
    """The scenes by name, or the later image."""
    searched: QgsVectorLayer | None

    def image_of(self, feature: QgsFeature) -> QgsRasterLayer | None:
        if self.provenance and len(self.provenance.images) > 1 and not self.is_change:
            return self.images.get(values_of(feature).get("scene", ""), self.images.get(""))
        return next(iter(self.images.values()), None)


def collect(
    layer: QgsVectorLayer,
    title: str,
    given: list[QgsRasterLayer | None],
    project: QgsProject | None,
    feedback: Feedback,
) -> Contents:
    """`given` is the earlier and the later image, where the user named them."""
    if not is_result(layer):
        raise not_a_result(layer.name())
    is_change = holds_changes(layer)
    features, verdicts = _features(layer)
    # Processing opens a file without the metadata that is saved beside it.
    if layer.project() is None and not layer.metadata().history():
        layer.loadDefaultMetadata()
    provenance = Provenance.of(layer)
    recorded = provenance.images if provenance else []
    before, later = (image and image.clone() for image in given)
    if is_change and recorded:
        before = before or _find(recorded[0], project)
        recorded = recorded[1:]
    found = {"": later} if later else {image.name: _find(image, project) for image in recorded}
    images = {name: image for name, image in found.items() if image}
    for image in images.values():
        reveal_scene(image)
    if not found or len(images) < len(found) or (is_change and before is None):
        feedback.warn(
            Message("Some imagery was not found, so the report shows outlines without it.")
        )
    return Contents(
        title=title or (tr("Building changes") if is_change else tr("Potential oil slicks")),
        name=layer.name(),
        is_change=is_change,
        crs=layer.crs(),
        features=features,
        verdicts=verdicts,
        layer_filter=layer.subsetString(),
        provenance=provenance,
        before=before,
        images=images,
        searched=_searched(provenance, layer),
    )


def _features(layer: QgsVectorLayer) -> tuple[list[QgsFeature], Counter[str]]:
    features, verdicts = [], Counter[str]()
    for feature in layer.getFeatures():
        verdict = verdict_of(feature["review"])
        verdicts[verdict] += 1
        if verdict != REJECTED:
            features.append(feature)
        if len(features) > MAX_DETECTIONS:
            raise SlickBrickError(
                "{name} has more than {limit:,} detections to report. "
                "Raise the minimum score, or filter the layer.",
                name=layer.name(),
                limit=MAX_DETECTIONS,
            )
    return sorted(features, key=lambda feature: -(feature["score"] or 0)), verdicts


def _find(image: Image, project: QgsProject | None) -> QgsRasterLayer | None:
    """Metadata may come from anyone, so it can name a local file but never a server."""
    if layer := image.layer_in(project):
        return layer.clone()
    try:
        return open_image(image.source) if is_local(image.source) else None
    except SlickBrickError:
        return None


def _searched(provenance: Provenance | None, result: QgsVectorLayer) -> QgsVectorLayer | None:
    if not (provenance and provenance.searched_source):
        return None
    file, bar, table = provenance.searched_source.partition("|")
    # Beside the result first, since the two travel together.
    beside = file_of(result).with_name(Path(file).name)
    for path in (str(beside), file):
        if is_local(path) and (layer := open_result(path + bar + table, "")).isValid():
            style_searched(layer)
            return layer
    return None
