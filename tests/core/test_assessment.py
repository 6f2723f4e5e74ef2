import json

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from slickbrick.cli import main
from slickbrick.core.assessment import compare
from slickbrick.core.inputs import Area, Features
from slickbrick.core.shapes import trace
from slickbrick.core.windows import Window
from slickbrick.tests.core.layers import rows, write_polygons
from slickbrick.tests.core.rasters import box, ground, write

TRUE = np.s_[10:30, 10:30], np.s_[50:60, 10:30]
FOUND = np.s_[10:30, 15:35], np.s_[80:90, 80:90]
WHOLE = np.s_[0:100, 0:100]
EXPECTED = {
    "precision": 300 / 500,
    "recall": 300 / 600,
    "iou": 300 / 800,
    "false_positive_rate": 200 / 9400,
    "overall_accuracy": 0.95,
    "object_f1": 0.5,
    "hits": 1,
    "misses": 1,
    "false_alarms": 1,
}


def boxes(slices):
    return [box(*part) for part in slices]


def mask(value=255, dtype=np.uint8):
    values = np.zeros((100, 100), dtype)
    for part in TRUE:
        values[part] = value
    return values


@pytest.fixture
def assess(tmp_path, capsys):
    found = write_polygons(tmp_path / "found.json", boxes(FOUND), score=[0.9, 0.6])

    def run(*more):
        assert main(["assess", found, *map(str, more), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def agrees(figures):
    return {name: figures[name] for name in EXPECTED} == pytest.approx(EXPECTED, abs=1e-4)


@pytest.mark.parametrize("crs", ["EPSG:32627", "EPSG:4326", "EPSG:3857"])
def test_polygons_in_any_crs_give_the_known_figures(assess, tmp_path, crs):
    truth = write_polygons(tmp_path / "truth.json", boxes(TRUE), crs)
    area = write_polygons(tmp_path / "area.json", boxes([WHOLE]), crs)
    assert agrees(assess(truth, "--area", area))


@pytest.mark.parametrize(
    ("values", "nodata"),
    [(mask(), None), (mask(1), None), (mask(1), 0), (mask(1, np.float32), -9), (mask() | 9, None)],
    ids=["255", "1", "background as nodata", "float", "greys"],
)
def test_a_mask_gives_them_too(assess, tmp_path, values, nodata):
    assert agrees(assess(write(tmp_path / "mask.tif", values, nodata=nodata)))


def test_a_mask_may_be_in_a_format_that_also_holds_vectors(assess, tmp_path):
    assert agrees(assess(write(tmp_path / "mask.jp2", mask())))


def test_a_threshold_is_not_taken_and_then_ignored(assess, tmp_path, capsys):
    with pytest.raises(SystemExit):
        assess(write(tmp_path / "mask.tif", mask()), "--threshold", 0.7)
    assert "need --folder" in capsys.readouterr().err


def test_detections_on_a_masks_nodata_do_not_count(assess, tmp_path):
    values = mask(1)
    values[70:] = 9
    assert assess(write(tmp_path / "mask.tif", values, nodata=9))["false_alarms"] == 0


def test_without_an_area_what_needs_one_is_unknown(assess, tmp_path):
    figures = assess(write_polygons(tmp_path / "truth.json", boxes(TRUE)))
    assert figures["precision"] == pytest.approx(0.6, abs=1e-4)
    assert figures["kappa"] is figures["false_positive_rate"] is None


def test_ground_that_two_polygons_cover_counts_once(assess, tmp_path):
    truth = write_polygons(tmp_path / "truth.json", boxes([*TRUE, TRUE[0]]))
    assert assess(truth)["recall"] == pytest.approx(0.5, abs=1e-4)


def test_the_layer_and_the_report(assess, tmp_path):
    truth = write_polygons(tmp_path / "truth.json", boxes(TRUE), "EPSG:4326")
    assess(truth, "-o", tmp_path / "out.gpkg", "--report", tmp_path / "report.html")
    hit, alarm, miss = written = rows(tmp_path / "out.gpkg")
    assert [row["properties"]["outcome"] for row in written] == ["hit", "false alarm", "miss"]
    assert (hit["properties"]["iou"], alarm["properties"]["score"]) == (0.6, 0.6)
    assert shapely.geometry.shape(miss["geometry"]).hausdorff_distance(box(*TRUE[1])) < 0.01
    assert (tmp_path / "report.html").read_text().count("<polyline") == 2


def test_a_mask_with_no_place_is_refused(tmp_path, capsys):
    found = write_polygons(tmp_path / "found.json", boxes(FOUND))
    assert main(["assess", found, write(tmp_path / "mask.png", mask(), crs=None)]) == 1
    assert "mask.png has no CRS" in capsys.readouterr().err


@pytest.mark.parametrize("layout", [("test/A", "test/B", "test/label"), ("T1", "T2", "GT")])
def test_a_model_is_assessed_on_a_data_set(tmp_path, capsys, change_model, layout):
    images = ground(shape=(100, 100)), ground(TRUE[0], shape=(100, 100)), mask()
    for part, values in zip(layout, images, strict=True):
        (tmp_path / part).mkdir(parents=True)
        write(tmp_path / part / "1.png", values, crs=None)
    assert main(["assess", "--folder", str(tmp_path), "--model", change_model, "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["precision"], figures["recall"]) == pytest.approx((1, 2 / 3))


@settings(max_examples=25)
@given(st.integers(0, 2**32 - 1))
def test_areas_are_the_counts_of_pixels(seed):
    found, truth = np.random.default_rng(seed).random((2, 12, 12)) < 0.4
    window = Window(0, 0, 12, 12)
    sides = (Features("", trace(side, window)[0], None) for side in (found, truth))
    table = compare(*sides, [Area(shapely.box(*window.bounds), None)]).assessment.by_area()
    counts = [(a & b).sum() for a in (found, ~found) for b in (truth, ~truth)]
    assert [table.hits, table.false_alarms, table.misses, table.rejections] == counts
