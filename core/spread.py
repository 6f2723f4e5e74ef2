"""Many jobs, or one huge one, spread over an executor: by scene, and by block of tiles."""

import hashlib
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from .catalog import file_version, find_model
from .detectors import Job
from .errors import Message, SlickBrickError
from .feedback import Feedback
from .files import split_layer
from .findings import Findings
from .ledger import Ledger
from .raster import files_of
from .result import Result
from .search import search, tiles_of
from .version import VERSION
from .windows import Window

# A block also infers the tiles above and to the left of it, to blend with them.
BLOCK_TILES = 8

_POLL_S = 0.2


@dataclass
class _Notes(Feedback):
    """What a worker has to say, carried back with its answer."""

    stop: Callable[[], bool] | None
    warnings: list[Message] = field(default_factory=list)

    def warn(self, message: Message) -> None:
        self.warnings.append(message)

    def cancelled(self) -> bool:
        return self.stop is not None and self.stop()


def _begin(job: Job, feedback: Feedback) -> Result | list[Window]:
    """The result of a job that is small enough for one worker, or else its blocks."""
    with job.open(feedback) as detector:
        cells = [tile.cell for tile in tiles_of(detector.scope, detector.model.card)]
        tops, lefts = (sorted({getattr(cell, edge) for cell in cells}) for edge in ("top", "left"))
        region = detector.scope.region
        rows, cols = [*tops[::BLOCK_TILES], region.bottom], [*lefts[::BLOCK_TILES], region.right]
        blocks = [
            Window(top, left, bottom, right)
            for top, bottom in pairwise(rows)
            for left, right in pairwise(cols)
        ]
        if len(blocks) > 1:
            return blocks
        return detector.conclude(search(detector, feedback), feedback)


def _search(job: Job, block: Window, feedback: Feedback) -> Findings:
    with job.open(feedback) as detector:
        return search(detector, feedback, block=block)


def _conclude(job: Job, parts: list[Findings], feedback: Feedback) -> Result:
    with job.open(feedback) as detector:
        return detector.conclude(Findings.combine(parts), feedback)


def _noting(task: Callable[[Feedback], Any], stop: Callable[[], bool] | None) -> Any:
    notes = _Notes(stop)
    return task(notes), notes.warnings


class Spread:
    def __init__(
        self,
        executor: Executor,
        ledger: Ledger,
        feedback: Feedback,
        stop: Callable[[], bool] | None = None,
    ) -> None:
        """`stop` tells tasks to give up, where the executor shares this process."""
        self._executor, self._ledger, self._feedback, self._stop = executor, ledger, feedback, stop
        self._running: dict[Future[Any], tuple[int, Window | None]] = {}
        self._blocks: dict[int, dict[Window, Findings | None]] = {}
        self._outcomes: dict[int, Result | SlickBrickError] = {}
        self._warned: set[str] = set()

    def run(self, jobs: list[Job]) -> list[Result | SlickBrickError]:
        """For each job its result, or why it failed."""
        self._jobs, self._keys = jobs, [_key(job) for job in jobs]
        for index, job in enumerate(jobs):
            if done := self._ledger.get(self._keys[index]):
                self._outcomes[index] = done
            else:
                self._submit(index, partial(_begin, job))
        if self._outcomes:
            self._feedback.inform(
                Message("{count} were finished by an earlier run.", count=len(self._outcomes))
            )
        while self._running:
            self._feedback.stop_if_cancelled()
            for future in wait(self._running, _POLL_S, FIRST_COMPLETED).done:
                self._take(future, *self._running.pop(future))
            shares = (sum(map(bool, b.values())) / len(b) for b in self._blocks.values())
            self._feedback.progress((len(self._outcomes) + sum(shares)) / len(jobs))
        return [self._outcomes[index] for index in range(len(jobs))]

    def _submit(
        self, index: int, task: Callable[[Feedback], Any], block: Window | None = None
    ) -> None:
        self._running[self._executor.submit(_noting, task, self._stop)] = index, block

    def _take(self, future: Future[Any], index: int, block: Window | None) -> None:
        try:
            answer, warnings = future.result()
        # Besides our own errors, a scene may crash every worker that it is given to.
        except Exception as error:  # noqa: BLE001
            self._fail(index, error)
            return
        for warning in warnings:
            if str(warning) not in self._warned:
                self._warned.add(str(warning))
                self._feedback.warn(warning)
        if isinstance(answer, Result):
            self._ledger.put(self._keys[index], answer)
            self._outcomes[index] = answer
            for finished in self._blocks.pop(index, {}):
                self._ledger.drop(self._block_key(index, finished))
        elif block:
            self._ledger.put(self._block_key(index, block), answer)
            if index in self._blocks:
                self._blocks[index][block] = answer
                self._conclude_if_whole(index)
        else:
            self._split(index, answer)

    def _split(self, index: int, blocks: list[Window]) -> None:
        held = {block: self._ledger.get(self._block_key(index, block)) for block in blocks}
        self._blocks[index] = held
        for block in (block for block in blocks if not held[block]):
            self._submit(index, partial(_search, self._jobs[index], block), block)
        self._conclude_if_whole(index)

    def _conclude_if_whole(self, index: int) -> None:
        parts = [part for part in self._blocks[index].values() if part]
        if len(parts) == len(self._blocks[index]):
            self._submit(index, partial(_conclude, self._jobs[index], parts))

    def _fail(self, index: int, error: Exception) -> None:
        if not isinstance(error, SlickBrickError):
            error = SlickBrickError(
                "{raster} could not be searched: {cause}",
                raster=self._jobs[index].images[-1].path,
                cause=f"{type(error).__name__}: {error}",
            )
        self._blocks.pop(index, None)
        self._outcomes.setdefault(index, error)

    def _block_key(self, index: int, block: Window) -> str:
        return "-".join(map(str, (self._keys[index], *block.bounds)))


def _key(job: Job) -> str:
    """Changes with anything that could change the result."""
    model = find_model(job.settings.model, job.task).path
    files = [model, *(file for image in job.images for file in files_of(image.path))]
    if job.land_source:
        land, _ = split_layer(job.land_source)
        # While QGIS has a GeoPackage open, saved edits are only in its log.
        files += [land, land.with_suffix(".prj"), Path(f"{land}-wal")]
    versions = [(str(file), file_version(file)) for file in files if file.is_file()]
    aoi = job.aoi and (job.aoi.geometry.wkb_hex, job.aoi.crs_wkt)
    facts = (
        VERSION,
        job.images,
        replace(job.settings, device="auto"),
        aoi,
        job.land_source,
        versions,
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
