"""Images with their labels, and how far those labels can be trusted."""

import re
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import MultiPolygon

from ..areas import footprint
from ..errors import Message, SlickBrickError
from ..feedback import Feedback
from ..frame import Frame, clipped
from ..gdal_scope import gdal_scope
from ..grid import Grid
from ..inputs import Area, Features, RasterInput
from ..masks import read_mask
from ..raster import Raster
from ..result import ACCEPTED, PENDING, REJECTED
from ..shapes import as_multipolygon, union

Labels = Features | RasterInput | None

# In model pixels: what a reviewer sees around a detection, and what is presumed empty beyond it.
_SEEN_PX = 12
_QUIET_PX = 192
_HULL_PX = 24


@dataclass(frozen=True)
class Example:
    """A scene or a pair, with polygons that are all in the CRS of `positives`."""

    images: tuple[RasterInput, ...]
    positives: Features
    rejected: MultiPolygon
    known: MultiPolygon
    """Where every object is among the positives."""
    quiet: MultiPolygon

    def area(self, ground: MultiPolygon) -> Area:
        return Area(ground, self.positives.crs_wkt)

    def within(self, box: shapely.Geometry) -> "Example":
        known, quiet = (as_multipolygon(ground & box) for ground in (self.known, self.quiet))
        return Example(self.images, clipped(self.positives, known), self.rejected, known, quiet)

    def into(self, frame: Frame) -> "Example":
        grounds = self.rejected, self.known, self.quiet
        moved = (frame.area(self.area(ground), self.positives.name) for ground in grounds)
        return Example(self.images, frame.features(self.positives), *moved)


@gdal_scope()
def label_scenes(
    scenes: list[RasterInput], labels: Labels, area: Area | None, pixel_m: float, feedback: Feedback
) -> list[Example]:
    """With no labels, `area` is clean sea."""
    if labels is None and area is None:
        raise SlickBrickError("Give polygons of slicks, or polygons of clean sea as the area.")
    if labels is not None and area is None and not _is_review(labels):
        feedback.inform(
            Message("With no labelled area, every slick in the scenes is taken as outlined.")
        )
    # A lone scene may go by any name, unless the labels are of several.
    if isinstance(labels, Features) and (len(scenes) > 1 or len({*_scenes_of(labels)} - {""}) > 1):
        shares = _share_out(labels, scenes, feedback)
        return [
            label((scene,), share, area, pixel_m, feedback)
            for scene, share in zip(scenes, shares, strict=True)
            # A scene that nobody reviewed is not known to be clean.
            if area or _is_review(share) == _is_review(labels)
        ]
    return [label((scene,), labels, area, pixel_m, feedback) for scene in scenes]


@gdal_scope()
def label_pair(
    pair: tuple[RasterInput, ...],
    labels: Labels,
    area: Area | None,
    pixel_m: float,
    feedback: Feedback,
) -> list[Example]:
    if labels is None or len(pair) != 2:
        raise SlickBrickError("Give the earlier image, the later one, and their labels.")
    example = label(pair, labels, area, pixel_m, feedback)
    if area or isinstance(labels, RasterInput) or _is_review(labels):
        return [example]
    # Few people label a whole mosaic, and what they left out must not be taught as unchanged.
    feedback.inform(Message("With no labelled area, only the ground between the polygons is used."))
    unit = pixel_m if example.positives.crs_wkt else 1
    return [example.within(union(example.positives.shapes).convex_hull.buffer(_HULL_PX * unit))]


@gdal_scope()
def label(
    images: tuple[RasterInput, ...],
    labels: Labels,
    area: Area | None,
    pixel_m: float,
    feedback: Feedback,
) -> Example:
    """Polygons with no CRS are in the last image's coordinates."""
    cover = _cover(images[-1], feedback)
    frame = Frame.around(cover)
    ground = frame.features(cover).shapes[0]
    limits = [area] if area else []
    if isinstance(labels, RasterInput):
        labels, covered = read_mask(labels, feedback, images[-1])
        limits.append(covered)
    known = ground
    for limit in limits:
        placed = frame.area(replace(limit, crs_wkt=limit.crs_wkt or cover.crs_wkt), "AREA")
        known = as_multipolygon(known & placed)
    labels = Features("", np.empty(0, object), None) if labels is None else labels
    features = frame.features(replace(labels, crs_wkt=labels.crs_wkt or cover.crs_wkt))
    features = clipped(features, known)
    if not _is_review(labels):
        return Example(images, features, MultiPolygon(), known, MultiPolygon())

    def around(chosen: Features, margin_px: float) -> MultiPolygon:
        margin = margin_px * (pixel_m if frame.crs_wkt else 1)
        return union(
            shapely.buffer(shapely.simplify(chosen.shapes, margin / 8), margin, quad_segs=2)
        )

    pending, rejected = (features.having("review", verdict) for verdict in (PENDING, REJECTED))
    judged = features[~pending]
    usable = (known - around(features[pending], _SEEN_PX / 3)) | union(judged.shapes)
    seen = usable if area else usable & around(judged, _SEEN_PX)
    return Example(
        images,
        features[~pending & ~rejected],
        union(features.shapes[rejected]),
        as_multipolygon(seen),
        as_multipolygon(usable & around(judged, _QUIET_PX)),
    )


def _is_review(labels: Labels) -> bool:
    verdicts = ACCEPTED, PENDING, REJECTED
    return isinstance(labels, Features) and bool(labels.having("review", *verdicts).any())


def _cover(image: RasterInput, feedback: Feedback) -> Features:
    with Raster(image, feedback) as raster:
        covered = footprint(Grid.over(raster, None, 1))
        return Features(raster.name, np.array([covered.geometry]), covered.crs_wkt)


def _share_out(labels: Features, scenes: list[RasterInput], feedback: Feedback) -> list[Features]:
    """A slick is in one scene only, though another may cover its place on another day."""
    covers = [_cover(scene, feedback) for scene in scenes]
    given = _scenes_of(labels)
    keys = [_scene_key(cover.name) for cover in covers]
    unnamed = np.isin(given, "")
    frame = Frame.around(*covers)
    loose = frame.features(labels[unnamed]).shapes
    meetings = sum(shapely.intersects(frame.features(c).shapes[0], loose) for c in covers)
    if np.any(meetings > 1):
        raise SlickBrickError(
            "Some polygons of {name} lie on more than one scene. Add a field named scene that "
            "holds the name of each one’s scene.",
            name=labels.name,
        )
    if strays := sorted(set(given) - {"", *keys}):
        raise SlickBrickError(
            "{name} has polygons of the scene {scene}, which is not among the scenes. Add it, or "
            "filter them out.",
            name=labels.name,
            scene=strays[0],
        )
    return [labels[np.isin(given, ("", key))] for key in keys]


def _scenes_of(labels: Features) -> list[str]:
    return [_scene_key(name) for name in labels.fields.get("scene", [""] * len(labels))]


def _scene_key(name: object) -> str:
    """A result names its scene as the layer, or as the file with its ending."""
    return re.sub(
        r"\.(tiff?|zip|safe|vrt|jp2|png|jpg)$", "", str(name or "").strip(), flags=re.IGNORECASE
    )
