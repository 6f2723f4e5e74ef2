import gc
import shutil
import sys
import time
from pathlib import Path

import pytest
import shapely
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsRasterLayer,
    QgsRasterMinMaxOrigin,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QTextBrowser

from slickbrick.algorithms.provenance import Provenance
from slickbrick.core import catalog
from slickbrick.core.catalog import find_model
from slickbrick.core.vectors import write_table
from slickbrick.core.version import VERSION
from slickbrick.tests.qgis_side.support import (
    add_raster,
    column,
    finish,
    halves,
    idle,
    iou,
    judge,
    outlines,
    pause,
    polygons,
    wait_until,
)
from slickbrick.ui.area_picker import RECTANGLE, SELECTION, VIEW
from slickbrick.ui.run_bar import time_left_text


@pytest.fixture
def oil(dock, scene):
    add_raster(scene, "trail")
    pause()
    return dock.oil


@pytest.fixture
def long_run(dock, samples, tmp_path):
    """A run of minutes that has got going."""
    path = str(tmp_path / "huge.vrt")
    bounds = (100_000, 1_000_000, 900_000, 400_000)
    gdal.Translate(path, str(samples.scene), width=20_000, height=15_000, outputBounds=bounds)
    layer = add_raster(path, "huge")
    dock.oil.images["INPUT"].choose(layer)
    dock.oil.advanced.editors["MASK_LAND"].put(False)
    dock.oil.bar.button.click()
    wait_until(dock.oil.bar.progress.maximum)
    assert dock.oil.bar.busy
    return layer


def press_run(tab):
    tab.bar.button.click()
    return finish(tab.bar)


def searched(project):
    return outlines(project.mapLayersByName("Area searched")[0])


def test_the_toolbar_button_opens_and_closes_the_dock(plugin, desktop):
    [action] = desktop.toolbar.actions()
    action.trigger()
    pause()
    assert plugin.dock.isVisible()
    action.trigger()
    assert not plugin.dock.isVisible()


def test_the_first_run_finds_its_model_loaded(plugin, samples, scene, tmp_path, monkeypatch):
    # Copies, which no earlier test has loaded.
    monkeypatch.setattr(catalog, "SHIPPED", shutil.copytree(catalog.SHIPPED, tmp_path / "models"))
    for path in (scene, samples.before, samples.after):
        add_raster(path, Path(path).stem)
    plugin.show_dock()
    wait_until(lambda: plugin.dock.status)

    monkeypatch.delattr("onnxruntime.InferenceSession")
    for tab in (plugin.dock.oil, plugin.dock.change):
        assert "Saved as" in press_run(tab)


def test_every_tab_fits_320_pixels(dock, oil):
    oil.images["INPUT"].layer().setName("S1A_IW_GRDH_1SDV_20210119T031653" * 3)
    for tab in (dock.oil, dock.change):
        tab.advanced.setCollapsed(False)
    press_run(oil)
    for index, tab in enumerate((dock.oil, dock.change, dock.review)):
        dock.tabs.setCurrentIndex(index)
        pause()
        assert tab.minimumSizeHint().width() <= 296


def test_run_adds_a_named_styled_layer_in_a_new_geopackage(
    oil, desktop, project, samples, tmp_path
):
    said = press_run(oil)
    layer = project.mapLayer(desktop.active)

    assert said.startswith(f"{layer.featureCount()} found in ")
    assert "km² searched, on CPU" in said
    assert layer.name() == "Potential slicks – trail"
    assert layer.renderer().type() == "RuleRenderer"
    assert iou(outlines(layer), samples.slicks[:1]) > 0.3

    judge(layer)
    press_run(oil)
    names = sorted(path.name for path in tmp_path.glob("*.gpkg"))
    assert names == ["trail_slicks.gpkg", "trail_slicks_2.gpkg"]
    assert "accepted" in column(layer, "review")


def test_a_chosen_file_is_replaced_only_while_it_holds_no_verdicts(oil, desktop, project, tmp_path):
    oil.output.setFilePath(str(tmp_path / "Geração 기름" / "my data" / "night"))
    press_run(oil)
    press_run(oil)
    assert len(project.mapLayers()) == 3
    layer = judge(project.mapLayer(desktop.active))

    assert "verdict" in press_run(oil)
    assert oil.bar.notice.tone == "error"
    assert "accepted" in column(layer, "review")


