"""Data sets in the folder layouts that they are published in."""

from dataclasses import dataclass
from pathlib import Path

from ..card import Task
from ..errors import SlickBrickError
from ..feedback import Feedback
from ..image_files import images_in, is_image, labelled_images
from ..inputs import RasterInput
from .examples import Example, label

_IMAGES: dict[Task, list[tuple[str, ...]]] = {
    "change": [
        ("a", "b"),
        ("t1", "t2"),
        ("time1", "time2"),
        ("im1", "im2"),
        ("image1", "image2"),
        ("before", "after"),
    ],
    "oil": [("images",), ("image",), ("sat",)],
}
_MASKS = ("label", "labels", "mask", "masks", "gt", "out")
_SPLITS = {"train": ("train",), "val": ("val", "valid", "validation"), "test": ("test",)}


@dataclass(frozen=True)
class DataSet:
    task: Task
    splits: dict[str, list[tuple[Path, ...]]]
    """Each entry is the images and then the mask; or one image of clean sea."""

    @property
    def labelled(self) -> bool:
        return any(len(paths) > 1 for entries in self.splits.values() for paths in entries)

    def examples(self, split: str, feedback: Feedback) -> list[Example]:
        examples = []
        for paths in self.splits.get(split, []):
            first, *others = (RasterInput(str(path)) for path in paths)
            mask = others.pop() if others else None
            examples.append(label((first, *others), mask, None, 1, feedback))
        return examples


def read_data_set(folder: Path, task: Task | None = None) -> DataSet:
    data_set = _splits(folder)
    if task and data_set.task != task:
        raise _unknown(folder)
    return data_set


def _splits(folder: Path) -> DataSet:
    """Splits are subfolders, or lists of names in `list/`. With neither, all of it is `train`."""
    inside = _subfolders(folder)
    parts = {
        split: _read(inside[name])
        for split, names in _SPLITS.items()
        for name in names
        if name in inside
    }
    if parts:
        task = next(iter(parts.values()))[0]
        return DataSet(task, {split: entries for split, (_, entries) in parts.items()})
    task, entries = _read(folder)
    splits = {}
    for split in _SPLITS:
        if (listing := inside.get("list", folder) / f"{split}.txt").is_file():
            lines = listing.read_text("utf-8-sig", "replace").splitlines()
            # A name may have dots of its own, with or without an ending.
            listed = [Path(line.strip()) for line in lines]
            names = {path.stem if is_image(path) else path.name for path in listed}
            splits[split] = [paths for paths in entries if paths[0].stem in names]
    return DataSet(task, splits or {"train": entries})


def _subfolders(folder: Path) -> dict[str, Path]:
    return {path.name.lower(): path for path in folder.glob("*") if path.is_dir()}


def _read(folder: Path) -> tuple[Task, list[tuple[Path, ...]]]:
    inside = _subfolders(folder)
    if not inside:
        return "oil", [(path,) for path in images_in(folder)]
    masks = [name for name in _MASKS if name in inside][:1]
    for task, layouts in _IMAGES.items():
        for images in layouts:
            if masks and inside.keys() >= set(images):
                return task, labelled_images(folder, *(inside[n].name for n in (*images, *masks)))
    raise _unknown(folder)


def _unknown(folder: Path) -> SlickBrickError:
    return SlickBrickError(
        "{folder} is not laid out as this needs: with the subfolders A, B and label for "
        "buildings, or images and masks for oil.",
        folder=folder,
    )
