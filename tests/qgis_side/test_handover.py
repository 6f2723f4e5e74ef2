import os
import shutil
import subprocess
import time
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
import shapely
from osgeo import gdal, ogr
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDate

from slickbrick.algorithms.reporting import contents
from slickbrick.core.catalog import find_model
from slickbrick.core.feedback import Feedback
from slickbrick.tests.qgis_side.support import (
    CHANGE,
    OIL,
    add_raster,
    column,
    opened,
    outlines,
    polygons,
    text_of,
    write_detections,
)

REPORT, DRIFT = "createreport", "exportfordrift"


@pytest.fixture
def layer(tmp_path):
    layer = write_detections(tmp_path / "slicks.gpkg", 6)
    index = layer.fields().indexOf("review")
    layer.dataProvider().changeAttributeValues({1: {index: "accepted"}, 2: {index: "rejected"}})
    return layer


@pytest.fixture
def far_from_greenwich():
    earlier = os.environ.get("TZ")
    os.environ["TZ"] = "KST-9"
    time.tzset()
    yield
    os.environ.pop("TZ")
    os.environ.update({"TZ": earlier} if earlier else {})
    time.tzset()


def pictures_in(pdf):
    listing = subprocess.run(["pdfimages", "-list", pdf], capture_output=True, check=True)
    return listing.stdout.decode().count(" image ")


