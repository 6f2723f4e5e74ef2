import numpy as np
import pytest
import shapely
from osgeo import gdal
from shapely.affinity import rotate

from slickbrick.core.errors import SlickBrickError
from slickbrick.core.shapes import burn, merged, trace
from slickbrick.core.squaring import squared
from slickbrick.core.windows import Window
from slickbrick.tests.core.rasters import NORTH, WEST, box, column, ground, in_utm, iou, sea, write

NEW, GONE, KEPT = np.s_[50:90, 60:120], np.s_[200:260, 300:340], np.s_[300:340, 100:160]
TRUTH = box(*NEW, 0.5) | box(*GONE, 0.5)
BEFORE, AFTER = ground(GONE, KEPT), ground(NEW, KEPT)
STORAGE = {
    "11 bits": (lambda x: x.astype(np.uint16) * 8, {}),
    "reflectance": (lambda x: x / np.float32(700), {}),
    "rgba": (lambda x: np.concatenate([x, np.full_like(x[:1], 255)]), {}),
    "infrared": (lambda x: np.concatenate([x, 255 - x[:1]]).astype(np.uint16), {}),
    "bgr": (lambda x: x[::-1], {"colorInterpretation": ["blue", "green", "red"]}),
}


@pytest.fixture
def before(tmp_path):
    return write(tmp_path / "before.tif", BEFORE, 0.5)


@pytest.fixture
def after(tmp_path):
    return write(tmp_path / "after.tif", AFTER, 0.5)


def kinds(result):
    return {found.values["change"]: found.geometry.normalize() for found in result.detections}


def test_exchanging_the_dates_exchanges_new_and_demolished(change, before, after):
    forward, backward = kinds(change(before, after)), kinds(change(after, before))
    assert forward["new"].equals(box(*NEW, 0.5))
    assert forward["demolished"].equals(box(*GONE, 0.5))
    assert (backward["demolished"], backward["new"]) == (forward["new"], forward["demolished"])


def test_one_image_twice_gives_nothing_and_says_why(change, after, log):
    assert not change(after, after).detections
    assert "same image" in log


@pytest.mark.parametrize("storage", STORAGE)
def test_bit_depth_and_band_order_do_not_matter(change, after, tmp_path, storage):
    convert, options = STORAGE[storage]
    stored = write(tmp_path / "stored.tif", convert(BEFORE), 0.5, **options)
    assert in_utm(change(stored, after)).equals(TRUTH)


