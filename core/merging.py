"""The results of several scenes as one."""

from dataclasses import replace
from typing import Any

import numpy as np

from .areas import in_wgs84
from .earth import WGS84
from .errors import SlickBrickError
from .inputs import without_keys
from .result import Detection, Result
from .shapes import union


def in_degrees(result: Result, name: str | None) -> Result:
    if (crs := result.crs_wkt) is None:
        raise SlickBrickError(
            "{name} has no georeferencing, so it cannot share a layer with other scenes.",
            name=name,
        )
    return replace(
        result,
        crs_wkt=WGS84,
        searched=in_wgs84(result.searched, crs),
        detections=[Detection(in_wgs84(x.geometry, crs), x.values) for x in result.detections],
    )


def merge_outcomes(
    outcomes: list[Result | SlickBrickError], names: list[str]
) -> tuple[Result, list[SlickBrickError]]:
    """One result of those that succeeded, which records the others. One alone keeps its CRS."""
    results, failures = [], {}
    for outcome, name in zip(outcomes, names, strict=True):
        try:
            if isinstance(outcome, SlickBrickError):
                raise outcome
            results.append(in_degrees(outcome, name) if len(outcomes) > 1 else outcome)
        except SlickBrickError as error:
            failures[name] = error
    if not results:
        raise next(iter(failures.values()))
    whole = merge(results) if len(outcomes) > 1 else results[0]
    if failures:
        failed = {without_keys(name): without_keys(str(error)) for name, error in failures.items()}
        whole = replace(whole, provenance=whole.provenance | {"failed": failed})
    return whole, list(failures.values())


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
        searched=union(np.array([result.searched for result in results])),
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
    inputs = {
        f"{role} {number}": path
        for number, record in enumerate(records, 1)
        for role, path in record["inputs"].items()
    }
    return {**first, "inputs": inputs, "settings": settings}
