"""What a SAR raster holds: which band to search, what its values mean, and when it was taken."""

import re
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import PurePath

import numpy as np
from osgeo import gdal

from .arrays import Floats, is_grey
from .contrast import SOLID_REACH_PX, quicklook_power
from .errors import Message, SlickBrickError
from .raster import Raster
from .resample import Placement
from .scaling import infer_scaling, to_power
from .scope import Scope
from .settings import OilSettings
from .windows import Window

_POLARISATION = re.compile(r"(?<![a-z])(vv|hh|vh|hv)(?![a-z])", re.IGNORECASE)
_SENTINEL_MEASUREMENT = re.compile(r"s1[a-d]-\w\w-grd-[vh]{2}-.*\.tiff", re.IGNORECASE)
_ASF_PRODUCT = re.compile(r"_RTC\d\d_G_[gs]([pad])[a-z]{4}_[0-9A-F]{4}_[VH]{2}\.tif$")
_STAMP = re.compile(r"(?<!\d)(?:19|20)\d{6}T\d{6}(?!\d)", re.IGNORECASE)
_TIME_TAGS = ("ACQUISITION_START_TIME", "ACQUISITION_TIME", "ACQUISITIONDATETIME")
_SAMPLE_PX = 128
_SAMPLES = 24
_RIM_PX = 32
# No backscatter is this low on any scale, so it is a nodata value that lost its tag.
_FILL = -99
# JPEG leaves a grey image this much colour, as a share of its brightness.
_GREY_TOLERANCE = 0.03


@dataclass(frozen=True)
class Scene:
    raster: Raster
    band: int
    scaling: str
    quicklook: bool
    """Eight bits, stretched in a way that is not known."""
    black_border: bool

    def power(self, window: Window) -> Floats:
        if self.quicklook:
            return self._quicklook_power(window)[None]
        power = to_power(_read(self.raster, window, [self.band])[:1], self.scaling)
        self._blank_thin_border(power[0], power[0], window)
        return power

    def _quicklook_power(self, window: Window) -> Floats:
        around = window.grown(SOLID_REACH_PX) & self.raster.extent
        grey = _read(self.raster, around, [self.band])[0]
        power = quicklook_power(grey, black_border=self.black_border)
        if self.black_border:
            self._blank_thin_border(power, grey, around)
        return power[window.inside(around)]

    def _blank_thin_border(self, power: Floats, stored: Floats, window: Window) -> None:
        """Where a border of zeros tapers, averaging would turn it into a dark streak."""
        top, left, bottom, right = astuple(self.raster.extent)
        for side in (
            Window(top, left, _RIM_PX, right),
            Window(bottom - _RIM_PX, left, bottom, right),
            Window(top, left, bottom, _RIM_PX),
            Window(top, right - _RIM_PX, bottom, right),
        ):
            if shared := side & window:
                rim = shared.inside(window)
                power[rim][stored[rim] == 0] = np.nan


def open_scene(raster: Raster, scope: Scope, settings: OilSettings) -> Scene:
    region = Placement.fit(scope.surroundings, scope.grid.to_raster).cover & raster.extent
    band = _choose_band(raster, region, settings.band)
    info = raster.band(band)
    eight_bit = info.DataType == gdal.GDT_Byte and (info.GetScale() or 1) == 1
    quicklook = eight_bit and settings.scaling in ("auto", "amplitude")
    scaling = "amplitude" if quicklook else settings.scaling
    if scaling == "auto":
        scaling = _declared_scaling(raster, band) or _sampled_scaling(raster, region, band)
    meaning = {
        "amplitude": Message("amplitude"),
        "power": Message("power"),
        "db": Message("decibels"),
    }
    raster.feedback.inform(
        Message(
            "Reading band {band} of {raster} as {scaling}.",
            band=band,
            raster=raster.name,
            scaling=meaning[scaling],
        )
    )
    if _polarisation(raster, band) in ("vh", "hv"):
        raster.feedback.warn(
            Message(
                "This band of {raster} is cross-polarised, where slicks hardly show. Use VV or HH.",
                raster=raster.name,
            )
        )
    # Solid black is a border if a corner has it; otherwise it is a slick that saturates.
    return Scene(
        raster, band, scaling, quicklook, quicklook and raster.has_solid_corner(band, 0, 1)
    )


