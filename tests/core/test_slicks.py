import numpy as np
import pytest
import shapely

from slickbrick.core import shoreline
from slickbrick.core.earth import WGS84, reproject
from slickbrick.core.enhance import denoise, equalise
from slickbrick.core.inputs import Area
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import UTM, box, column, in_utm, iou, oiled, write

LAND = np.s_[0:300, 0:100]
POND, OFFSHORE = np.s_[40:60, 10:40], np.s_[200:220, 150:250]


def land(_bounds):
    return Area(box(*LAND), UTM)


def test_fragments_of_one_slick_are_one_measured_feature(oil, tmp_path):
    fragments = [np.s_[top : top + 40, 200:210] for top in (50, 95, 140)]
    result = oil(write(tmp_path / "s.tif", oiled(*fragments)), land=land)
    (values,) = [found.values for found in result.detections]
    lon, lat = reproject(shapely.get_coordinates(in_utm(result).centroid), UTM, WGS84)[0]
    assert values == {
        "id": 1,
        "score": pytest.approx(1),
        "area_m2": pytest.approx(1200 * 40**2, rel=1e-3),
        "length_m": pytest.approx(130 * 40, rel=1e-3),
        "width_m": 400,
        "bearing": pytest.approx(0.1, abs=0.1),
        "damping_db": pytest.approx(8, abs=0.1),
        "coast_m": pytest.approx(4000, rel=1e-3),
        "parts": 3,
        "at_edge": False,
        "lon": pytest.approx(lon, abs=1e-4),
        "lat": pytest.approx(lat, abs=1e-4),
        "scene": "s.tif",
        "acquired": None,
        "model": "standin",
        "review": "pending",
        "note": None,
    }


def test_the_minimum_area_is_in_square_metres(oil, tmp_path):
    scene = write(tmp_path / "s.tif", oiled(POND, OFFSHORE))
    assert [len(oil(scene, min_area_m2=m2).detections) for m2 in (9e5, 1e6, 4e6)] == [2, 1, 0]


def test_land_and_its_buffer_are_left_out(oil, tmp_path):
    scene = write(tmp_path / "s.tif", oiled(POND, OFFSHORE))
    assert in_utm(oil(scene, land=land)).equals(box(*OFFSHORE))
    assert (
        iou(in_utm(oil(scene, land=land, land_buffer_m=4000)), box(*np.s_[200:220, 200:250])) > 0.97
    )
    assert len(oil(scene, land=land, mask_land=False).detections) == 2


def test_a_harbour_that_the_shoreline_lacks_is_searched_and_a_pond_is_not(
    oil, tmp_path, monkeypatch
):
    monkeypatch.setattr(shoreline, "land_within", land)
    harbour, lagoon = np.s_[150:170, 82:104], np.s_[40:60, 80:92]
    power = oiled()
    power[LAND] *= 8
    power[harbour] = power[lagoon] = power[POND] = 0.003
    result = oil(write(tmp_path / "s.tif", power))
    assert column(result, "coast_m") == [0]
    assert iou(in_utm(result), box(*harbour)) > 0.7


def test_the_built_in_shoreline_masks_land_and_gives_distances(oil, tmp_path, log):
    values = oiled(OFFSHORE)
    inland = write(tmp_path / "paris.tif", values, crs="EPSG:32631", corner=(450e3, 5410e3))
    assert oil(inland).searched_px == 0
    assert "no sea to search" in log
    # Iceland's south coast is at 63.4° N, some 380 km away.
    assert 360e3 < column(oil(write(tmp_path / "s.tif", values)), "coast_m")[0] < 400e3


def test_non_local_means_quiets_speckle_and_keeps_an_edge():
    clean = np.where(np.arange(80) < 40, -6, 0) * np.ones((80, 1), np.float32)
    quiet = denoise(clean + np.random.default_rng(0).normal(0, 1, clean.shape).astype(np.float32))
    assert (quiet - clean).std() < 0.35
    assert (quiet[:, 40] - quiet[:, 39]).mean() > 5


def test_equalising_deepens_a_faint_slick_by_no_more_than_its_limit():
    faint = np.random.default_rng(0).normal(0, 0.3, (100, 150)).astype(np.float32)
    faint[40:60] -= 1
    assert -4.1 < equalise(faint)[40:60].mean() < -2


def test_a_cards_enhancements_are_applied(oil, tmp_path):
    power = oiled()
    power[OFFSHORE] *= 10**-0.17
    scene = write(tmp_path / "s.tif", power)
    enhanced = standins.oil_model(tmp_path / "m.onnx", enhancements=("clahe", "nlm"))
    assert in_utm(oil(scene)).area < 0.1 * box(*OFFSHORE).area
    assert column(oil(scene, model=enhanced), "damping_db") == [pytest.approx(1.7, abs=0.2)]
