"""Either task's detector, for code that serves both."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from .card import Task
from .change import open_town
from .feedback import Feedback
from .inputs import Area, Land, RasterInput
from .oil import open_sea
from .result import Result
from .search import Detector, search
from .settings import ChangeSettings, OilSettings, Settings


@dataclass(frozen=True)
class Job:
    """All that a detection needs. It can be sent to another process."""

    images: tuple[RasterInput, ...]
    settings: Settings
    aoi: Area | None = None
    land: Land | None = None
    land_source: Path | None = None
    """What `land` reads: a file, or `file|layername=name`."""

    @property
    def task(self) -> Task:
        return "oil" if isinstance(self.settings, OilSettings) else "change"

    def open(self, feedback: Feedback) -> AbstractContextManager[Detector]:
        match self.images, self.settings:
            case (scene,), OilSettings() as oil:
                return open_sea(scene, oil, aoi=self.aoi, land=self.land, feedback=feedback)
            case (before, after), ChangeSettings() as change:
                return open_town(before, after, change, aoi=self.aoi, feedback=feedback)
        raise ValueError("The images do not suit the settings")

    def run(self, feedback: Feedback, rasters: Mapping[str, Path] | None = None) -> Result:
        """`rasters` says where to save the network's outputs, by name."""
        with self.open(feedback) as detector:
            return detector.conclude(search(detector, feedback, rasters), feedback)
