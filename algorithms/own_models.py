"""The models that the user trained: those in the profile, and those saved elsewhere."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from qgis.core import QgsApplication, QgsSettings
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..core.card import Task
from ..core.catalog import SHIPPED, ModelFile, open_model
from ..core.errors import SlickBrickError

_ELSEWHERE = "slickbrick/trained_models"


class _News(QObject):
    trained = pyqtSignal()


NEWS = _News()


def folder() -> Path:
    return Path(QgsApplication.qgisSettingsDirPath(), "slickbrick", "models")


def own_models(task: Task) -> list[ModelFile]:
    """Without those that have been deleted or damaged."""
    models = []
    for path in dict.fromkeys([*sorted(folder().glob("*.onnx")), *map(Path, _elsewhere())]):
        with suppress(SlickBrickError):
            models.append(open_model(path))
    return [model for model in models if model.card.task == task]


def own_model_path(name: str) -> str | None:
    return next((str(path) for path in folder().glob("*.onnx") if path.stem == name), None)


def unused_path(title: str) -> Path:
    """The same until a model is saved there, so that an interrupted training is found again."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "model"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.onnx" for number in count(1))
    return folder() / next(
        name for name in names if not ((folder() / name).exists() or (SHIPPED / name).exists())
    )


def announce(path: Path) -> None:
    if path.parent != folder():
        QgsSettings().setValue(_ELSEWHERE, list(dict.fromkeys([*_elsewhere(), str(path)])))
    NEWS.trained.emit()


def _elsewhere() -> list[str]:
    return list(QgsSettings().value(_ELSEWHERE, [], type=list))
