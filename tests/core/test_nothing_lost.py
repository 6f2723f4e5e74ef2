"""Whatever stops a run, earlier files stay whole and the next run clears up."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from slickbrick.cli import main
from slickbrick.core.files import whole_file
from slickbrick.tests.core.layers import rows
from slickbrick.tests.core.rasters import oiled, write

SPECKS = [np.s_[r : r + 5, c : c + 5] for r in range(5, 590, 20) for c in range(5, 590, 20)]
COMMAND = "import sys; from slickbrick.cli import main; {}; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def command(tmp_path, monkeypatch, oil_model):
    """The arguments that search a scene of many slicks, after one of a single slick was."""
    monkeypatch.chdir(tmp_path)
    write("one.tif", oiled(SPECKS[0]))
    write("many.tif", oiled(*SPECKS, shape=(600, 600)))

    def prepare(output):
        more = ["--model", oil_model, "-q", "-o", output]
        assert main(["oil", "one.tif", *more]) == 0
        return ["oil", "many.tif", *more]

    return prepare


def sabotaged(code, arguments):
    program = [sys.executable, "-B", "-c", COMMAND.format(code), *arguments]
    return subprocess.run(program, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("output", "more"),
    [("o.gpkg", []), ("o.geojson", []), ("o.shp", []), ("o.gpkg", ["--scores", "s.tif"])],
)
def test_a_full_disk_is_an_error_and_spares_the_earlier_result(command, output, more):
    pytest.importorskip("resource")
    arguments = command(output)
    earlier, files = rows(output), set(Path().iterdir())
    limit = 2_000 if more else 200_000
    full = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({limit}, {limit}))"
    done = sabotaged(full, [*arguments, *more])
    assert (done.returncode, "Cannot write" in done.stderr) == (1, True), done.stderr
    assert rows(output) == earlier
    assert set(Path().iterdir()) == files


@pytest.mark.parametrize(
    ("output", "stage", "calls"),
    [
        ("o.gpkg", "search._outline", 3),
        ("o.gpkg", "vectors._feature", 800),
        ("o.geojson", "vectors._feature", 800),
    ],
)
def test_a_kill_spares_the_earlier_result_and_the_next_run_clears_up(
    command, monkeypatch, output, stage, calls
):
    arguments = [*command(output), "--scores", "s.tif"]
    earlier, files = rows(output), set(Path().iterdir())
    # A small cache makes SQLite write into the file before its transaction ends.
    monkeypatch.setenv("OGR_SQLITE_PRAGMA", "cache_size=2")
    module = stage.partition(".")[0]
    kill = (
        f"import os; from slickbrick.core import {module}; real = {stage}; "
        f"left = iter(range({calls}, -1, -1)); "
        f"{stage} = lambda *given: real(*given) if next(left) else os.kill(os.getpid(), 9)"
    )
    assert sabotaged(kill, arguments).returncode == -signal.SIGKILL
    assert set(Path().iterdir()) > files
    assert main([*arguments, "--min-area", "1e9", "--layer", "other", "-o", "o.gpkg"]) == 0
    assert rows(output) == earlier
    assert set(Path().iterdir()) == files | {Path("s.tif"), Path("o.gpkg")}


def test_clearing_up_spares_a_run_that_is_still_going(tmp_path):
    with whole_file(tmp_path / "slow.txt") as slow:
        slow.write_text("slow")
        with whole_file(tmp_path / "quick.txt") as quick:
            quick.write_text("quick")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["quick", "slow"]


def test_a_locked_geopackage_is_named_and_left_whole(command, capsys):
    arguments = command("o.gpkg")
    earlier = rows("o.gpkg")
    with closing(sqlite3.connect("o.gpkg")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert main(arguments) == 1
    assert "close the program that uses it" in capsys.readouterr().err
    assert rows("o.gpkg") == earlier


def test_a_folder_that_cannot_be_written_is_refused_before_the_search(command, capsys):
    arguments = command("o.gpkg")
    # A file in the way stops root too, which permissions do not.
    assert main(["oil", "never-opened.tif", *arguments[2:], "-o", "one.tif/o.gpkg"]) == 1
    assert "Cannot write one.tif" in capsys.readouterr().err


def test_a_mosaic_that_has_lost_a_file_never_passes_for_clean_sea(command, capsys):
    arguments = command("o.gpkg")
    gdal.BuildVRT("mosaic.vrt", ["many.tif"]).Close()
    Path("many.tif").unlink()
    assert main([arguments[0], "mosaic.vrt", *arguments[2:]]) == 1
    assert "mosaic.vrt cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("output", "saved", "verdict"), [("o.SHP", "o.shp", "accepted"), ("o.gpkg", "o.gpkg", "Unsure")]
)
def test_a_verdict_is_spared_however_it_or_its_file_is_spelt(command, output, saved, verdict):
    arguments = command(output)
    with gdal.OpenEx(saved, gdal.OF_UPDATE) as dataset:
        dataset.ExecuteSQL(f"UPDATE o SET review = '{verdict}'", dialect="SQLite")
    assert main(arguments) == 1
    assert [row["properties"]["review"] for row in rows(saved)] == [verdict]


@pytest.mark.parametrize(
    "more", [["--aoi", "o.gpkg|layername=O"], ["--layer", "searched", "--searched", "o.gpkg"]]
)
def test_no_layer_of_a_run_replaces_another(command, capsys, more):
    assert main([*command("o.gpkg"), *more]) == 1
    assert "also an input or another output" in capsys.readouterr().err


def test_an_assessment_does_not_replace_the_layer_that_it_assesses(command):
    command("o.gpkg"), command("truth.gpkg")
    earlier = rows("o.gpkg")
    assert main(["assess", "o.gpkg|layername=o", "truth.gpkg", "-o", "o.gpkg"]) == 1
    assert rows("o.gpkg") == earlier


def test_new_scores_do_not_show_the_pyramids_and_statistics_of_earlier_ones(command):
    arguments = [*command("o.gpkg"), "--scores", "s.tif"]
    assert main(arguments) == 0
    Path("s.tif.ovr").touch(), Path("s.tif.aux.xml").touch()
    assert main(arguments) == 0
    assert list(Path().glob("s.*")) == [Path("s.tif")]


def test_a_new_geopackage_ignores_the_log_of_a_deleted_one(command):
    arguments = command("o.gpkg")
    with closing(sqlite3.connect("o.gpkg")) as crashed:
        crashed.executescript("PRAGMA journal_mode = WAL; DELETE FROM o; VACUUM")
        log = Path("o.gpkg-wal").read_bytes()
    Path("o.gpkg").unlink()
    Path("o.gpkg-wal").write_bytes(log)
    assert main(arguments) == 0
    assert len(rows("o.gpkg")) == len(SPECKS)


def test_a_draft_has_the_access_rights_of_its_place(tmp_path):
    (plain := tmp_path / "plain").mkdir()
    with whole_file(tmp_path / "a.txt") as draft:
        folders = [folder for folder in draft.parents if tmp_path in folder.parents]
        assert {folder.stat().st_mode for folder in folders} == {plain.stat().st_mode}
