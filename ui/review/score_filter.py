"""A layer's minimum score, kept as the last clause of its ordinary QGIS filter."""

import re
from itertools import accumulate

from qgis.core import QgsVectorLayer

_FILTER = re.compile(r'(?:\((?P<rest>.*)\) AND )?"score" >= (?P<floor>[01]\.\d\d)', re.DOTALL)
_QUOTED = re.compile(r"(['\"]).*?\1", re.DOTALL)


def split_filter(layer: QgsVectorLayer) -> tuple[str, float]:
    """The user's own filter, and the minimum score."""
    match = _FILTER.fullmatch(layer.subsetString())
    if match and _stands_alone(match["rest"] or ""):
        return match["rest"] or "", float(match["floor"])
    return layer.subsetString(), 0.0


def set_floor(layer: QgsVectorLayer, floor: float) -> None:
    rest, _ = split_filter(layer)
    clause = f'"score" >= {floor:.2f}'
    if not floor:
        layer.setSubsetString(rest)
    else:
        layer.setSubsetString(f"({rest}) AND {clause}" if rest else clause)


def _stands_alone(condition: str) -> bool:
    """Not the inside of `(a) OR (b)`, whose outer brackets are no pair."""
    steps = ((mark == "(") - (mark == ")") for mark in _QUOTED.sub("", condition))
    return all(depth >= 0 for depth in accumulate(steps))
