"""Awkward inputs and their right results, as data. The stand-in models make those exact."""

import os
from dataclasses import dataclass, field

import numpy as np
import shapely
from osgeo import gdal

from slickbrick.core.earth import WGS84, centred_on, reproject
from slickbrick.tests.core.rasters import NORTH, UTM, WEST, box, ground, oiled, write

SLICK, ROOF = np.s_[100:140, 100:300], np.s_[100:140, 100:160]
CASES = {}


@dataclass
class Case:
    images: list[str]
    shapes: list = field(default_factory=list)
    """One for each feature, in `crs`."""
    crs: str | None = UTM
    iou: float = 0.99
    values: dict = field(default_factory=dict)
    """What every feature holds."""
    refusal: str = ""


def case(*variants):
    def register(make):
        for variant in variants or [None]:
            name = make.__name__ + (f"-{variant}" if variants else "")
            CASES[name] = (lambda v=variant: make(v)) if variants else make
        return make

    return register


def slick(path, **more):
    area = {"area_m2": box(*SLICK).area}
    return Case([path], [box(*SLICK)], **{"values": area} | more)


def building(before, after, change="new", **more):
    return Case([before, after], [box(*ROOF, 0.5)], values={"change": change}, **more)


def warped(source, **options):
    gdal.Warp(f"warped-{source}", source, **options).Close()
    return f"warped-{source}"


@case("uint16", "reflectance", "rgba", "infrared", "bgr", "palette")
def bit_depth(form):
    def stored(name, image):
        if form == "palette":
            with gdal.Open(write(f"rgb-{name}", image, 0.5)) as rgb:
                indexed = gdal.Translate(name, rgb, bandList=[1])
                gdal.ComputeMedianCutPCT(
                    *map(rgb.GetRasterBand, (1, 2, 3)), 64, table := gdal.ColorTable()
                )
                indexed.GetRasterBand(1).SetColorTable(table)
                bands = map(rgb.GetRasterBand, (1, 2, 3))
                gdal.DitherRGB2PCT(*bands, indexed.GetRasterBand(1), table)
                indexed.Close()
            return name
        values, colours = {
            "uint16": (image.astype(np.uint16) * 8, None),
            "reflectance": (image.astype(np.float32) / 700, None),
            "rgba": (np.concatenate([image, np.full_like(image[:1], 255)]), "red green blue alpha"),
            "infrared": (np.concatenate([image, image[:1]]), "red green blue undefined"),
            "bgr": (image[::-1], "blue green red"),
        }[form]
        tags = {"options": ["-colorinterp", colours.replace(" ", ",")]} if colours else {}
        return write(name, values, 0.5, **tags)

    return building(stored("a.tif", ground()), stored("b.tif", ground(ROOF)))


@case("amplitude", "power", "db", "gain", "tags", "three equal bands")
def scaling(form):
    power = oiled(SLICK, looks=50)
    if form == "tags":
        counts = (1000 * np.log10(power) + 5000).astype(np.int16)
        return slick(write("s.tif", counts, options=["-a_scale", "0.01", "-a_offset", "-50"]))
    values = {
        "amplitude": np.sqrt(power),
        "power": power,
        "db": 10 * np.log10(power),
        "gain": (900 * np.sqrt(power)).astype(np.uint16),
        "three equal bands": np.stack([(900 * np.sqrt(power)).astype(np.uint8)] * 3),
    }
    return slick(write("s.tif", values[form]))


@case("EPSG:4326", "EPSG:3857", "+proj=utm +zone=27 +datum=WGS84 +units=us-ft")
def crs(name):
    return slick(warped(write("s.tif", oiled(SLICK)), dstSRS=name, dstNodata=0), iou=0.93)


@case("south-up", "rotated")
def grid(form):
    south_up = form == "south-up"
    path = write("s.tif", oiled(SLICK)[:: -1 if south_up else 1])
    turned = (WEST, 32, 24, NORTH, 24, -32)
    with gdal.Open(path, gdal.GA_Update) as dataset:
        dataset.SetGeoTransform((WEST, 40, 0, NORTH - 12_000, 0, 40) if south_up else turned)
    if south_up:
        return slick(path)
    placed = shapely.affinity.affine_transform(
        shapely.box(100, 100, 300, 140), (32, 24, 24, -32, WEST, NORTH)
    )
    return Case([path], [placed], values={"area_m2": placed.area})


