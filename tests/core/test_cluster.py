"""Many inputs, and a Dask cluster of real processes on loopback."""

import os
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from osgeo import gdal

from slickbrick.cli import main
from slickbrick.tests.core import standins
from slickbrick.tests.core.layers import rows, write_polygons
from slickbrick.tests.core.rasters import NORTH, WEST, box, ground, oiled, write

SLICK = np.s_[100:140, 100:300]


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def archive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [
        write(
            f"{n}.tif",
            oiled(*[SLICK, np.s_[200:220, 50:90]][: n + 1]),
            corner=(WEST + n * 3e4, NORTH),
        )
        for n in range(2)
    ]


def test_an_archive_goes_into_one_layer_past_a_bad_scene(archive, oil_model, cluster, capsys):
    Path("bad.tif").write_bytes(Path(archive[0]).read_bytes()[:9000])
    command = ["oil", archive[0], "bad.tif", archive[1], "--model", oil_model]
    assert main([*command, "-o", "here.gpkg"]) == 3
    assert main([*command, "-o", "there.gpkg", "--scheduler", cluster.scheduler.address]) == 3
    assert capsys.readouterr().err.count("bad.tif cannot be read") == 2
    assert rows("there.gpkg") == rows("here.gpkg")
    assert sorted(row["properties"]["scene"] for row in rows("here.gpkg")) == [
        "0.tif",
        "1.tif",
        "1.tif",
    ]


def test_a_rerun_skips_only_what_has_not_changed(archive, oil_model, capsys):
    command = ["oil", *archive, "--model", oil_model, "-o", "out.gpkg"]
    assert main(command) == 0
    first = rows("out.gpkg")
    assert main(command) == 0
    assert "2 were finished" in capsys.readouterr().err
    assert rows("out.gpkg") == first
    write(archive[1], oiled())
    assert main(command) == 0
    assert "1 were finished" in capsys.readouterr().err
    assert len(rows("out.gpkg")) == 1
    assert main([*command, "--min-area", "1e9"]) == 0
    assert rows("out.gpkg") == []


def test_a_rerun_sees_another_layer_of_land_and_an_edit_that_is_still_logged(archive, oil_model):
    for name, rows_px in (("far", np.s_[280:300]), ("over", np.s_[90:150])):
        shapes = write_polygons(f"{name}.json", [box(rows_px, np.s_[0:1200])])
        mode = "update" if Path("land.gpkg").exists() else None
        gdal.VectorTranslate("land.gpkg", shapes, layerName=name, accessMode=mode).Close()

    def found(layer):
        land = ["--land", f"land.gpkg|layername={layer}"]
        assert main(["oil", *archive, "--model", oil_model, *land, "-o", "out.gpkg"]) == 0
        return len(rows("out.gpkg"))

    # QGIS keeps a GeoPackage in this mode, where a saved edit leaves the main file as it was.
    with (
        gdal.config_option("OGR_SQLITE_JOURNAL", "WAL"),
        gdal.OpenEx("land.gpkg", gdal.OF_UPDATE) as editor,
    ):
        assert (found("far"), found("over")) == (3, 1)
        editor.ExecuteSQL('DELETE FROM "over"')
        assert found("over") == 3


def test_pairs_that_share_an_image_fail_apart(tmp_path, monkeypatch, change_model, capsys):
    monkeypatch.chdir(tmp_path)
    write("now.tif", ground(), 0.5), write("then.tif", ground(), 0.5)
    pairs = [image for old in ("then.tif", "lost.tif", "gone.tif") for image in (old, "now.tif")]
    assert main(["change", *pairs, "--model", change_model, "-o", "out.gpkg"]) == 3
    assert "2 of 3 inputs could not be searched" in capsys.readouterr().err


def test_a_mosaic_split_by_block_equals_one_process_though_a_worker_is_killed(tmp_path, cluster):
    model = standins.oil_model(tmp_path / "reaching.onnx", reach=6)
    slicks = [np.s_[at : at + 50, 300:3900] for at in range(100, 3900, 430)]
    scene = write(tmp_path / "mosaic.tif", oiled(*slicks, shape=(4000, 4000), looks=6))
    command = ["oil", scene, "--model", model, "-o"]
    assert main([*command, str(tmp_path / "one.gpkg")]) == 0
    workers = cluster.run(os.getpid)

    def kill_one_midway():
        while not list(tmp_path.glob("many.gpkg.parts/*.part")):
            time.sleep(0.01)
        busy = next(worker for worker, tasks in cluster.processing().items() if tasks)
        os.kill(workers[busy], 9)

    (killer := threading.Thread(target=kill_one_midway, daemon=True)).start()
    assert (
        main([*command, str(tmp_path / "many.gpkg"), "--scheduler", cluster.scheduler.address]) == 0
    )
    killer.join()
    assert set(workers) - set(cluster.run(os.getpid))
    assert rows(tmp_path / "many.gpkg") == rows(tmp_path / "one.gpkg") != []
    cluster.wait_for_workers(2)


def test_a_misaligned_pair_split_by_block_equals_one_process(tmp_path, change_model, cluster):
    shape, roofs = (300, 4200), [np.s_[100:130, at : at + 200] for at in range(50, 3900, 240)]
    before = write(tmp_path / "a.tif", ground(shape=shape), 0.5, corner=(WEST + 5, NORTH))
    after = write(tmp_path / "b.tif", ground(*roofs, shape=shape), 0.5)
    command = ["change", before, after, "--model", change_model, "-o"]
    assert main([*command, str(tmp_path / "one.gpkg")]) == 0
    assert (
        main([*command, str(tmp_path / "many.gpkg"), "--scheduler", cluster.scheduler.address]) == 0
    )
    assert rows(tmp_path / "many.gpkg") == rows(tmp_path / "one.gpkg")
    assert len(rows(tmp_path / "one.gpkg")) == len(roofs)