def test_a_palette_image_is_read_in_colour(change, after, tmp_path):
    colours, indices = np.unique(BEFORE.reshape(3, -1) // 4 * 4, axis=1, return_inverse=True)
    path = write(tmp_path / "palette.tif", indices.reshape(400, 500).astype(np.uint8), 0.5)
    table = gdal.ColorTable()
    for index, colour in enumerate(colours.T.tolist()):
        table.SetColorEntry(index, tuple(colour))
    with gdal.Open(path, gdal.GA_Update) as dataset:
        dataset.GetRasterBand(1).SetColorTable(table)
    assert in_utm(change(path, after)).equals(TRUTH)


@pytest.mark.parametrize("warped", [0, 1])
@pytest.mark.parametrize(
    "warp",
    [
        {"dstSRS": "EPSG:4326"},
        {"dstSRS": "EPSG:3413"},
        {"xRes": 0.1, "yRes": 0.1},
        {"xRes": 1, "yRes": 1},
    ],
)
def test_the_dates_may_differ_in_crs_and_resolution(change, before, after, tmp_path, warp, warped):
    pair = [before, after]
    gdal.Warp(str(tmp_path / "warped.tif"), pair[warped], **warp).Close()
    pair[warped] = tmp_path / "warped.tif"
    assert iou(in_utm(change(*pair, min_area_m2=40)), TRUTH) > 0.92


@pytest.mark.parametrize("fill", [0, 255])
def test_only_ground_on_both_dates_is_searched(change, after, tmp_path, fill):
    collared = BEFORE[:, :, 40:].copy()
    collared[:, 280:] = fill
    result = change(write(tmp_path / "part.tif", collared, 0.5, corner=(WEST + 20, NORTH)), after)
    assert in_utm(result).equals(TRUTH)
    assert iou(result.searched, box(*np.s_[0:280, 40:500], 0.5)) > 0.99


def test_misregistration_is_removed_and_logged(change, after, tmp_path, log):
    shifted = write(tmp_path / "shifted.tif", BEFORE, 0.5, corner=(WEST + 4, NORTH - 3))
    assert in_utm(change(shifted, after)).equals(TRUTH)
    assert "shift between the images of 5.0 m" in log
    assert len(change(shifted, after, align=False).detections) > 2


def test_a_small_shift_leaves_each_building_where_its_image_shows_it(change, after, tmp_path):
    shifted = write(tmp_path / "shifted.tif", BEFORE, 0.5, corner=(WEST + 3, NORTH))
    forward, backward = change(shifted, after), change(after, shifted)
    assert len(forward.detections) == 2
    assert in_utm(forward).equals(in_utm(backward))


def test_a_shift_that_varies_across_a_mosaic_is_followed(change, tmp_path):
    roofs = [np.s_[100:140, left : left + 40] for left in (100, 300, 1000, 1200)]
    image = ground(*roofs, shape=(300, 1400))
    mosaic = np.dstack([np.roll(image, 12, 1)[..., :700], np.roll(image, -10, 2)[..., 700:]])
    pair = write(tmp_path / "a.tif", mosaic, 0.5), write(tmp_path / "b.tif", image, 0.5)
    assert len(change(*pair, align=False).detections) == 8
    assert not change(*pair).detections


def test_a_pair_with_nothing_in_common_is_left_alone(change, after, tmp_path, log):
    change(write(tmp_path / "other.tif", ground()[:, ::-1], 0.5), after)
    assert "none was removed" in log


def test_touching_roofs_are_separated_and_an_l_shape_is_not(change, tmp_path):
    twins = np.s_[50:80, 50:80], np.s_[62:68, 80:83], np.s_[50:80, 83:113]
    wings = np.s_[200:220, 200:280], np.s_[200:280, 200:220]
    pair = [write(tmp_path / f"{len(r)}.tif", ground(*r), 0.5) for r in ((), twins + wings)]
    assert sorted(column(change(*pair), "area_m2")) == pytest.approx([227, 227, 700], abs=3)


@pytest.mark.parametrize("angle", [0, 17, 45, 80])
@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (40, 0), (40, 24), (0, 24)],
        [(0, 0), (44, 0), (44, 16), (18, 16), (18, 40), (0, 40)],
        [(0, 0), (60, 0), (40, 30), (0, 30)],
    ],
)
def test_squaring_restores_a_buildings_corners(corners, angle):
    truth, window = rotate(shapely.Polygon(corners), angle), Window(-40, -40, 90, 90)
    rounded = truth.buffer(-2).buffer(2)
    clean = squared(merged(trace(burn(rounded, window), window)[0]))
    assert shapely.get_num_coordinates(clean) == len(corners) + 1
    assert iou(clean, truth) > 0.95


@pytest.mark.parametrize("radius", [8, 15, 40])
def test_squaring_leaves_a_round_building_round(radius):
    tank, window = shapely.Point(0, 0).buffer(radius), Window(-50, -50, 50, 50)
    clean = squared(merged(trace(burn(tank, window), window)[0]))
    assert shapely.get_num_coordinates(clean) > 8
    assert iou(clean, tank) > 0.9


def test_the_attention_map_is_written(change, before, after, tmp_path):
    change(before, after, attention=tmp_path / "attention.tif", square=True)
    assert gdal.Open(str(tmp_path / "attention.tif")).ReadAsArray()[NEW].min() > 0.9


@pytest.mark.parametrize(
    ("values", "placing", "cause"),
    [
        (sea(), {"pixel": 0.5}, "has 1 distinct band"),
        (BEFORE[[0, 0, 0]], {"pixel": 0.5}, "has 1 distinct band"),
        (BEFORE[:2], {"pixel": 0.5}, "has 2 distinct band"),
        (BEFORE, {"pixel": 10}, "pixels of 10 m, which cannot show buildings"),
        (BEFORE, {"pixel": 0.5, "corner": (WEST + 900, NORTH)}, "do not overlap"),
        (0 * BEFORE, {"pixel": 0.5}, "do not overlap where both have data"),
        (BEFORE, {"crs": None}, "has no CRS"),
    ],
)
def test_a_wrong_image_is_refused_by_its_cause(change, after, tmp_path, values, placing, cause):
    wrong = write(tmp_path / "wrong.tif", values, **placing)
    for pair in ((wrong, after), (after, wrong)):
        with pytest.raises(SlickBrickError, match=cause):
            change(*pair)