def test_the_report_has_each_detection_that_was_not_rejected(run, layer, tmp_path):
    layer.setSubsetString('"score" >= 0.55')
    text = text_of(run(REPORT, INPUT=layer, OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"])

    assert [f"#{number} " in text for number in range(1, 7)] == [1, 0, 1, 1, 1, 0]
    assert "1 3 1 0.64 km²" in text
    assert '"score" >= 0.55' in text
    assert "2024-05-31 23:07 UTC" in text


def test_the_report_finds_its_imagery_and_names_model_settings_and_ground(run, samples, tmp_path):
    pair = {"BEFORE": str(samples.before), "AFTER": str(samples.after)}
    found = run(CHANGE, **pair, MIN_AREA=33, OUTPUT=str(tmp_path / "changes.gpkg"))
    pdf = run(REPORT, INPUT=found["OUTPUT"], OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"]

    text, card = text_of(pdf), find_model(None, "change").card
    for fact in (card.title, card.terms, "(m²): 33", samples.before.stem, "0.14 km²", "CPU"):
        assert fact in text
    assert pictures_in(pdf) >= 1 + 2 * found["COUNT"] > 1


def test_each_slick_of_a_night_is_pictured_on_its_own_scene(run, scene, tmp_path):
    namesake = tmp_path / "elsewhere" / Path(scene).name
    namesake.parent.mkdir()
    gdal.Translate(str(namesake), scene, outputSRS="EPSG:32628").Close()
    output = str(tmp_path / "night.gpkg")
    found = run("detectoilslicksinscenes", INPUT=[scene, str(namesake)], OUTPUT=output)
    pdf = run(REPORT, INPUT=output, OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"]

    assert set(column(output, "scene")) == {namesake.stem, f"{namesake.stem} (2)"}
    assert pictures_in(pdf) >= 2 + found["COUNT"]


def test_a_namesake_in_the_project_stands_in_only_for_a_file_that_has_gone(
    run, project, samples, scene, tmp_path
):
    searched = Path(shutil.copy(scene, tmp_path / "vv.tif"))
    result = opened(run(OIL, INPUT=str(searched), OUTPUT=str(tmp_path / "a.gpkg"))["OUTPUT"])
    add_raster(samples.scene, "vv")

    def pictured():
        report = contents.collect(result, "", [None, None], project, Feedback())
        return Path(report.images["vv"].source())

    assert pictured() == searched
    searched.unlink()
    assert pictured() == samples.scene


@pytest.mark.parametrize(
    ("kind", "value", "shown"),
    [("date", QDate(2024, 5, 31), "2024-05-31"), ("string", "at dusk", "at dusk")],
)
def test_a_time_that_an_export_or_an_edit_spoilt_is_shown_but_never_drifted(
    run, tmp_path, kind, value, shown
):
    fields = "&field=".join(
        ["id:int", "score:real", "area_m2:real", "review:string", "note:string", f"acquired:{kind}"]
    )
    layer = QgsVectorLayer(f"Polygon?crs=EPSG:32632&field={fields}", "copy", "memory")
    feature = QgsFeature(layer.fields())
    feature.setGeometry(QgsGeometry.fromWkt(shapely.Point(560_000, 4_740_000).buffer(99).wkt))
    feature.setAttributes([1, 0.9, 30_000.0, "pending", None, value])
    layer.dataProvider().addFeature(feature)

    pdf = run(REPORT, INPUT=layer, OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"]
    assert f"Acquired {shown}" in text_of(pdf)
    with pytest.raises(QgsProcessingException, match=f"{shown} is not a time"):
        run(DRIFT, INPUT=layer, OUTPUT=str(tmp_path / "a.zip"))


def test_nothing_found_is_a_valid_report(run, samples, scene, tmp_path):
    output = str(tmp_path / "clean.gpkg")
    area = polygons([samples.slicks[0].centroid.buffer(2000)])
    found = run(OIL, INPUT=scene, AOI=area, MIN_AREA=1e10, OUTPUT=output)
    text = text_of(run(REPORT, INPUT=output, OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"])

    assert found["SUMMARY"].startswith("0 found")
    assert "Nothing found" in text
    assert f"{found['SEARCHED_M2'] / 1e6:.2f} km²" in text


def test_an_image_without_georeferencing_gets_a_report(run, scene, tmp_path):
    png = str(tmp_path / "plain.png")
    with gdal.config_option("GDAL_PAM_ENABLED", "NO"):
        gdal.Translate(png, scene).Close()
    found = run(OIL, INPUT=png, OUTPUT=str(tmp_path / "plain.gpkg"))
    pdf = run(REPORT, INPUT=found["OUTPUT"], OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"]

    assert "pixels" in text_of(pdf)
    assert pictures_in(pdf) >= 1 + found["COUNT"] > 1


def test_notes_and_titles_stay_text(run, tmp_path):
    note = "[% 6 * 7 %] <b>x</b> $CURRENT_DATE"
    layer = write_detections(tmp_path / "a.gpkg", 1, note=note)
    pdf = run(REPORT, INPUT=layer, TITLE="[% 1 + 1 %]", OUTPUT=str(tmp_path / "r.pdf"))["OUTPUT"]
    assert note in text_of(pdf)
    assert text_of(pdf).startswith("[% 1 + 1 %]")


def test_a_report_that_is_too_long_or_cancelled_leaves_the_earlier_one(
    run, layer, tmp_path, monkeypatch
):
    pdf = tmp_path / "r.pdf"
    pdf.write_text("earlier")
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(feedback.cancel)
    assert run(REPORT, feedback, INPUT=layer, OUTPUT=str(pdf)) == {}
    monkeypatch.setattr(contents, "MAX_DETECTIONS", 4)
    with pytest.raises(QgsProcessingException, match="Raise the minimum score"):
        run(REPORT, INPUT=layer, OUTPUT=str(pdf))
    assert pdf.read_text() == "earlier"


def test_drift_input_is_what_the_nesdis_reader_takes(run, layer, tmp_path, far_from_greenwich):
    path = run(DRIFT, INPUT=layer, OUTPUT=str(tmp_path / "checkpoint 기름.zip"))["OUTPUT"]

    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == [f"slicks.{x}" for x in ("cpg", "dbf", "prj", "shp", "shx")]
    source = f"/vsizip/{path}/slicks.shp"
    with ogr.Open(source) as file:
        assert file.GetLayer().GetSpatialRef().GetAuthorityCode(None) == "4326"
    assert column(source, "id") == [1, 3, 4, 5, 6]
    time = f"{column(source, 'DATE')[0]} {column(source, 'TIME')[0]}"
    assert f"{datetime.strptime(time + 'Z', '%m/%d/%Y %H%M%z')}" == "2024-05-31 23:07:00+00:00"
    assert outlines(source)[0].centroid.distance(shapely.Point(9.736, 42.812)) < 0.002

    accepted = run(DRIFT, INPUT=layer, ACCEPTED_ONLY=True, OUTPUT=str(tmp_path / "b.zip"))
    assert accepted["COUNT"] == 1


def test_a_slick_on_the_antimeridian_is_cut_there(run, layer, tmp_path):
    layer.setCrs(
        QgsCoordinateReferenceSystem("PROJ:+proj=tmerc +lon_0=180 +x_0=560200 +datum=WGS84")
    )
    path = run(DRIFT, INPUT=layer, OUTPUT=str(tmp_path / "a.zip"))["OUTPUT"]
    source = f"/vsizip/{path}/slicks.shp"

    # OpenDrift needs each part as a record of its own.
    assert column(source, "id")[:3] == [1, 1, 3]
    assert sorted(round(part.centroid.x) for part in outlines(source)[:2]) == [-180, 180]
    assert column(source, "area_m2")[:2] == pytest.approx([80_000, 80_000], rel=0.01)


def test_drift_input_never_guesses_a_time(run, tmp_path):
    layer, path = write_detections(tmp_path / "a.gpkg", 1, acquired=None), tmp_path / "a.zip"
    with pytest.raises(QgsProcessingException, match="no acquisition time"):
        run(DRIFT, INPUT=layer, OUTPUT=str(path))
    with pytest.raises(QgsProcessingException, match="is not a time"):
        run(DRIFT, INPUT=layer, ACQUIRED="2024-01-02", OUTPUT=str(path))
    assert not path.exists()

    run(DRIFT, INPUT=layer, ACQUIRED="2024-01-02T08:05+09:00", OUTPUT=str(path))
    source = f"/vsizip/{path}/slicks.shp"
    assert (column(source, "DATE"), column(source, "TIME")) == (["01/01/2024"], ["2305"])


@pytest.mark.parametrize("algorithm", [REPORT, DRIFT])
def test_other_layers_are_refused(run, tmp_path, algorithm):
    with pytest.raises(QgsProcessingException, match="zones is not a SlickBrick result"):
        run(algorithm, INPUT=polygons([]), OUTPUT=str(tmp_path / "out"))
