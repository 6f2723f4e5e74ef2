"""The results of several scenes as one."""

from dataclasses import replace
from typing import Any

import shapely

from ..core.earth import WGS84
from ..core.errors import SlickBrickError
from ..core.inputs import RasterInput
from ..core.result import Detection, Result
from ..core.shapes import as_multipolygon
from .areas import in_wgs84


def in_degrees(result: Result, scene: RasterInput) -> Result:
    if (crs := result.crs_wkt) is None:
        raise SlickBrickError(
            "{name} has no georeferencing, so it cannot share a layer with other scenes.",
            name=scene.name,
        )
    return replace(
        result,
        crs_wkt=WGS84,
        searched=in_wgs84(result.searched, crs),
        detections=[Detection(in_wgs84(x.geometry, crs), x.values) for x in result.detections],
    )


def merge(results: list[Result]) -> Result:
    """Of results in one CRS. Ground that two scenes cover counts twice in the area searched."""
    detections = [detection for result in results for detection in result.detections]
    detections.sort(key=lambda detection: -detection.values["score"])
    return replace(
        results[0],
        detections=[
            Detection(detection.geometry, {**detection.values, "id": number})
            for number, detection in enumerate(detections, 1)
        ],
        searched=as_multipolygon(shapely.union_all([result.searched for result in results])),
        searched_m2=sum(result.searched_m2 or 0 for result in results),
        searched_px=sum(result.searched_px for result in results),
        provenance=_agreed([result.provenance for result in results]),
    )


def _agreed(records: list[dict[str, Any]]) -> dict[str, Any]:
    """What holds for every scene, and the inputs of all."""
    first = records[0]
    settings = {
        name: value
        for name, value in first["settings"].items()
        if all(record["settings"][name] == value for record in records)
    }
    paths = [record["inputs"]["scene"] for record in records]
    inputs = {f"scene {number}": path for number, path in enumerate(paths, 1)}
    return {**first, "inputs": inputs, "settings": settings}
