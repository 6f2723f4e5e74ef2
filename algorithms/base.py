"""What every algorithm shares: its place in the toolbox, and how it reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from qgis.core import (
    QgsCsException,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
)
from qgis.PyQt.QtGui import QIcon

from ..core.errors import CancelledError, Message, SlickBrickError
from ..core.feedback import Feedback
from .text import render, tr

Values = dict[str, Any]

ROOT = Path(__file__).parents[1]


def icon(name: str) -> QIcon:
    return QIcon(str(ROOT / "icons" / f"{name}.svg"))


class Relay(Feedback):
    """Passes the engine's feedback to Processing."""

    def __init__(self, target: QgsProcessingFeedback) -> None:
        self.target = target

    def progress(self, fraction: float) -> None:
        self.target.setProgress(100 * fraction)

    def inform(self, message: Message) -> None:
        self.target.pushInfo(render(message))

    def warn(self, message: Message) -> None:
        self.target.pushWarning(render(message))

    def cancelled(self) -> bool:
        return bool(self.target.isCanceled())


@contextmanager
def explained() -> Iterator[None]:
    """Turn our errors into the kind that Processing shows without a traceback."""
    try:
        yield
    except SlickBrickError as error:
        raise QgsProcessingException(render(error.message)) from None
    except QgsCsException as error:
        raise QgsProcessingException(
            tr(
                "The coordinate systems of the inputs cannot be related ({cause}). "
                "Give each layer its true CRS.",
                cause=" ".join(str(error).split()),
            )
        ) from None
    except ModuleNotFoundError as error:
        raise QgsProcessingException(missing_package_text(error)) from None


def missing_package_text(error: ModuleNotFoundError) -> str:
    return tr(
        "SlickBrick needs the Python package {name}, which this QGIS lacks. "
        "Add it with the installer or package manager that QGIS came from.",
        name=error.name,
    )


class Algorithm(QgsProcessingAlgorithm):
    """Subclasses import the engine inside `gather` and `work`, so that QGIS starts without it."""

    ID: str
    GROUP: str
    ICON = "slickbrick"

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        """On the main thread: take from layers and the project whatever `work` will need."""

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        """On a worker thread, which must leave the project and its layers alone."""
        raise NotImplementedError

    def name(self) -> str:
        return self.ID

    def groupId(self) -> str:
        return self.GROUP

    def group(self) -> str:
        return {
            "detect": tr("Detect"),
            "handover": tr("Hand over"),
            "train": tr("Train and assess"),
            "setup": tr("Set up"),
        }[self.GROUP]

    def icon(self) -> QIcon:
        return icon(self.ICON)

    def createInstance(self) -> Self:
        return type(self)()

    def prepareAlgorithm(
        self, parameters: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> bool:
        # Raised here, the cause would reach only the log, and a script would not see it.
        self._refusal: str | None = None
        try:
            with explained():
                self.gather(parameters, context, Relay(feedback or QgsProcessingFeedback()))
        except QgsProcessingException as error:
            self._refusal = str(error)
        return True

    def processAlgorithm(
        self, parameters: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        if self._refusal:
            raise QgsProcessingException(self._refusal)
        try:
            with explained():
                return self.work(parameters, context, Relay(feedback or QgsProcessingFeedback()))
        except CancelledError:
            return {}
