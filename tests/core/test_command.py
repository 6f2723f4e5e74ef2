import io
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest
import shapely
from osgeo import gdal

from slickbrick.cli import main
from slickbrick.core.child import Python
from slickbrick.core.result import FIELDS
from slickbrick.tests.core.layers import rows, write_polygons
from slickbrick.tests.core.rasters import box, ground, oiled, write

SLICK = np.s_[100:140, 100:300]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "Geração 기름" / "my data"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    write(folder / "기름_20240531T173000.tif", oiled(SLICK))
    return folder


@pytest.fixture
def oil_command(folder, oil_model):
    scene = str(folder / "기름_20240531T173000.tif")
    return lambda *more: main(["oil", scene, "--model", oil_model, *more])


@pytest.mark.parametrize("name", ["out.gpkg", "out.geojson", "out.shp"])
def test_each_format_holds_every_field(oil_command, capsys, name):
    assert oil_command("-o", name) == oil_command("-o", name) == 0
    (row,) = rows(name)
    assert list(row["properties"]) == list(FIELDS["oil"])
    assert row["properties"]["scene"] == "기름_20240531T173000.tif"
    assert "17:30:00" in row["properties"]["acquired"]
    assert shapely.geometry.shape(row["geometry"]).equals(box(*SLICK))
    printed = capsys.readouterr()
    assert "1 found in 192 km² searched, on CPU" in printed.out
    assert "%|" in printed.err


def test_the_change_command_writes_its_layer_and_maps(folder, change_model):
    pair = write("a.tif", ground(), 0.5), write("b.tif", ground(SLICK), 0.5)
    maps = ["--scores", "s.tif", "--attention", "t.tif"]
    assert (
        main(["change", *pair, "-o", "out.gpkg", "--square", "--model", change_model, *maps]) == 0
    )
    assert [row["properties"]["change"] for row in rows("out.gpkg")] == ["new"]
    assert {"s.tif", "t.tif"} < {path.name for path in folder.iterdir()}


def test_area_and_land_files_limit_the_search(oil_command):
    aoi = write_polygons("aoi.geojson", [box(*np.s_[0:300, 0:200])])
    land = write_polygons("land.geojson", [box(*np.s_[0:300, 0:150])])
    assert oil_command("-o", "o.gpkg", "--aoi", aoi, "--land", land, "--searched", "o.gpkg") == 0
    (searched,) = rows("o.gpkg", "searched")
    assert shapely.geometry.shape(searched["geometry"]).equals(box(*np.s_[0:300, 150:200]))


def test_a_geopackage_keeps_its_other_layers_and_its_verdicts(oil_command, capsys):
    for layer in ("first", "second"):
        assert oil_command("-o", "out.gpkg", "--layer", layer) == 0
    with gdal.OpenEx("out.gpkg", gdal.OF_UPDATE) as dataset:
        dataset.ExecuteSQL("UPDATE first SET review = 'accepted'")
    assert oil_command("-o", "out.gpkg", "--layer", "FIRST") == 1
    assert "verdicts" in capsys.readouterr().err
    assert oil_command("-o", "out.gpkg", "--layer", "second") == 0
    assert rows("out.gpkg", "first")[0]["properties"]["review"] == "accepted"


def test_a_failed_write_leaves_the_earlier_layer(oil_command, monkeypatch):
    def full_disk(*_):
        raise RuntimeError("disk is full")

    assert oil_command("-o", "out.gpkg") == 0
    monkeypatch.setattr("slickbrick.core.vectors._feature", full_disk)
    assert oil_command("-o", "out.gpkg") == 1
    with closing(sqlite3.connect("out.gpkg")) as database:
        assert database.execute("SELECT count(*) FROM out").fetchone() == (1,)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--band", "7"], "has no band 7"),
        (["--model", "cadnet-light"], "finds building changes"),
        (["--model", "nothing.onnx"], "There is no model"),
        (["--aoi", "missing.gpkg"], "missing.gpkg"),
        (["--scores", "기름_20240531T173000.tif"], "also an input"),
        (["-o", "out.docx"], "Cannot tell the format"),
        (["-o", "long" * 80 + ".gpkg"], "Cannot write"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_no_file(oil_command, folder, capsys, more, cause):
    earlier = set(folder.iterdir())
    assert oil_command("-o", "out.gpkg", "--scores", "scores.tif", *more) == 1
    assert cause in capsys.readouterr().err
    assert set(folder.iterdir()) == earlier


def test_a_missing_scene_is_named(folder, capsys):
    assert main(["oil", "nowhere.tif", "-o", "out.gpkg"]) == 1
    assert "nowhere.tif does not exist" in capsys.readouterr().err


def test_a_table_without_geometry_is_no_area(oil_command, folder, capsys):
    (folder / "table.csv").write_text("a,b\n1,2\n")
    assert oil_command("-o", "out.gpkg", "--aoi", "table.csv") == 1
    assert "table.csv holds no polygons" in capsys.readouterr().err


@pytest.mark.parametrize("undefined", [0, -1])
def test_an_area_saved_with_no_crs_is_in_the_scenes(oil_command, undefined):
    aoi = write_polygons("aoi.geojson", [box(*np.s_[0:300, 0:200])])
    gdal.VectorTranslate("aoi.gpkg", aoi, layerCreationOptions=[f"SRID={undefined}"]).Close()
    assert oil_command("-o", "out.gpkg", "--aoi", "aoi.gpkg") == 0
    (row,) = rows("out.gpkg")
    assert shapely.geometry.shape(row["geometry"]).equals(box(*np.s_[100:140, 100:200]))


def test_the_summary_survives_a_pipe_in_a_windows_code_page(oil_command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert oil_command("-o", "기름.gpkg") == 0
    pipe.seek(0)
    assert "1 found in 192 km²" in pipe.read()


def test_a_python_without_gdal_is_told_where_to_get_it(log):
    code = "import sys; sys.modules['osgeo'] = None; from slickbrick.cli import main; "
    code += "sys.exit(main(['oil', 'scene.tif', '-o', 'out.gpkg', '-q']))"
    status, line = Python().run(["-c", code], log)
    assert (status, "conda-forge" in line) == (1, True)


def test_a_child_keeps_the_users_empty_variables(monkeypatch, log):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("REMOVED", "1")
    code = "import os; print('CUDA_VISIBLE_DEVICES' in os.environ, 'REMOVED' in os.environ)"
    assert Python(environment={"REMOVED": ""}).run(["-c", code], log) == (0, "True False")


@pytest.mark.parametrize("name", ["(1) slicks.gpkg", "gpkg_slicks.gpkg"])
def test_a_name_that_a_geopackage_forbids_is_refused_before_the_search(oil_command, capsys, name):
    assert oil_command("-o", name) == 1
    said = capsys.readouterr().err
    assert "cannot hold a layer named" in said
    assert "Reading band" not in said
