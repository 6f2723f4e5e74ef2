"""Finding images, and their masks, in folders."""

from pathlib import Path

from .errors import SlickBrickError

_SUFFIXES = {".jpg", ".jpeg", ".bmp", ".png", ".tif", ".tiff"}


def is_image(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def images_in(folder: Path) -> list[Path]:
    # macOS leaves hidden twins of files in an archive.
    paths = sorted(filter(is_image, folder.glob("[!.]*")))
    if not paths:
        raise SlickBrickError("{folder} holds no images. Check the data folder.", folder=folder)
    return paths


def labelled_images(folder: Path, *parts: str) -> list[tuple[Path, ...]]:
    """The files that share a name across the subfolders `parts`."""
    by_name = [{path.stem: path for path in images_in(folder / part)} for part in parts]
    for part, paths in zip(parts, by_name, strict=True):
        if missing := sorted(by_name[0].keys() - paths.keys()):
            raise SlickBrickError(
                "{folder} has no image named {name}.", folder=folder / part, name=missing[0]
            )
    return [tuple(paths[name] for paths in by_name) for name in by_name[0]]
