"""Running Python in a child process, where a crash cannot take QGIS along."""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TextIO

from .errors import SlickBrickError
from .feedback import Feedback

_POLL_S = 0.2


@dataclass(frozen=True)
class Python:
    program: str = sys.executable
    environment: Mapping[str, str] = field(default_factory=dict)
    """Besides this process's own. An empty value removes a variable."""

    def run(
        self,
        arguments: list[str],
        feedback: Feedback,
        on_line: Callable[[str], None] = lambda _: None,
    ) -> tuple[int, str]:
        """The exit status, and the last line that the child wrote. Cancelling kills it."""
        environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **self.environment}
        removed = {name for name, value in self.environment.items() if not value}
        try:
            child = subprocess.Popen(
                [self.program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env={name: value for name, value in environment.items() if name not in removed},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise SlickBrickError(
                "Cannot start {python}: {cause}. Choose a Python program.",
                python=self.program,
                cause=error.strerror,
            ) from error
        lines: SimpleQueue[str] = SimpleQueue()
        last = deque([""], maxlen=1)
        # The child's own children may hold the pipe for some seconds after it has been killed.
        reader = Thread(target=_pass_on, args=(child.stdout, lines), daemon=True)
        reader.start()
        try:
            while reader.is_alive() or not lines.empty():
                feedback.stop_if_cancelled()
                try:
                    line = lines.get(timeout=_POLL_S)
                except Empty:
                    continue
                last.append(line)
                on_line(line)
            return child.wait(), last[0]
        finally:
            child.kill()
            child.wait()


def _pass_on(pipe: TextIO, lines: SimpleQueue[str]) -> None:
    with pipe:
        for line in filter(None, map(str.strip, pipe)):
            lines.put(line)
