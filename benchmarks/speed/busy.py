"""How long a run keeps its network at work."""

import time
from typing import Any

from ...core.runner import Runner


class Busy:
    """Times every inference in this process from now on."""

    def __init__(self) -> None:
        self._spans: list[tuple[float, float]] = []
        run = Runner.run

        def timed(*arguments: Any) -> Any:
            started = time.perf_counter()
            maps = run(*arguments)
            self._spans.append((started, time.perf_counter()))
            return maps

        Runner.run = timed  # type: ignore[assignment, method-assign]

    def seconds_since(self, moment: float) -> float:
        """In which at least one inference was running."""
        total = 0.0
        for start, end in sorted(self._spans):
            total += max(end - max(start, moment), 0)
            moment = max(moment, end)
        return total
