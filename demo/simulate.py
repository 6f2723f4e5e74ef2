"""Write the simulated sample scenes, each labelled as such, and say what is in them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal, gdal_array
from shapely import affinity

from ..core.gdal_scope import gdal_scope
from . import aerial, radar
from .suburb import plan_suburb
from .texture import Field

SEED = 7
SCENE = "SIMULATED_S1_IW_GRD_VV_20240531T171512.tif"
BEFORE = "simulated_suburb_2019.tif"
AFTER = "simulated_suburb_2024.tif"

SUBURB_EPSG = 32614
SUBURB_GEOTRANSFORM = (640_000.0, aerial.PIXEL_M, 0.0, 3_370_000.0, 0.0, -aerial.PIXEL_M)
DAYS = (
    aerial.Day(150, 52, grass=(94, 98, 70), tint=(1.04, 1.01, 0.95), offset_m=(1.0, -0.5)),
    aerial.Day(172, 46, grass=(80, 94, 66), tint=(1.0, 1.01, 1.02), offset_m=(0.0, 0.0)),
)

Geotransform = tuple[float, float, float, float, float, float]
Change = tuple[str, shapely.Polygon]


@dataclass(frozen=True)
class Samples:
    scene: Path
    before: Path
    after: Path
    slicks: list[shapely.Geometry]
    """In the scene's CRS; the vessel's trail first."""
    changes: list[Change]
    """`new`, `demolished` or `modified`, and the whole building, in the pair's CRS."""


def write_samples(folder: Path) -> Samples:
    scene, slicks = write_scene(folder)
    before, after, changes = write_pair(folder)
    return Samples(scene, before, after, slicks, changes)


@gdal_scope()
def write_scene(folder: Path) -> tuple[Path, list[shapely.Geometry]]:
    amplitude, masks = radar.simulate_scene(np.random.default_rng(SEED))
    _write(folder / SCENE, amplitude, radar.GEOTRANSFORM, radar.EPSG)
    return folder / SCENE, [_outline(mask, radar.GEOTRANSFORM) for mask in masks]


@gdal_scope()
def write_pair(folder: Path) -> tuple[Path, Path, list[Change]]:
    rng = np.random.default_rng(SEED)
    *plans, changes = plan_suburb(rng)
    for name, plan, day in zip((BEFORE, AFTER), plans, DAYS, strict=True):
        image = aerial.photograph(plan, day, SEED, rng)
        _write(folder / name, image, SUBURB_GEOTRANSFORM, SUBURB_EPSG)
    to_map = (1, 0, 0, -1, SUBURB_GEOTRANSFORM[0], SUBURB_GEOTRANSFORM[3])
    placed = [(kind, affinity.affine_transform(shape, to_map)) for kind, shape in changes]
    return folder / BEFORE, folder / AFTER, placed


def _write(path: Path, pixels: Field, geotransform: Geotransform, epsg: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    image = gdal_array.OpenArray(np.ascontiguousarray(pixels))
    image.SetGeoTransform(geotransform)
    image.SetProjection(f"EPSG:{epsg}")
    image.SetMetadataItem("TIFFTAG_IMAGEDESCRIPTION", "Simulated by SlickBrick. Not real imagery.")
    gdal.GetDriverByName("GTiff").CreateCopy(str(path), image, options=["TILED=YES"]).Close()


def _outline(mask: Field, geotransform: Geotransform) -> shapely.Geometry:
    west, size, _, north, _, _ = geotransform
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    top = north - rows[::2] * size
    runs = shapely.box(west + edges[::2] * size, top - size, west + edges[1::2] * size, top)
    return shapely.union_all(runs)
