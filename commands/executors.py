"""Where the command's tasks run: one at a time here, or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from ..core.errors import Message, SlickBrickError
from ..core.feedback import Feedback
from ..core.version import VERSION

_CONNECT_S = 10


@contextmanager
def executor_for(
    scheduler: str | None, feedback: Feedback
) -> Iterator[tuple[Executor, Callable[[], bool] | None]]:
    """An executor, and what tells a task in this process to stop."""
    if scheduler:
        with _cluster(scheduler, feedback) as executor:
            yield executor, None
        return
    stopped, pool = threading.Event(), ThreadPoolExecutor(1)
    try:
        yield pool, stopped.is_set
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str, feedback: Feedback) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError as error:
        raise SlickBrickError(
            "--scheduler needs Dask. Install SlickBrick with its cluster extra."
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SlickBrickError(
            "No Dask scheduler answers at {address}. Start one, or check the address.",
            address=address,
        ) from error
    with client:
        versions = client.run(_version, on_error="return")
        if others := [worker for worker, version in versions.items() if version != VERSION]:
            raise SlickBrickError(
                "The worker {worker} does not have SlickBrick {version}. Install it there.",
                worker=others[0],
                version=VERSION,
            )
        if not versions:
            feedback.warn(Message("The scheduler has no workers yet. The run waits for one."))
        yield client.get_executor(pure=False)


def _version() -> str:
    return VERSION
