import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from slickbrick.core import shoreline
from slickbrick.core.errors import SlickBrickError

LAND = {
    "Sahara": (10.0, 25.0),
    "Lake Superior": (-87.5, 47.6),
    "Lake Victoria": (33.0, -1.0),
    "St Kilda": (-8.585, 57.815),
    "Ogurja Ada, in the Caspian": (53.06, 38.92),
    "Chukotka, west of the antimeridian": (179.99, 67.0),
    "Chukotka, east of the antimeridian": (-179.99, 67.0),
    "the South Pole": (0.0, -89.99),
    "the Ross Ice Shelf": (-179.0, -80.0),
    "the Antarctic Peninsula": (-65.0, -70.0),
}
WATER = {
    "the Atlantic": (-35.0, 30.0),
    "the Caspian Sea": (51.0, 42.0),
    "the Black Sea": (34.0, 43.0),
    "the Sea of Azov": (36.5, 46.0),
    "the Strait of Messina": (15.61, 38.2),
    "the Bay of Tokyo": (139.85, 35.5),
    "the Ross Sea": (179.0, -75.0),
    "the Weddell Sea": (-40.0, -72.0),
    "the North Pole": (0.0, 89.99),
}


def is_land(lon, lat):
    box = (lon - 0.005, lat - 0.005, lon + 0.005, lat + 0.005)
    return shapely.intersects_xy(shoreline.land_within(box).geometry, lon, lat)


@pytest.mark.parametrize("place", LAND)
def test_land_and_inland_water_are_land(place):
    assert is_land(*LAND[place])


@pytest.mark.parametrize("place", WATER)
def test_seas_are_water(place):
    assert not is_land(*WATER[place])


def test_an_island_over_four_cells_is_one_polygon_of_its_true_area():
    parts = shoreline.land_within((-25, 63, -13, 67)).geometry.geoms
    iceland = max(parts, key=lambda part: part.area)
    equal_area = shapely.transform(
        iceland, lambda points: np.c_[np.radians(points[:, 0]), np.sin(np.radians(points[:, 1]))]
    )
    assert equal_area.area * 6392**2 == pytest.approx(101_826, rel=0.01)


# Sweden's skerries, where four cells meet.
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(15.5, 16.5), st.floats(57.5, 58.5), st.floats(0.001, 1), st.floats(0.001, 1))
def test_a_box_holds_the_same_valid_land_as_a_larger_one(west, south, width, height):
    bounds = (west, south, west + width, south + height)
    land = shoreline.land_within(bounds).geometry
    expected = shoreline.land_within((15, 57, 18, 60)).geometry & shapely.box(*bounds)
    assert land.is_valid
    assert (land ^ expected).area < 1e-12


@pytest.mark.parametrize(
    "bounds", [(-77, -55, -69, -46), (170, -90, 180, -70), (-180, -90, -170, -70), (46, 36, 55, 48)]
)
def test_intricate_coasts_and_the_edges_of_the_world_are_valid(bounds):
    land = shoreline.land_within(bounds).geometry
    assert land.is_valid
    assert 0 < land.area < shapely.box(*bounds).area


@pytest.mark.parametrize("bounds", [(-40, 0, -39, 1), (10, 25, 10, 25), (10, 25, 11, 25)])
def test_open_ocean_and_a_box_without_area_hold_no_land(bounds):
    assert shoreline.land_within(bounds).geometry.is_empty


@pytest.mark.parametrize("kept_bytes", [None, 0, 100_000])
def test_a_missing_or_truncated_file_is_an_error_not_an_ocean(tmp_path, monkeypatch, kept_bytes):
    damaged = tmp_path / "damaged.npz"
    if kept_bytes is not None:
        damaged.write_bytes(shoreline.PATH.read_bytes()[:kept_bytes])
    monkeypatch.setattr(shoreline, "PATH", damaged)
    assert shoreline.available() == (kept_bytes is not None)
    with pytest.raises(SlickBrickError, match=r"damaged\.npz.*Reinstall"):
        shoreline.land_within((4, 51, 5, 52))
