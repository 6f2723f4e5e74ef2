import shutil

import processing
from qgis.core import (
    QgsProcessingModelAlgorithm,
    QgsProcessingOutputLayerDefinition,
)

from slickbrick.algorithms.base import ROOT
from slickbrick.algorithms.facts import utc
from slickbrick.algorithms.provenance import Provenance
from slickbrick.tests.qgis_side.support import (
    column,
    halves,
    opened,
    outlines,
    polygons,
)


def example(name):
    model = QgsProcessingModelAlgorithm()
    assert model.fromFile(str(ROOT / "algorithms" / "examples" / f"{name}.model3"))
    return model


def test_the_example_model_puts_a_nights_scenes_in_one_layer(
    plugin, project, scene, expected, tmp_path
):
    later = shutil.copy(scene, tmp_path / "later_20240601T053000.tif")
    slicks = QgsProcessingOutputLayerDefinition(str(tmp_path / "night.gpkg"), project)
    parameters = {"scenes": [scene, str(later)], "slicks": slicks, "totals": "memory:"}
    results = processing.run(example("slicks_of_a_night"), parameters)

    layer = opened(results["slicks"])
    assert layer.crs().authid() == "EPSG:4326"
    assert column(layer, "id") == list(range(1, 2 * len(expected) + 1))
    assert {utc(time).day for time in column(layer, "acquired")} == {31, 1}
    assert len(Provenance.of(layer).images) == 2
    assert column(results["totals"], "slicks") == [len(expected)] * 2


def test_the_example_model_counts_changes_in_each_zone(plugin, samples):
    zones = halves(str(samples.after))
    pair = {"before": str(samples.before), "after": str(samples.after)}
    outputs = {"changes": "memory:", "counts": "memory:"}
    results = processing.run(
        example("changes_per_zone"), {**pair, "zones": polygons(zones, "EPSG:32614"), **outputs}
    )

    changes = list(
        zip(column(results["changes"], "change"), outlines(results["changes"]), strict=True)
    )
    assert changes
    for kind in ("new", "demolished", "modified"):
        points = [shape.point_on_surface() for change, shape in changes if change == kind]
        counts = [sum(zone.contains(point) for point in points) for zone in zones]
        assert column(results["counts"], kind) == counts
