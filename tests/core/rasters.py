"""Generated inputs, and ways to compare what is found in them."""

import numpy as np
import shapely
from osgeo import gdal, gdal_array
from scipy import ndimage

from slickbrick.core.earth import reference, reproject
from slickbrick.core.feedback import Feedback

# The open North Atlantic, at 60° N on the zone's central meridian.
UTM, WEST, NORTH = "EPSG:32627", 500_000, 6_660_000
ROOF = np.array([230, 90, 40])[:, None, None]


class Log(Feedback):
    def __init__(self):
        self.lines, self.fractions = [], []

    def progress(self, fraction):
        self.fractions.append(fraction)

    def inform(self, message):
        self.lines.append(str(message))

    warn = inform

    def __contains__(self, words):
        return any(words in line for line in self.lines)


def write(path, values, pixel=40, *, crs=UTM, corner=(WEST, NORTH), nodata=None, **options):
    dataset = gdal_array.OpenArray(np.ascontiguousarray(values))
    if crs:
        dataset.SetGeoTransform((corner[0], pixel, 0, corner[1], 0, -pixel))
        dataset.SetSpatialRef(reference(crs))
    gdal.Translate(str(path), dataset, noData=nodata, **options).Close()
    return str(path)


def sea(shape=(300, 400), looks=400):
    """Power, at -17 dB."""
    return np.random.default_rng(0).gamma(looks, 0.02 / looks, shape).astype(np.float32)


def oiled(*slicks, shape=(300, 400), looks=400):
    """Each slick is an index into the array, and 8 dB dark."""
    power = sea(shape, looks)
    for slick in slicks:
        power[slick] *= 10**-0.8
    return power


def ground(*roofs, shape=(400, 500)):
    """Textured grey ground with some white yards, and red roofs."""
    noise = ndimage.gaussian_filter(np.random.default_rng(1).standard_normal(shape), 2)
    grey = np.clip(120 + 45 * noise / noise.std(), 20, 230)
    image = np.stack([grey, grey * 0.9, grey])
    for roof in roofs:
        image[(slice(None), *roof)] = ROOF
    return image.astype(np.uint8)


def box(rows, cols, pixel=40):
    """The UTM outline of an array's slices."""
    return shapely.box(
        WEST + pixel * cols.start,
        NORTH - pixel * rows.stop,
        WEST + pixel * cols.stop,
        NORTH - pixel * rows.start,
    )


def in_utm(result):
    found = shapely.union_all([detection.geometry for detection in result.detections])
    return shapely.transform(found, lambda points: reproject(points, result.crs_wkt, UTM))


def iou(first, second):
    return (first & second).area / (first | second).area


def column(result, field):
    return [detection.values[field] for detection in result.detections]
