import re
import shutil
import zipfile
from datetime import UTC, datetime

import numpy as np
import pytest
from osgeo import gdal

from slickbrick.core.errors import SlickBrickError
from slickbrick.core.scaling import infer_scaling
from slickbrick.tests.core.rasters import box, column, ground, in_utm, iou, oiled, sea, write

SLICK = np.s_[100:140, 100:300]
FORMS = {"amplitude": np.sqrt, "power": lambda p: p, "db": lambda p: 10 * np.log10(p)}
TIME = datetime(2024, 5, 31, 17, 30, tzinfo=UTC)


def edited(path, **bands):
    with gdal.Open(path, gdal.GA_Update) as dataset:
        for method, values in bands.items():
            for number, value in enumerate(values, 1):
                getattr(dataset.GetRasterBand(number), method)(value)
    return path


@pytest.mark.parametrize("looks", [1, 4.4, 20, 70])
@pytest.mark.parametrize("gain", [1, 10, 100, 4e5])
@pytest.mark.parametrize("scaling", FORMS)
def test_scaling_is_recognised_whatever_the_gain_and_speckle(scaling, gain, looks):
    power = oiled(SLICK, looks=looks) * np.logspace(0.3, -0.3, 400, dtype=np.float32)
    assert infer_scaling([FORMS[scaling](gain * power)]) == scaling


@pytest.mark.parametrize(
    ("scaling", "word"), [("amplitude", "amplitude"), ("power", "power"), ("db", "decibels")]
)
def test_each_scaling_gives_the_same_slick_and_is_logged(oil, tmp_path, log, scaling, word):
    power = oiled(np.s_[400:560, 400:800], shape=(900, 1000), looks=4.4)
    result = oil(write(tmp_path / "s.tif", FORMS[scaling](power), 10))
    assert f"as {word}" in log
    assert iou(in_utm(result), box(*np.s_[100:140, 100:200])) > 0.98
    assert column(result, "damping_db")[0] == pytest.approx(8, abs=0.2)


def test_scaling_can_be_overridden(oil, tmp_path):
    result = oil(write(tmp_path / "s.tif", oiled(SLICK)), scaling="amplitude")
    assert column(result, "damping_db") == [pytest.approx(16, abs=0.2)]


def test_an_asf_products_name_gives_its_scaling(oil, tmp_path, log):
    oil(write(tmp_path / "S1A_IW_20240531T173000_DVP_RTC30_G_gauned_8A3F_VV.tif", sea()))
    assert "as amplitude" in log


def test_scale_and_offset_tags_are_applied(oil, tmp_path):
    stored = ((FORMS["db"](oiled(SLICK)) + 50) * 100).astype(np.uint16)
    result = oil(edited(write(tmp_path / "s.tif", stored), SetScale=[0.01], SetOffset=[-50]))
    assert column(result, "damping_db") == [pytest.approx(8, abs=0.1)]


@pytest.mark.parametrize("pixel", [40, 15])
@pytest.mark.parametrize(
    ("fill", "tag"), [(np.nan, None), (-3.4e38, None), (0, None), (0, 0), (-99, -99), (-9999, None)]
)
def test_nothing_is_found_in_or_along_nodata(oil, tmp_path, fill, tag, pixel):
    power = oiled(SLICK, shape=(600, 700))
    rows, cols = np.indices(power.shape)
    power[(rows + cols > 900) | (cols < 23)] = fill
    result = oil(write(tmp_path / "s.tif", power, pixel, nodata=tag))
    assert len(result.detections) == 1
    assert result.searched_m2 == pytest.approx((power > 0).sum() * pixel**2, rel=0.05)


@pytest.mark.parametrize("eight_bits", [False, True])
def test_a_border_that_cuts_the_rows_at_a_slant_leaves_no_sliver(oil, tmp_path, eight_bits):
    amplitude = (900 * sea((700, 900)) ** 0.5).astype(np.uint8 if eight_bits else np.uint16)
    rows, cols = np.indices(amplitude.shape)
    amplitude[(rows < 150 - cols / 12) | (rows > 470 + cols / 12)] = 0
    assert not oil(write(tmp_path / "s.tif", amplitude)).detections


@pytest.mark.parametrize("alpha", [False, True])
def test_a_quicklooks_black_or_transparent_border_is_nodata(oil, tmp_path, alpha):
    grey = (900 * oiled(SLICK) ** 0.5).astype(np.uint8)
    wedge = np.tri(*grey.shape, -200, bool)
    grey[wedge] = 20 * alpha
    bands = np.stack([grey] * 3 + [~wedge * np.uint8(255)] * alpha)
    assert len(oil(write(tmp_path / "s.png", bands, crs=None)).detections) == 1


def test_scattered_zeros_in_a_slick_do_not_riddle_it(oil, tmp_path):
    power = oiled(SLICK)
    power[SLICK][::3, ::2] = 0
    assert in_utm(oil(write(tmp_path / "s.tif", power))).equals(box(*SLICK))


