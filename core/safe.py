"""Sentinel-1 SAFE products, as a folder, a zip or a manifest."""

import zipfile
from pathlib import Path, PurePosixPath

from .errors import SlickBrickError

MAX_ARCHIVE_ENTRIES = 10_000

_MANIFEST = "manifest.safe"


def locate_manifest(source: str) -> str | None:
    """The GDAL path of the manifest, if the source is a SAFE product."""
    path = Path(source)
    if path.name == _MANIFEST:
        path = path.parent
    if path.suffix.lower() == ".zip" and path.is_file():
        root, names = f"/vsizip/{{{path}}}", _zipped_names(path)
    elif path.is_dir():
        # Unzipping on Windows wraps the product in a second folder of the same name.
        patterns = [
            f"{depth}{name}" for depth in ("", "*/") for name in (_MANIFEST, "measurement/*")
        ]
        found = [entry for pattern in patterns for entry in path.glob(pattern)]
        root, names = str(path), [entry.relative_to(path).as_posix() for entry in found]
    else:
        return None
    manifests = [name for name in names if PurePosixPath(name).name == _MANIFEST]
    if not manifests:
        return None
    if len(manifests) > 1:
        raise SlickBrickError("{path} holds several SAFE products. Choose one.", path=path)
    rasters = [name for name in names if "measurement/" in name and ".tif" in name.lower()]
    if not rasters:
        raise SlickBrickError(
            "{path} has no measurement rasters. Download the whole product.", path=path
        )
    if any("-slc-" in name for name in rasters):
        raise SlickBrickError(
            "{raster} holds complex (SLC) values. Use a GRD product, or its intensity.",
            raster=path.name,
        )
    return f"{root}/{manifests[0]}"


def _zipped_names(path: Path) -> list[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise SlickBrickError(
            "{path} is not a whole zip file ({cause}). Download it again.", path=path, cause=error
        ) from error
    if len(names) > MAX_ARCHIVE_ENTRIES:
        raise SlickBrickError(
            "{path} is over the limit of {limit:,} files in an archive. Unzip the scene.",
            path=path,
            limit=MAX_ARCHIVE_ENTRIES,
        )
    return names
