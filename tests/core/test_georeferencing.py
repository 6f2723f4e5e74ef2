import numpy as np
import pytest
import shapely
from osgeo import gdal
from shapely.affinity import affine_transform

from slickbrick.core.earth import WGS84, centred_on, reproject
from slickbrick.core.errors import SlickBrickError
from slickbrick.core.inputs import Area
from slickbrick.tests.core.rasters import NORTH, UTM, WEST, box, in_utm, iou, oiled, write

SLICK = np.s_[100:140, 100:300]
AREA_M2 = 40 * 200 * 40**2


@pytest.fixture
def scene(tmp_path):
    return write(tmp_path / "scene.tif", oiled(SLICK))


def set_geotransform(path, *terms):
    with gdal.Open(path, gdal.GA_Update) as dataset:
        dataset.SetGeoTransform(terms)


def with_control_points(path, to_lonlat):
    pixels = np.stack(np.meshgrid(np.linspace(0, 400, 11), np.linspace(0, 300, 9)), -1).reshape(
        -1, 2
    )
    with gdal.Open(write(path, oiled(SLICK), crs=None), gdal.GA_Update) as dataset:
        places = to_lonlat(pixels)
        dataset.SetGCPs(
            [gdal.GCP(*xy, 0, *at) for xy, at in zip(places, pixels, strict=True)], WGS84
        )
    return path


@pytest.mark.parametrize(
    "crs", ["EPSG:4326", "EPSG:3857", "EPSG:3413", "+proj=utm +zone=27 +datum=WGS84 +units=us-ft"]
)
def test_any_crs_gives_the_same_outline_and_true_measures(oil, scene, tmp_path, crs):
    gdal.Warp(str(tmp_path / "warped.tif"), scene, dstSRS=crs, width=900, height=700).Close()
    result = oil(tmp_path / "warped.tif")
    (found,) = result.detections
    assert iou(in_utm(result), box(*SLICK)) > 0.94
    assert found.values["area_m2"] == pytest.approx(in_utm(result).area / 0.9996**2, rel=1e-3)
    assert found.values["length_m"] == pytest.approx(8000, rel=0.02)
    assert found.values["bearing"] == pytest.approx(90, abs=1)


def test_a_south_up_grid_gives_the_same_outline(oil, tmp_path):
    path = write(tmp_path / "scene.tif", oiled(SLICK)[::-1])
    set_geotransform(path, WEST, 40, 0, NORTH - 300 * 40, 0, 40)
    assert in_utm(oil(path)).equals(box(*SLICK))


def test_a_rotated_grid_gives_a_rotated_outline(oil, scene):
    cos, sin = 40 * np.cos(np.radians(30)), 40 * np.sin(np.radians(30))
    set_geotransform(scene, WEST, cos, sin, NORTH, sin, -cos)
    result = oil(scene)
    truth = affine_transform(shapely.box(100, 100, 300, 140), [cos, sin, sin, -cos, WEST, NORTH])
    assert iou(in_utm(result), truth) > 0.999
    assert result.detections[0].values["bearing"] == pytest.approx(60, abs=0.3)


@pytest.mark.parametrize(("pixel", "cells"), [(10, 1 / 16), (25, 25**2 / 40**2), (200, 1)])
def test_a_fine_scene_is_averaged_and_a_coarse_one_is_not(oil, tmp_path, pixel, cells):
    result = oil(write(tmp_path / "scene.tif", oiled(SLICK), pixel))
    assert result.searched_px == pytest.approx(300 * 400 * cells, rel=0.01)
    assert iou(in_utm(result), box(*SLICK, pixel)) > 0.94


def test_a_curved_grid_of_control_points_is_followed(oil, tmp_path):
    def to_utm(pixels):
        x, y = pixels.T
        return np.column_stack([WEST + 40 * x, NORTH - 40 * y + 0.05 * (x - 200) ** 2])

    path = with_control_points(tmp_path / "s.tif", lambda p: reproject(to_utm(p), UTM, WGS84))
    result = oil(path, scores=tmp_path / "scores.tif")
    truth = shapely.transform(shapely.box(100, 100, 300, 140).segmentize(1), to_utm)
    assert result.crs_wkt == WGS84
    assert iou(in_utm(result), truth) > 0.98
    assert gdal.Open(str(tmp_path / "scores.tif")).GetGCPCount()


@pytest.mark.parametrize("centre", [(180, 40), (0, 89.99)])
def test_the_antimeridian_and_the_pole_keep_true_areas(oil, tmp_path, centre):
    def to_lonlat(pixels):
        return reproject((pixels - (200, 220)) * (40, -40), centred_on(*centre), WGS84)

    (found,) = oil(with_control_points(tmp_path / "s.tif", to_lonlat)).detections
    assert found.values["area_m2"] == pytest.approx(AREA_M2, rel=1e-3)
    assert found.geometry.is_valid
    assert max(part.bounds[2] - part.bounds[0] for part in found.geometry.geoms) < 180


def test_a_plain_png_gives_polygons_as_qgis_draws_it_and_no_metres(oil, tmp_path):
    path = write(tmp_path / "chip.png", (900 * oiled(SLICK) ** 0.5).astype(np.uint8), crs=None)
    result = oil(path)
    (found,) = result.detections
    assert result.crs_wkt is None
    assert found.geometry.equals(shapely.box(100, -140, 300, -100))
    unknown = ["area_m2", "length_m", "bearing", "coast_m", "lon", "damping_db", "acquired"]
    assert [found.values[name] for name in unknown] == [None] * len(unknown)
    assert oil(path, pixel_size_m=10).detections[0].values["area_m2"] == AREA_M2 / 16


def test_an_invalid_area_in_another_crs_limits_the_search(oil, scene):
    west, south, east, north = box(*np.s_[20:220, 0:200]).bounds
    bowtie = shapely.Polygon([(west, south), (east, north), (east, south), (west, north)])
    aoi = Area(shapely.transform(bowtie, lambda xy: reproject(xy, UTM, WGS84)), WGS84)
    result = oil(scene, aoi=aoi)
    assert iou(in_utm(result), shapely.make_valid(bowtie) & box(*SLICK)) > 0.95
    assert result.searched_px == pytest.approx(200**2 / 2, rel=0.02)


def test_the_whole_world_is_a_fair_area_of_interest(oil, scene):
    result = oil(scene, aoi=Area(shapely.box(-180, -90, 180, 90), WGS84))
    assert result.searched_px == 300 * 400


def test_an_area_outside_the_raster_is_refused(oil, scene):
    with pytest.raises(SlickBrickError, match=r"does not overlap scene\.tif"):
        oil(scene, aoi=Area(shapely.box(100, 0, 101, 1), WGS84))


def test_metres_labelled_as_degrees_are_refused(oil, tmp_path):
    with pytest.raises(SlickBrickError, match="do not fit its CRS"):
        oil(write(tmp_path / "scene.tif", oiled(SLICK), crs="EPSG:4326"))