def acquisition_time(raster: Raster, stated: str | None) -> datetime | None:
    """In UTC. The TIFF date tag is when a file was written, so it is not consulted."""
    if stated:
        time = _parse_time(stated)
        if time is None:
            raise SlickBrickError(
                "{text} is not a date and time such as 2024-05-31T17:30:00.", text=stated
            )
        return time
    path = PurePath(raster.path)
    product = [part for part in path.parts if part.upper().endswith((".SAFE", ".ZIP"))]
    tags = {key.upper(): value for key, value in raster.dataset.GetMetadata().items()}
    candidates = [tags.get(name, "") for name in _TIME_TAGS]
    candidates += _STAMP.findall(" ".join([path.name, *product, raster.name]).upper())
    return next(filter(None, map(_parse_time, candidates)), None)


def _parse_time(text: str) -> datetime | None:
    text = text.strip()
    try:
        if _STAMP.fullmatch(text):
            return datetime.strptime(text + "+0000", "%Y%m%dT%H%M%S%z")
        time = datetime.fromisoformat(text)
        # A bare date would pass for midnight.
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC) if ":" in text else None
    except (OverflowError, ValueError):
        return None


def _choose_band(raster: Raster, region: Window, chosen: int | None) -> int:
    if chosen is not None:
        if chosen > raster.dataset.RasterCount:
            raise SlickBrickError(
                "{raster} has no band {band}: it has {count}.",
                raster=raster.name,
                band=chosen,
                count=raster.dataset.RasterCount,
            )
        return chosen
    bands = raster.data_bands or [1]
    for wanted in ("vv", "hh"):
        for band in bands:
            if _polarisation(raster, band) == wanted:
                return band
    if len(bands) == 1 or _polarisation(raster, bands[0]) or "quick-look" in raster.path:
        return bands[0]
    samples = [patch.reshape(len(patch), -1) for patch in _sample(raster, region, bands[:3])]
    if not samples:
        return bands[0]
    values = np.concatenate(samples, axis=1)
    if len(bands) > 2 and _is_colour(values):
        raise SlickBrickError(
            "{raster} has {count} bands that differ, like an optical image. Oil slicks need a SAR "
            "scene. If it is one, choose its VV or HH band.",
            raster=raster.name,
            count=len(bands),
        )
    # Of two polarisations, the co-polarised one is the brighter.
    first, second = np.nanmedian(values[:2], axis=1)
    return bands[int(second - first > _GREY_TOLERANCE * abs(first))]


def _is_colour(values: Floats) -> bool:
    """Three bands that are neither one grey image nor two polarisations and an angle."""
    grain = np.nanmedian(np.abs(np.diff(values, 2)), axis=1) / np.abs(np.nanmean(values, axis=1))
    if grain[2] < 0.02 * grain[0]:
        return False
    return not is_grey(values, _GREY_TOLERANCE)


def _polarisation(raster: Raster, band: int) -> str | None:
    info = raster.band(band)
    text = f"{info.GetDescription()} {info.GetMetadataItem('POLARIZATION') or ''}"
    if len(raster.data_bands) == 1:
        text += f" {PurePath(raster.path).name}"
    found = _POLARISATION.search(text)
    return found[1].lower() if found else None


def _declared_scaling(raster: Raster, band: int) -> str | None:
    info = raster.band(band)
    words = re.split(r"[^a-z]+", f"{info.GetUnitType()} {info.GetDescription()}".lower())
    if asf := _ASF_PRODUCT.search(PurePath(raster.path).name):
        return {"p": "power", "a": "amplitude", "d": "db"}[asf[1]]
    if "db" in words:
        return "db"
    original = raster.dataset.GetDriver().ShortName == "SAFE" or (
        _SENTINEL_MEASUREMENT.fullmatch(PurePath(raster.path).name)
    )
    if "amplitude" in words or (original and info.DataType == gdal.GDT_UInt16):
        return "amplitude"
    return None


def _sampled_scaling(raster: Raster, region: Window, band: int) -> str:
    patches = [patch[0] for patch in _sample(raster, region, [band])]
    return infer_scaling(patches) if patches else "amplitude"


def _read(raster: Raster, window: Window, bands: list[int]) -> Floats:
    values = raster.read(window, bands)
    if raster.band(bands[0]).DataType not in (gdal.GDT_Byte, gdal.GDT_UInt16):
        values[values <= _FILL] = np.nan
    return values


def _sample(raster: Raster, region: Window, bands: list[int]) -> list[Floats]:
    found = []
    for window in region.scattered(_SAMPLE_PX):
        raster.feedback.stop_if_cancelled()
        if not raster.has_data(window, bands[0]):
            continue
        patch = _read(raster, window, bands)
        patch[patch == 0] = np.nan
        if not np.isnan(patch).all():
            found.append(patch)
        if len(found) == _SAMPLES:
            break
    return found