def test_fall_off_swath_steps_and_border_noise_are_not_slicks(oil, tmp_path):
    power = oiled(SLICK, np.s_[:, -12:], shape=(300, 3000))
    power *= np.logspace(0.5, -0.5, 3000, dtype=np.float32)
    power[:, 1500:] *= 0.75
    assert in_utm(oil(write(tmp_path / "s.tif", power))).equals(box(*SLICK))


def test_a_slick_that_runs_along_two_edges_is_not_border_noise(oil, tmp_path):
    result = oil(write(tmp_path / "s.tif", oiled(np.s_[:40, :], np.s_[:, :40])))
    assert in_utm(result).area == (400 + 260) * 40 * 40**2


@pytest.mark.parametrize("names", [[], ["VH", "VV", "angle"], ["Sigma0_HV", "Sigma0_HH"]])
def test_the_co_polarised_band_is_the_default(oil, tmp_path, log, names):
    angle = np.tile(np.linspace(30, 45, 400, dtype=np.float32), (300, 1))
    path = write(tmp_path / "s.tif", np.stack([sea() / 10, oiled(SLICK), angle]))
    assert len(oil(edited(path, SetDescription=names)).detections) == 1
    assert "band 2" in log
    assert not oil(path, band=1).detections


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [
        ("S1A_IW_GRDH_1SDV_20240531T173000_20240531T173025.tif", None, TIME),
        ("s1a-iw-grd-vv-20240531t173000-001.tif", None, TIME),
        ("scene.tif", "2024-05-31T19:30+02:00", TIME),
        ("scene_20249999T999999.tif", None, None),
    ],
)
def test_the_time_comes_from_the_user_or_the_name(oil, tmp_path, name, stated, expected):
    tags = ["TIFFTAG_DATETIME=2020:01:01 00:00:00"]
    path = write(tmp_path / name, oiled(SLICK), metadataOptions=tags)
    assert column(oil(path, acquired=stated), "acquired") == [expected]


@pytest.mark.parametrize(
    ("values", "settings", "cause"),
    [
        (ground(SLICK), {}, "3 bands that differ, like an optical image"),
        (sea().astype(np.complex64), {}, "complex"),
        (sea(), {"band": 2}, "has no band 2"),
        (sea(), {"acquired": "yesterday"}, "not a date and time"),
        (sea(), {"threshold": 50}, "THRESHOLD must be between"),
    ],
)
def test_wrong_input_is_refused_by_its_cause(oil, tmp_path, values, settings, cause):
    with pytest.raises(SlickBrickError, match=cause):
        oil(write(tmp_path / "s.tif", values), **settings)


@pytest.mark.parametrize(
    ("name", "options"), [("s.tif", []), ("s.tif", ["COMPRESS=LZW"]), ("s.jpg", []), ("s.png", [])]
)
def test_a_truncated_file_never_passes_for_clean_sea(oil, tmp_path, name, options):
    write(tmp_path / name, (900 * sea() ** 0.5).astype(np.uint8), creationOptions=options)
    content = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(SlickBrickError, match="cannot be"):
        oil(tmp_path / name)


@pytest.fixture(scope="module")
def product(data, tmp_path_factory):
    """The real metadata of a SAFE product, given small measurement rasters."""
    folder = tmp_path_factory.mktemp("safe")
    with zipfile.ZipFile(next((data / "scenes/s1-safe-metadata").glob("*.zip"))) as archive:
        archive.extractall(folder)
    safe = next(folder.glob("*.SAFE"))
    (safe / "measurement").mkdir(exist_ok=True)
    for annotation in safe.glob("annotation/*.xml"):
        text = annotation.read_text()
        for tag, size in (("numberOfSamples", 1600), ("numberOfLines", 1200)):
            text = re.sub(rf"<{tag}>\d+<", f"<{tag}>{size}<", text)
        annotation.write_text(text)
        slicks = [np.s_[400:560, 400:800]] * ("-vv-" in annotation.name)
        numbers = (700 * oiled(*slicks, shape=(1200, 1600), looks=4.4) ** 0.5).astype(np.uint16)
        write(safe / "measurement" / f"{annotation.stem}.tiff", numbers, crs=None)
    return safe


def test_a_safe_folder_zip_and_manifest_give_the_same_slick(oil, product):
    zipped = shutil.make_archive(product.with_suffix(""), "zip", product.parent, product.name)
    sources = (product, zipped, product / "manifest.safe")
    results = [oil(source, mask_land=False) for source in sources]
    shapes = [result.detections[0].geometry for result in results]
    assert shapes[0] == shapes[1] == shapes[2]
    for result in results:
        assert column(result, "area_m2") == [pytest.approx(160 * 400 * 100, rel=0.08)]
        assert f"{column(result, 'acquired')[0]:%Y%m%dT%H%M%S}" in product.name
        assert column(result, "scene")[0].startswith(product.stem)


def test_a_safe_without_measurements_is_refused(oil, data):
    with pytest.raises(SlickBrickError, match="no measurement rasters"):
        oil(next((data / "scenes/s1-safe-metadata").glob("*.zip")))
