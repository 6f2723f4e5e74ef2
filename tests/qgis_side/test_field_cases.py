"""Every field case through the command, Processing and the dock, in a folder with an odd name."""

from pathlib import Path

import pytest
import shapely
from qgis.core import NULL, QgsProcessingException, QgsRasterLayer

from slickbrick.algorithms.areas import wkt_of
from slickbrick.algorithms.dressing import open_result
from slickbrick.cli import main
from slickbrick.core.earth import reproject
from slickbrick.core.gdal_scope import gdal_scope
from slickbrick.tests.core import standins
from slickbrick.tests.qgis_side.field_cases import CASES
from slickbrick.tests.qgis_side.support import CHANGE, OIL, column, finish, iou, outlines


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    return {1: standins.oil_model(folder / "oil.onnx"), 2: standins.change_model(folder / "c.onnx")}


@pytest.fixture
def interfaces(models, run, dock, project, capsys):
    """Each takes images and an output, and returns what it tells the user."""

    def command(images, output):
        task = "oil" if len(images) == 1 else "change"
        main([task, *images, "--model", models[len(images)], "-q", "-o", output])
        return "".join(capsys.readouterr())

    def toolbox(images, output):
        algorithm, names = (OIL, ["INPUT"]) if len(images) == 1 else (CHANGE, ["BEFORE", "AFTER"])
        given = dict(zip(names, images, strict=True))
        try:
            return run(algorithm, **given, MODEL=models[len(images)], OUTPUT=output)["SUMMARY"]
        except QgsProcessingException as error:
            return str(error)

    def panel(images, output):
        tab = dock.oil if len(images) == 1 else dock.change
        options = QgsRasterLayer.LayerOptions()
        options.skipCrsValidation = True
        for picker, image in zip(tab.images.values(), images, strict=True):
            picker.choose(project.addMapLayer(QgsRasterLayer(image, "image", "gdal", options)))
        tab.model.choose(models[len(images)])
        tab.output.setFilePath(output)
        tab.run()
        return finish(tab.bar)

    return command, toolbox, panel


@pytest.mark.parametrize("name", CASES)
def test_the_right_result_through_each_interface(name, interfaces, tmp_path, monkeypatch):
    (folder := tmp_path / "Geração 기름" / "my data").mkdir(parents=True)
    monkeypatch.chdir(folder)
    with gdal_scope():
        case = CASES[name]()
    images = [str(folder / image) if Path(image).exists() else image for image in case.images]
    for interface in interfaces:
        output = folder / f"{interface.__name__}.gpkg"
        said = interface(images, str(output))
        if case.refusal:
            assert case.refusal in said
            assert not output.exists()
            continue
        assert f"{len(case.shapes)} found in" in said
        layer = open_result(str(output), "")
        found = outlines(layer)
        assert len(found) == len(case.shapes)
        assert shapely.is_valid(found).all()
        if case.crs:
            with gdal_scope():
                source = wkt_of(layer.crs())
                found = shapely.transform(found, lambda xy, s=source: reproject(xy, s, case.crs))
        assert not case.shapes or iou(found, case.shapes) > case.iou
        for field, value in case.values.items():
            wanted = (
                pytest.approx(value, rel=1.01 - case.iou) if isinstance(value, float) else value
            )
            assert column(layer, field) == [NULL if value is None else wanted]
