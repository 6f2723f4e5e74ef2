import numpy as np
import pytest
import shapely
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from osgeo import gdal
from scipy import ndimage

from slickbrick.core.blend import Blender
from slickbrick.core.card import Tiling
from slickbrick.core.shapes import burn, merged, trace
from slickbrick.core.windows import Window, plan_tiles
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import box, column, ground, in_utm, oiled, sea, write

tilings = st.builds(
    lambda size, overlap: Tiling(32 * size, 8 * min(overlap, 2 * size), 8),
    st.integers(2, 10),
    st.integers(1, 8),
)
regions = st.builds(
    lambda top, left, rows, cols: Window(top, left, top + rows, left + cols),
    *[st.integers(0, 99)] * 2,
    *[st.integers(1, 500)] * 2,
)
reusing_fixtures = settings(max_examples=8, suppress_health_check=list(HealthCheck))


@given(regions, tilings)
def test_cells_cover_a_region_once_and_blend_back_to_it(region, tiling):
    field = np.random.default_rng(0).random(region.shape, np.float32)
    blender, covered = Blender(region, tiling.overlap_px), np.zeros(region.shape, int)
    for tile in plan_tiles(region, tiling):
        assert max(tile.window.shape) <= tiling.size_px
        final = blender.finish(tile, field[tile.window.inside(region)].copy())
        np.testing.assert_allclose(final, field[tile.cell.inside(region)], atol=1e-6)
        covered[tile.cell.inside(region)] += 1
    assert (covered == 1).all()


@given(regions, st.integers(40, 200))
def test_scattered_patches_cover_a_window_once(region, size):
    covered = np.zeros(region.shape, int)
    for patch in region.scattered(size):
        covered[patch.inside(region)] += 1
    assert (covered == 1).all()


@settings(max_examples=40)
@given(st.integers(0, 999), st.floats(0.1, 0.9))
def test_traced_outlines_are_valid_and_burn_back_to_their_mask(seed, density):
    mask, window = np.random.default_rng(seed).random((17, 23)) < density, Window(5, 7, 22, 30)
    shapes, _ = trace(mask, window)
    assert shapely.is_valid(shapes).all()
    assert (burn(merged(shapes), window) == mask).all()


@reusing_fixtures
@given(tilings, st.integers(0, 99))
def test_tile_size_and_overlap_do_not_change_slicks(oil, tmp_path, tiling, seed):
    blobs = ndimage.gaussian_filter(np.random.default_rng(seed).standard_normal((300, 400)), 6)
    scene = write(tmp_path / "scene.tif", oiled(blobs > 1.5 * blobs.std()))
    whole, tiled = (
        oil(scene, model=standins.oil_model(tmp_path / f"{t}.onnx", 2, tiling=t), mask_land=False)
        for t in (Tiling(512, 0, 8), tiling)
    )
    assert len(whole.detections) == len(tiled.detections) > 3
    assert in_utm(whole).equals(in_utm(tiled))


@reusing_fixtures
@given(tilings, st.integers(0, 99))
def test_tile_size_and_overlap_do_not_change_buildings(change, tmp_path, tiling, seed):
    corners = np.random.default_rng(seed).integers(0, 380, (25, 2))
    before = write(tmp_path / "a.tif", ground(), 0.5)
    roofs = [np.s_[row : row + 30, col : col + 20] for row, col in corners.tolist()]
    after = write(tmp_path / "b.tif", ground(*roofs), 0.5)
    result = change(before, after, model=standins.change_model(tmp_path / "m.onnx", tiling=tiling))
    truth = shapely.union_all([box(*roof, 0.5) for roof in roofs]) & box(*np.s_[0:400, 0:500], 0.5)
    assert in_utm(result).equals(truth)


def test_an_object_over_a_corner_of_four_tiles_is_one_plain_rectangle(oil, tmp_path):
    slick = np.s_[140:230, 170:260]
    (found,) = oil(write(tmp_path / "scene.tif", oiled(slick))).detections
    assert found.geometry.equals(box(*slick))
    assert shapely.get_num_coordinates(found.geometry) == 5


def test_a_square_a_thin_line_and_a_ring_keep_their_pixels(oil, tmp_path):
    power = oiled(np.s_[10:20, 10:20], (np.arange(60, 120),) * 2, np.s_[200:240, 200:240])
    power[210:230, 210:230] = 0.02
    result = oil(write(tmp_path / "scene.tif", power))
    shapes = sorted((found.geometry for found in result.detections), key=lambda shape: shape.area)
    assert [shape.area / 40**2 for shape in shapes] == [60, 100, 1200]
    assert len(shapes[2].geoms[0].interiors) == 1
    assert shapely.is_valid(shapes).all()
    assert column(result, "parts") == [1, 1, 1]


@pytest.mark.parametrize("shape", [(70, 90), (301, 517)])
def test_objects_at_every_border_are_found(oil, tmp_path, shape):
    sides = np.s_[:6, 40:50], np.s_[-6:, 40:50], np.s_[30:40, :6], np.s_[30:40, -6:]
    result = oil(write(tmp_path / "scene.tif", oiled(*sides, shape=shape)))
    assert in_utm(result).area == 4 * 60 * 40**2
    assert column(result, "at_edge") == [True] * 4


def test_clean_sea_gives_nothing_and_the_area_searched(oil, tmp_path, log):
    result = oil(write(tmp_path / "scene.tif", sea()))
    assert str(result.summary) == "0 found in 192 km² searched, on CPU."
    assert result.searched.equals(box(*np.s_[0:300, 0:400]))
    assert log.fractions == sorted(log.fractions)
    assert log.fractions[-1] == 1


def test_the_score_raster_lies_under_the_polygons(oil, tmp_path):
    power = oiled(np.s_[100:120, 240:300])
    power[:50] = np.nan
    oil(write(tmp_path / "scene.tif", power), scores=tmp_path / "scores.tif")
    with (
        gdal.Open(str(tmp_path / "scores.tif")) as scores,
        gdal.Open(str(tmp_path / "scene.tif")) as scene,
    ):
        assert scores.GetGeoTransform() == scene.GetGeoTransform()
        values = scores.ReadAsArray()
    assert (np.isnan(values) == np.isnan(power)).all()
    assert ((values > 0.5) == (power < 0.01)).all()
