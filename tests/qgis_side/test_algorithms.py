import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import processing
import pytest
import shapely
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)

from slickbrick.algorithms.base import ROOT
from slickbrick.algorithms.facts import utc
from slickbrick.algorithms.provenance import Provenance
from slickbrick.algorithms.rasters import open_image, read_raster
from slickbrick.core import shoreline
from slickbrick.core.catalog import find_model
from slickbrick.core.feedback import Feedback
from slickbrick.core.inputs import RasterInput
from slickbrick.core.oil import detect_oil
from slickbrick.core.result import FIELDS
from slickbrick.core.settings import OilSettings
from slickbrick.core.vectors import write_table
from slickbrick.core.version import VERSION
from slickbrick.tests.qgis_side.support import (
    CHANGE,
    OIL,
    add_raster,
    column,
    halves,
    iou,
    judge,
    opened,
    outlines,
    polygons,
    wait_until,
)
from slickbrick.ui.destinations import geopackage_table

PUBLIC = {
    OIL: "INPUT BAND AOI LAND MODEL THRESHOLD MIN_AREA DEVICE OUTPUT SCORES",
    CHANGE: "BEFORE AFTER AOI MODEL THRESHOLD MIN_AREA ALIGN SQUARE DEVICE OUTPUT SCORES",
}


