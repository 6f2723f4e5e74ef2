"""One run of an algorithm, in the background where the algorithm allows."""

from dataclasses import dataclass, field

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsMapLayer,
    QgsMessageLog,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
    QgsTask,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal

from ..algorithms.base import Values
from ..algorithms.text import tr


@dataclass(frozen=True)
class Outcome:
    results: Values = field(default_factory=dict)
    """Empty unless the run succeeded."""
    error: str = ""
    warnings: tuple[str, ...] = ()


def error_text(error: str) -> str:
    """A traceback belongs in the log and the diagnostics, not in the dock."""
    if not error.startswith("Traceback"):
        return error
    return tr(
        "SlickBrick met an unexpected error: {cause}\nCopy the diagnostics to report it.",
        cause=error.strip().rpartition("\n")[2],
    )


class _Log(QgsProcessingFeedback):
    """Keeps problems for the dock, and copies everything to QGIS's message log."""

    def __init__(self) -> None:
        super().__init__(logFeedback=False)
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def pushInfo(self, text: str) -> None:
        self._note(text, Qgis.MessageLevel.Info)

    def pushWarning(self, text: str) -> None:
        self.warnings.append(text)
        self._note(text, Qgis.MessageLevel.Warning)

    def reportError(self, text: str, fatalError: bool = False) -> None:
        self.errors.append(text)
        self._note(text, Qgis.MessageLevel.Critical)

    def _note(self, text: str, level: Qgis.MessageLevel) -> None:
        QgsMessageLog.logMessage(text, "SlickBrick", level, notifyUser=False)


class Job(QObject):
    """Owns the task, its context and its feedback, which QGIS only borrows."""

    progressed = pyqtSignal(float)
    ended = pyqtSignal(Outcome)

    def __init__(self, algorithm_id: str, parameters: Values) -> None:
        super().__init__()
        registry = QgsApplication.processingRegistry()
        self._algorithm = registry.createAlgorithmById(f"slickbrick:{algorithm_id}")
        # By id: a worker that is handed a pointer to a removed layer crashes QGIS.
        self._parameters = {
            name: value.id() if isinstance(value, QgsMapLayer) and value.project() else value
            for name, value in parameters.items()
        }
        self._log = _Log()
        self._log.progressChanged.connect(self.progressed)
        self._context = QgsProcessingContext()
        self._context.setProject(QgsProject.instance())
        self._task: QgsProcessingAlgRunnerTask | None = None

    def start(self) -> None:
        if self._algorithm.flags() & Qgis.ProcessingAlgorithmFlag.NoThreading:
            results, succeeded = self._algorithm.run(self._parameters, self._context, self._log)
            self._end(succeeded, results)
            return
        flags = QgsTask.Flag.CanCancel | QgsTask.Flag.Silent
        task = QgsProcessingAlgRunnerTask(
            self._algorithm, self._parameters, self._context, self._log, flags
        )
        if task.isCanceled():
            QTimer.singleShot(0, self._refused)
            return
        self._task = task
        task.executed.connect(self._end)
        QgsApplication.taskManager().addTask(task)

    def cancel(self) -> None:
        self._log.cancel()

    def abandon(self) -> None:
        """Stop, and wait until the worker has let go of everything that this job owns."""
        self.blockSignals(True)
        self.cancel()
        if self._task is not None and not sip.isdeleted(self._task):
            self._task.waitForFinished(0)

    def _refused(self) -> None:
        self._end(False, {})

    def _end(self, _succeeded: bool, results: Values) -> None:
        """By its results, since QGIS also fails a run that was cancelled after it had saved."""
        self._task = None
        error = "" if results else next(iter(self._log.errors), "")
        self.ended.emit(Outcome(results, error, tuple(dict.fromkeys(self._log.warnings))))