def test_scenes_saved_to_one_geopackage_all_stay_readable(oil, desktop, project, scene, tmp_path):
    oil.output.setFilePath(str(tmp_path / "night.gpkg"))
    results = []
    for name in ("monday", "tuesday", "wednesday"):
        oil.images["INPUT"].choose(add_raster(scene, name))
        press_run(oil)
        results.append(project.mapLayer(desktop.active))
        assert all(outlines(layer) == outlines(results[0]) != [] for layer in results)
        if name == "tuesday":
            judge(results[0])
    assert [column(layer, "review")[0] for layer in results] == ["accepted", "pending", "pending"]


@pytest.mark.parametrize(
    "names", [("town 2019", "town 2024"), ("pre-storm", "post-storm"), ("a_20240301", "a_20240915")]
)
@pytest.mark.parametrize("order", [1, -1])
def test_sensible_layers_are_preselected(dock, samples, scene, names, order):
    add_raster(scene, "iw-vv")
    add_raster(scene, "iw-vh")
    for path, name in list(zip((samples.before, samples.after), names, strict=True))[::order]:
        add_raster(path, name)
    pause()

    assert dock.oil.images["INPUT"].layer().name() == "iw-vv"
    assert tuple(picker.layer().name() for picker in dock.change.images.values()) == names


def test_a_scene_is_stretched_to_show_the_sea_unless_the_user_styled_it(
    dock, desktop, project, samples
):
    def brightness(layer):
        settings = QgsMapSettings(desktop.canvas.mapSettings())
        settings.setLayers([layer])
        settings.setDestinationCrs(layer.crs())
        settings.setExtent(layer.extent())
        job = QgsMapRendererSequentialJob(settings)
        job.start()
        job.waitForFinished()
        image = job.renderedImage()
        return image.pixelColor(image.rect().center()).lightness()

    plain, styled = (QgsRasterLayer(str(samples.scene), "VV") for _ in range(2))
    assert brightness(plain) < 10
    project.addMapLayer(plain)
    pause()
    assert brightness(plain) > 40

    origin = styled.renderer().minMaxOrigin()
    origin.setLimits(QgsRasterMinMaxOrigin.Limits.StdDev)
    styled.renderer().setMinMaxOrigin(origin)
    dock.oil.images["INPUT"].choose(project.addMapLayer(styled))
    pause()
    assert brightness(styled) < 10


def test_a_guess_never_overrules_the_user(oil, scene):
    oil.images["INPUT"].open_file(scene)
    add_raster(scene, "newer VV")
    pause()
    assert oil.images["INPUT"].layer().name() == Path(scene).stem


def test_run_with_nothing_chosen_says_what_to_do(dock):
    assert "Choose the imagery" in press_run(dock.change)


def test_the_map_view_limits_the_search(oil, desktop, project, scene):
    oil.advanced.editors["MASK_LAND"].put(False)
    desktop.canvas.setExtent(QgsRectangle(*halves(scene)[0].centroid.buffer(1500).bounds))
    oil.area.choose(VIEW)
    view = shapely.from_wkt(desktop.canvas.extent().asWktPolygon())
    press_run(oil)
    assert iou(searched(project), [view]) > 0.9


def test_a_drawn_rectangle_limits_the_search(oil, desktop, project):
    canvas, corners = desktop.canvas, (QPoint(180, 320), QPoint(320, 420))
    canvas.setExtent(oil.images["INPUT"].layer().extent())
    oil.advanced.editors["MASK_LAND"].put(False)
    oil.area.choose(RECTANGLE)
    assert "Drag a rectangle" in press_run(oil)
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=corners[0])
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=corners[1])
    drawn = QgsRectangle(*map(canvas.getCoordinateTransform().toMapCoordinates, corners))

    assert canvas.mapTool() is None
    press_run(oil)
    assert iou(searched(project), [shapely.from_wkt(drawn.asWktPolygon())]) > 0.9


def test_selected_polygons_limit_the_search(oil, project, scene):
    zones = project.addMapLayer(polygons(halves(scene)))
    oil.advanced.editors["MASK_LAND"].put(False)
    oil.area.choose(SELECTION)
    assert "Select one or more" in press_run(oil)
    zones.selectByExpression("n = 1")
    press_run(oil)
    assert iou(searched(project), [halves(scene)[1]]) > 0.97