@case()
def control_points():
    def bent(points):
        return points * (40, -40) + (WEST, NORTH) + [0, 0.02] * (points[:, :1] - 200) ** 2

    pixels = np.stack(np.meshgrid(np.linspace(0, 400, 9), np.linspace(0, 300, 5)), -1).reshape(
        -1, 2
    )
    lonlat = reproject(bent(pixels), UTM, WGS84)
    points = [gdal.GCP(*xy, 0, *at) for xy, at in zip(lonlat, pixels, strict=True)]
    path = write("s.tif", oiled(SLICK), crs=None, GCPs=points, outputSRS=WGS84)
    return Case(
        [path], [shapely.transform(shapely.box(100, 100, 300, 140).segmentize(5), bent)], iou=0.97
    )


@case((180, 5), (0, 90))
def end_of_the_world(place):
    plane, corner = centred_on(*place), (-8000, 4800)
    path = write("s.tif", oiled(SLICK), crs=plane, corner=corner)
    shape = shapely.box(-4000, -800, 4000, 800)
    return Case([path], [shape], plane, values={"area_m2": shape.area})


@case()
def no_georeferencing():
    path = write("s.png", (900 * np.sqrt(oiled(SLICK))).astype(np.uint8), crs=None)
    return Case([path], [shapely.box(100, -140, 300, -100)], None, values={"area_m2": None})


@case("nan", "lowest", "zero border", "wedge", "alpha")
def nodata(form):
    power = oiled(SLICK)
    gap = (
        np.add(*np.indices(power.shape)) < 150
        if form == "wedge"
        else np.indices(power.shape)[1] < 60
    )
    if form == "alpha":
        bands = np.stack([np.where(gap, 9, 900 * np.sqrt(power)), 255 * ~gap]).astype(np.uint8)
        return slick(write("s.tif", bands, creationOptions=["ALPHA=YES"]))
    power[gap] = {"nan": np.nan, "lowest": -3.4e38}.get(form, 0)
    return slick(write("s.tif", power))


@case((70, 90), (333, 517))
def edges(shape):
    rows, cols = shape
    corners = [np.s_[r : r + 12, c : c + 12] for r in (0, rows - 12) for c in (0, cols - 12)]
    return Case([write("s.tif", oiled(*corners, shape=shape))], [box(*part) for part in corners])


@case()
def outlines():
    square, line, ring, hole = (
        np.s_[20:30, 20:30],
        np.s_[60:61, 20:120],
        np.s_[100:160, 50:110],
        np.s_[120:140, 70:90],
    )
    power = oiled(square, line, ring)
    power[hole] *= 10**0.8
    return Case(
        [write("s.tif", power)], [box(*square), box(*line), box(*ring) - box(*hole)], iou=0.9999
    )


@case(0, 128)
def seams(cropped_px):
    across = np.s_[150:350, 150:350]
    power = oiled(across, shape=(700, 700))[cropped_px:, cropped_px:]
    corner = WEST + 40 * cropped_px, NORTH - 40 * cropped_px
    return Case([write("s.tif", power, corner=corner)], [box(*across)])


@case()
def sparse_mosaic():
    fine = oiled(SLICK).repeat(4, 0).repeat(4, 1)
    bounds = (WEST - 250_000, NORTH - 500_000, WEST + 250_000, NORTH)
    gdal.BuildVRT("s.vrt", [write("s.tif", fine, 10)], outputBounds=bounds).Close()
    return slick("s.vrt")


@case(0.1, 0.25, 10)
def resolution(pixel_m):
    dates = ground(shape=(200, 200)), ground(ROOF, shape=(200, 200))
    pair = [
        warped(write(f"{n}.tif", image, 0.5), xRes=pixel_m, yRes=pixel_m)
        for n, image in enumerate(dates)
    ]
    return Case(pair, refusal="cannot show buildings") if pixel_m > 1 else building(*pair)


@case("exchanged", "one raster twice")
def order_of_dates(form):
    built = write("b.tif", ground(ROOF), 0.5)
    if form == "exchanged":
        return building(built, write("a.tif", ground(), 0.5), "demolished")
    return Case([built, built])


@case()
def nothing_found():
    return Case([write("s.tif", oiled())])


@case()
def netcdf_subdataset():
    write("s.nc", np.stack([oiled(), oiled(SLICK)]), format="netCDF")
    return slick(f'NETCDF:"{os.path.abspath("s.nc")}":Band2')  # noqa: PTH100


@case("complex", "optical as SAR", "SAR as optical", "truncated")
def wrong_input(form):
    if form == "complex":
        return Case([write("s.tif", oiled().astype(np.complex64))], refusal="complex (SLC)")
    if form == "optical as SAR":
        return Case([write("s.tif", ground(ROOF), 0.5)], refusal="like an optical image")
    if form == "SAR as optical":
        return Case([write(f"{n}.tif", oiled(), 0.5) for n in "ab"], refusal="not a colour image")
    path = write("s.tif", oiled(SLICK))
    os.truncate(path, 400_000)
    return Case([path], refusal="truncated or damaged")
