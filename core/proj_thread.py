"""The one thread on which coordinates are transformed.

GDAL keeps used transformations in a global cache, where parts of them still point at the PROJ
context of the thread that made them. Once that thread has ended, reusing one corrupts memory
(seen with GDAL 3.10 and PROJ 9.5). So this thread never ends, and a reloaded plugin adopts it.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from .gdal_scope import gdal_scope

Done = TypeVar("Done")

_NAME = "coordinate transformations"
_TURN = threading.Lock()


class _Keeper(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name=_NAME, daemon=True)
        self.jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self.start()

    def run(self) -> None:
        while True:
            _fulfil(*self.jobs.get())


def _fulfil(work: Callable[[], Done], future: Future[Done]) -> None:
    try:
        future.set_result(work())
    except Exception as error:  # noqa: BLE001 - it is raised again in the thread that waits
        future.set_exception(error)


def on_proj_thread(work: Callable[[], Done]) -> Done:
    with _TURN:
        running = (thread for thread in threading.enumerate() if thread.name == _NAME)
        keeper: Any = next(running, None) or _Keeper()
    future: Future[Done] = Future()
    keeper.jobs.put((gdal_scope()(work), future))
    return future.result()
