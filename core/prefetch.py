"""Overlapping the stages of a run."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from .feedback import Feedback
from .gdal_scope import gdal_scope

Item = TypeVar("Item")
Done = TypeVar("Done")

_POLL_S = 0.05


def ahead(
    work: Callable[[Item], Done],
    items: Iterable[Item],
    feedback: Feedback,
    *,
    threads: int = 1,
    abort: Callable[[], None] = lambda: None,
) -> Generator[Done, None, None]:
    """Map in order, with the threads working just ahead of the consumer.

    Closing the generator calls `abort` and waits for them, so that nothing outlives a run.
    """

    def scoped(item: Item) -> Done:
        with gdal_scope():
            return work(item)

    remaining = iter(items)
    pool = ThreadPoolExecutor(threads, "slickbrick")
    try:
        futures = deque(pool.submit(scoped, item) for item in islice(remaining, threads))
        while futures:
            futures.extend(pool.submit(scoped, item) for item in islice(remaining, 1))
            feedback.stop_if_cancelled()
            while not wait([futures[0]], _POLL_S).done:
                feedback.stop_if_cancelled()
            yield futures.popleft().result()
    finally:
        abort()
        pool.shutdown(cancel_futures=True)