def test_starting_the_plugin_imports_nothing_heavy():
    code = (
        "import sys, qgis.core, qgis.gui; app = qgis.core.QgsApplication([], False);"
        "own = set(sys.modules); import slickbrick; slickbrick.classFactory(None).initProcessing();"
        "print(*set(sys.modules) - own)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "slickbrick.algorithms.oil" in loaded
    assert not {"scipy", "onnxruntime", "slickbrick.core.result", "slickbrick.ui"} & loaded


def test_every_algorithm_has_help_and_the_public_parameters(plugin):
    algorithms = QgsApplication.processingRegistry().providerById("slickbrick").algorithms()
    reference = (ROOT / "docs" / "algorithms.md").read_text(encoding="utf-8")
    for algorithm in algorithms:
        parameters = {item.name(): item for item in algorithm.parameterDefinitions()}
        assert algorithm.shortHelpString()
        assert all(item.help() or item.isDestination() for item in parameters.values())
        assert all(f"`{name}`" in reference for name in (algorithm.id(), *parameters))
        assert set(PUBLIC.get(algorithm.name(), "").split()) <= set(parameters)
    assert set(PUBLIC) <= {algorithm.name() for algorithm in algorithms}


@pytest.mark.parametrize("output", ["memory:", "a.gpkg", "a.shp", "Geração 기름/my data/it's.gpkg"])
def test_processing_gives_the_engines_polygons_with_their_provenance(
    run, scene, expected, tmp_path, output
):
    target = output if output == "memory:" else str(tmp_path / output)
    results = run(OIL, INPUT=scene, OUTPUT=target, DEVICE="cpu")
    layer = opened(results["OUTPUT"])
    if output.endswith(".shp"):
        layer.loadDefaultMetadata()

    assert results["COUNT"] == len(expected)
    assert iou(outlines(layer), expected) > 0.9999
    assert layer.crs().authid() == "EPSG:32632"
    assert set(FIELDS["oil"]) <= set(layer.fields().names())
    assert utc(column(layer, "acquired")[0]).isoformat() == "2024-05-31T17:15:12+00:00"
    assert layer.renderer().type() == "RuleRenderer"
    provenance, card = Provenance.of(layer), find_model(None, "oil").card
    assert (
        provenance.run.items() >= {"device": "CPU", "version": VERSION, "model": card.name}.items()
    )
    assert provenance.images[0].source == scene
    assert provenance.run["settings"]["threshold"] == card.threshold
    assert card.terms in layer.metadata().abstract()


def test_the_toolbox_loads_named_and_styled_layers(plugin, project, scene):
    outputs = dict.fromkeys(("OUTPUT", "SEARCHED", "SCORES"), "TEMPORARY_OUTPUT")
    processing.runAndLoadResults(f"slickbrick:{OIL}", {"INPUT": scene, **outputs})

    styles = {layer.name(): layer.renderer().type() for layer in project.mapLayers().values()}
    assert styles.pop(f"Potential slicks – {Path(scene).stem}") == "RuleRenderer"
    assert styles.pop("Area searched") == "singleSymbol"
    assert list(styles.values()) == ["singlebandpseudocolor"]


def test_building_changes_lie_on_the_changed_buildings(run, samples, tmp_path):
    pair = {"BEFORE": str(samples.before), "AFTER": str(samples.after)}
    rasters = {name: str(tmp_path / f"{name}.tif") for name in ("SCORES", "ATTENTION")}
    results = run(CHANGE, **pair, **rasters)

    assert iou(outlines(results["OUTPUT"]), [shape for _, shape in samples.changes]) > 0.3
    assert set(FIELDS["change"]) == set(results["OUTPUT"].fields().names())
    assert all(QgsRasterLayer(results[name]).isValid() for name in rasters)


@pytest.mark.parametrize("device", [1, "1", "cpu", "CPU"])
def test_a_choice_is_taken_by_index_or_by_name(run, scene, device):
    area = polygons([halves(scene)[0].centroid.buffer(500)])
    layer = run(OIL, INPUT=scene, AOI=area, DEVICE=device)["OUTPUT"]
    assert Provenance.of(layer).run["settings"]["device"] == "cpu"


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"INPUT": "no such scene.tif"}, "no such scene.tif does not exist"),
        ({"BAND": 3}, "band"),
        ({"MODEL": "cadnet-light"}, "finds building changes"),
        ({"DEVICE": "abacus"}, "DEVICE"),
        ({"THRESHOLD": 2}, "THRESHOLD"),
        ({"ACQUIRED": "last night"}, "last night"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_earlier_file(
    run, scene, tmp_path, parameters, cause
):
    output = tmp_path / "earlier.geojson"
    earlier = '{"type": "FeatureCollection", "features": []}'
    output.write_text(earlier)
    parameters = {
        "INPUT": scene,
        "OUTPUT": str(output),
        "SCORES": str(tmp_path / "s.tif"),
    } | parameters
    with pytest.raises(QgsProcessingException) as raised:
        run(OIL, **parameters)

    assert cause in str(raised.value)
    assert "Traceback" not in str(raised.value)
    assert [path.read_text() for path in tmp_path.iterdir()] == [earlier]


def test_a_pair_that_does_not_overlap_is_refused(run, samples, tmp_path):
    far = str(tmp_path / "far.vrt")
    gdal.Translate(far, str(samples.after), outputBounds=(700_000, 3_300_320, 700_448, 3_300_000))
    with pytest.raises(QgsProcessingException, match="overlap"):
        run(CHANGE, BEFORE=str(samples.before), AFTER=far, OUTPUT=str(tmp_path / "out.gpkg"))
    assert not (tmp_path / "out.gpkg").exists()


def test_a_crs_set_only_on_the_layer_is_used(run, scene, expected, tmp_path):
    with gdal.Translate(str(tmp_path / "bare.tif"), scene) as bare:
        bare.SetProjection("")
    layer = add_raster(tmp_path / "bare.tif", "bare")
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32632"))

    found = run(OIL, INPUT=layer.id())["OUTPUT"]
    assert found.crs().authid() == "EPSG:32632"
    assert iou(outlines(found), expected) > 0.9999


def test_nodata_set_only_on_the_layer_is_left_out(run, scene, tmp_path):
    with gdal.Translate(str(tmp_path / "filled.tif"), scene) as filled:
        values = filled.ReadAsArray()
        values[: len(values) // 2] = 1
        filled.WriteArray(values)
    layer = add_raster(tmp_path / "filled.tif", "filled")
    whole_m2 = run(OIL, INPUT=layer)["SEARCHED_M2"]
    layer.dataProvider().setUserNoDataValue(1, [QgsRasterRange(1, 1)])
    assert 0.4 < run(OIL, INPUT=layer)["SEARCHED_M2"] / whole_m2 < 0.6


def test_a_layer_with_control_points_reaches_the_engine_as_its_file(run, scene, expected, tmp_path):
    with gdal.Open(scene) as source:
        corners = [(x, y) for x in (0, source.RasterXSize) for y in (0, source.RasterYSize)]
        place = source.GetGeoTransform()
        points = [gdal.GCP(*gdal.ApplyGeoTransform(place, x, y), 0, x, y) for x, y in corners]
    path = str(tmp_path / "points.tif")
    gdal.Translate(path, scene, GCPs=points, outputSRS="EPSG:32632").Close()
    layer = add_raster(path, "points")

    assert read_raster(layer, QgsProcessingContext()).content == RasterInput(path, "points")
    found = run(OIL, INPUT=layer)["OUTPUT"]
    assert found.crs().authid() == "EPSG:4326"
    back = {"INPUT": found, "TARGET_CRS": "EPSG:32632", "OUTPUT": "memory:"}
    assert iou(outlines(processing.run("native:reprojectlayer", back)["OUTPUT"]), expected) > 0.7


def test_a_safe_product_opens_on_the_map_and_reaches_the_engine_whole(plugin, data, tmp_path):
    product = Path(shutil.copy(next(data.glob("scenes/s1-safe-metadata/*.zip")), tmp_path))
    with zipfile.ZipFile(product, "a") as archive:
        for name in archive.namelist():
            if Path(name).parent.name == "annotation" and name.endswith(".xml"):
                raster = tmp_path / "empty.tiff"
                options = ["SPARSE_OK=YES", "TILED=YES"]
                gdal.GetDriverByName("GTiff").Create(
                    str(raster), 26_000, 17_000, 1, gdal.GDT_UInt16, options
                ).Close()
                archive.write(raster, name.replace("annotation", "measurement")[:-3] + "tiff")
        archive.extractall(tmp_path)
    folder, context = product.with_suffix(".SAFE"), QgsProcessingContext()
    algorithm = QgsApplication.processingRegistry().algorithmById(f"slickbrick:{OIL}")

    for path in map(str, (product, folder, folder / "manifest.safe")):
        assert algorithm.checkParameterValues({"INPUT": path, "OUTPUT": "memory:"}, context)[0]
        assert read_raster(path, context).content.path == path
        assert open_image(path).name() == product.stem
    assert read_raster(open_image(str(product)), context).content.path == str(product)


@pytest.mark.parametrize("way", ["filtered", "selected", "in degrees", "invalid"])
def test_the_area_of_interest_is_what_the_user_sees(run, project, scene, way):
    west, east = halves(scene)
    area = project.addMapLayer(polygons([west, east]))
    if way == "filtered":
        area.setSubsetString("n = 0")
    elif way == "selected":
        area.selectByExpression("n = 0")
        area = QgsProcessingFeatureSourceDefinition(area.id(), selectedFeaturesOnly=True)
    elif way == "in degrees":
        to_degrees = {"INPUT": polygons([west]), "TARGET_CRS": "EPSG:4326", "OUTPUT": "memory:"}
        area = processing.run("native:reprojectlayer", to_degrees)["OUTPUT"]
    else:
        area = polygons([shapely.MultiPolygon([west, west.buffer(-1000)])])

    results = run(OIL, INPUT=scene, AOI=area, MASK_LAND=False, SEARCHED="memory:")
    assert iou(outlines(results["SEARCHED"]), [west]) > 0.97


def test_an_empty_area_of_interest_is_not_the_whole_scene(run, scene):
    with pytest.raises(QgsProcessingException, match="has no polygons"):
        run(OIL, INPUT=scene, AOI=polygons([]))


def test_a_land_layer_replaces_the_shoreline(run, scene):
    west, east = halves(scene)
    results = run(OIL, INPUT=scene, LAND=polygons([west]), SEARCHED="memory:")
    assert iou(outlines(results["SEARCHED"]), [east]) > 0.9


def test_without_its_shoreline_the_world_map_masks_land(run, samples, monkeypatch):
    monkeypatch.setattr(shoreline, "available", lambda: False)
    elba = shapely.Point(600_000, 4_737_500)
    feedback = QgsProcessingFeedback()
    area = polygons([elba.buffer(10_000)])
    results = run(OIL, feedback, INPUT=str(samples.scene), AOI=area, SEARCHED="memory:")

    assert "coarse world map" in feedback.textLog()
    [searched] = outlines(results["SEARCHED"])
    assert searched.area > 0
    assert not searched.contains(elba)


@pytest.mark.parametrize("name", ["slicks.gpkg", "slicks.shp"])
def test_a_rerun_never_destroys_verdicts(run, scene, tmp_path, name):
    output = str(tmp_path / name)
    run(OIL, INPUT=scene, OUTPUT=output)
    still_open = judge(run(OIL, INPUT=scene, OUTPUT=output)["OUTPUT"])

    for parameters in ({"OUTPUT": output}, {"SEARCHED": output}):
        with pytest.raises(QgsProcessingException, match="verdict"):
            run(OIL, INPUT=scene, **parameters)
    assert "accepted" in column(still_open, "review")


def test_a_rerun_spares_verdicts_that_are_not_saved_yet(run, project, scene, tmp_path):
    output = str(tmp_path / "slicks.gpkg")
    layer = project.addMapLayer(opened(run(OIL, INPUT=scene, OUTPUT=output)["OUTPUT"]))
    layer.startEditing()
    (tmp_path / "link").symlink_to(tmp_path)
    for spelling in (output, str(tmp_path / "link" / "slicks.gpkg")):
        with pytest.raises(QgsProcessingException, match="is being edited"):
            run(OIL, INPUT=scene, OUTPUT=spelling)
    layer.rollBack()


def test_a_rerun_spares_verdicts_in_a_database(run, scene, tmp_path):
    database = tmp_path / "night.sqlite"
    gdal.GetDriverByName("SQLite").Create(
        str(database), 0, 0, 0, options=["SPATIALITE=YES"]
    ).Close()
    uri = f"dbname='{database}' table=\"slicks\" (geom)"
    run(OIL, INPUT=scene, OUTPUT=f"spatialite://{uri}")
    judge(QgsVectorLayer(uri, "slicks", "spatialite"), "rejected")

    with pytest.raises(QgsProcessingException, match="verdict"):
        run(OIL, INPUT=scene, OUTPUT=f"spatialite://{uri}")


def test_a_geopackage_that_is_open_keeps_its_other_layers(run, scene, expected, tmp_path):
    path = tmp_path / "it's 기름.gpkg"
    first = judge(run(OIL, INPUT=scene, OUTPUT=geopackage_table(path, "monday"))["OUTPUT"])
    second = run(OIL, INPUT=scene, OUTPUT=geopackage_table(path, "tuesday"))["OUTPUT"]
    third = run(OIL, INPUT=scene, OUTPUT=str(path))["OUTPUT"]

    assert "accepted" in column(first.source(), "review")
    assert column(second, "review") == column(third, "review") == ["pending"] * len(expected)


def test_an_output_never_lands_on_an_input(run, scene, tmp_path):
    zones, copy = str(tmp_path / "zones.gpkg"), str(shutil.copy(scene, tmp_path))
    processing.run("native:savefeatures", {"INPUT": polygons(halves(scene)), "OUTPUT": zones})
    for outputs in ({"OUTPUT": zones}, {"SCORES": copy}):
        with pytest.raises(QgsProcessingException, match="is also an input"):
            run(OIL, INPUT=copy, AOI=zones, **outputs)
    assert column(zones, "n") == [0, 1]


def test_an_output_never_lands_on_the_table_that_a_plain_path_opens(run, scene, tmp_path):
    path = tmp_path / "city.gpkg"
    table = geopackage_table(path, "zones")
    processing.run("native:buffer", {"INPUT": polygons(halves(scene)), "OUTPUT": table})
    with pytest.raises(QgsProcessingException, match="is also an input"):
        run(OIL, INPUT=scene, AOI=str(path), OUTPUT=table)


def test_a_result_of_the_command_has_its_provenance_too(scene, tmp_path):
    result = detect_oil(RasterInput(scene), OilSettings(threshold=0.4), feedback=Feedback())
    write_table(tmp_path / "night.gpkg", result.table)
    provenance = Provenance.of(opened(tmp_path / "night.gpkg"))
    assert provenance.images[0].source == scene
    assert "Score threshold: 0.4" in provenance.facts()["Settings"]


def test_cancelling_leaves_nothing(run, scene, tmp_path):
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(feedback.cancel)
    outputs = {"OUTPUT": str(tmp_path / "a.gpkg"), "SCORES": str(tmp_path / "a.tif")}
    assert run(OIL, feedback, INPUT=scene, **outputs) == {}
    assert not list(tmp_path.iterdir())


def test_a_batch_goes_on_past_a_bad_row(plugin, desktop, project, scene, expected, tmp_path):
    from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog

    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"slickbrick:{OIL}")
    dialog = BatchAlgorithmDialog(algorithm, desktop)
    panel = dialog.mainWidget()
    panel.addRow(2)
    panel.checkLoadLayersOnCompletion.setChecked(True)
    context = dialog.processingContext()
    for row, source in enumerate([scene, str(tmp_path / "missing.tif"), scene]):
        panel.wrappers[row][panel.parameter_to_column["INPUT"]].setParameterValue(source, context)
        cell = panel.tblParameters.cellWidget(row + 1, panel.parameter_to_column["OUTPUT"])
        cell.setValue(str(tmp_path / f"{row}.gpkg"))
    dialog.runAlgorithm()
    wait_until(lambda: dialog.runButton().isEnabled())

    assert sorted(path.name for path in tmp_path.glob("*.gpkg")) == ["0.gpkg", "2.gpkg"]
    loaded = list(project.mapLayers().values())
    assert [layer.renderer().type() for layer in loaded] == ["RuleRenderer"] * 2
    assert all(iou(outlines(layer), expected) > 0.9999 for layer in loaded)
    dialog.deleteLater()