def test_settings_are_used_and_remembered_but_not_those_of_one_scene(plugin, desktop, project, oil):
    values = {"THRESHOLD": 0.37, "MASK_LAND": False, "SCALING": "amplitude", "SAVE_SCORES": True}
    for name, value in {**values, "ACQUIRED": "2020-01-02T03:04"}.items():
        oil.advanced.editors[name].put(value)
    press_run(oil)
    assert Provenance.of(project.mapLayer(desktop.active)).run["settings"]["threshold"] == 0.37
    assert project.mapLayersByName("Scores")[0].isValid()

    plugin.unload()
    plugin.initGui()
    plugin.show_dock()
    advanced = plugin.dock.oil.advanced
    assert plugin.dock.oil.images["INPUT"].layer().name() == "trail"
    assert advanced.values().items() >= {**values, "ACQUIRED": None}.items()
    assert advanced.title() == "Advanced (4 changed)"
    advanced.reset_button.click()
    assert advanced.values()["THRESHOLD"] is None


def test_removing_the_land_layer_brings_back_the_shoreline(oil, project, scene):
    land, _ = (project.addMapLayer(polygons([half])) for half in halves(scene))
    oil.land.setLayer(land)
    project.removeMapLayer(land)
    assert oil.parameters()["LAND"] is None


def test_a_run_cancelled_too_late_shows_what_it_saved(oil, project, monkeypatch):
    def write_and_cancel(*arguments):
        write_table(*arguments)
        oil.bar._job.cancel()

    monkeypatch.setattr("slickbrick.algorithms.outputs.write_table", write_and_cancel)
    assert "Saved as trail_slicks.gpkg" in press_run(oil)
    assert project.mapLayersByName("Potential slicks – trail")


def test_the_model_picker_shows_terms_and_takes_a_file_for_its_own_task(dock, tmp_path):
    picker, model = dock.change.model, find_model(None, "change")
    assert model.card.terms in picker.terms.text()
    picker.card_button.click()
    page = picker.findChild(QTextBrowser)
    assert all(source.name in page.toPlainText() for source in model.card.sources)
    page.window().close()

    own = str(shutil.copy(model.path, tmp_path / "mine.onnx"))
    picker.choose(own)
    picker.choose(str(find_model(None, "oil").path))
    assert picker.value() == own
    assert "finds oil slicks" in picker.notice.label.text()


def test_diagnostics_hold_versions_the_device_and_the_last_error(dock, oil):
    oil.advanced.editors["ACQUIRED"].put("last night")
    press_run(oil)
    dock.copy_diagnostics()
    report = QApplication.clipboard().text()
    for fact in (
        f"SlickBrick: {VERSION}",
        f"GDAL: {gdal.__version__}",
        "Device: CPU",
        "last night",
    ):
        assert fact in report


@pytest.mark.parametrize(
    ("elapsed_s", "done", "text"),
    [
        (0.5, 50, "Working…"),
        (10, 25, "About 30 s left"),
        (60, 10, "About 9 min left"),
        (60, 1, "About 1 h 39 min left"),
    ],
)
def test_the_time_left(elapsed_s, done, text):
    assert time_left_text(elapsed_s, done, 100 - done) == text


def test_a_long_run_shows_its_time_left_and_cancels_promptly(dock, project, long_run, tmp_path):
    wait_until(lambda: dock.oil.bar.time_left.text().endswith("left"))
    start = time.monotonic()
    dock.oil.bar.cancel_button.click()
    assert "Cancelled" in finish(dock.oil.bar)
    assert time.monotonic() - start < 5
    assert [path.name for path in tmp_path.iterdir()] == ["huge.vrt"]
    assert list(project.mapLayers().values()) == [long_run]


def test_unloading_during_a_run_ends_it(plugin, long_run, tmp_path):
    plugin.unload()
    gc.collect()
    idle()
    assert QgsApplication.processingRegistry().providerById("slickbrick") is None
    assert not list(tmp_path.glob("*.gpkg"))


def test_a_run_outlives_its_layers_the_collector_and_stdout(oil, project, scene, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    west, east = halves(scene)
    oil.land.setLayer(project.addMapLayer(polygons([west])))
    oil.bar.button.click()
    project.removeAllMapLayers()
    wait_until(lambda: gc.collect(0) >= 0 and not oil.bar.busy)
    gc.collect()

    assert oil.bar.notice.tone == "success"
    assert iou(searched(project), [east]) > 0.9
    assert all(isinstance(layer, QgsVectorLayer) for layer in project.mapLayers().values())
