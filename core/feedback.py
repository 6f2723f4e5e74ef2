"""How a run talks to whoever started it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .errors import CancelledError, Message

Item = TypeVar("Item")


class Feedback:
    """Says nothing and never cancels; each interface overrides what it shows.

    `cancelled` is called from the engine's threads too.
    """

    def progress(self, fraction: float) -> None:
        pass

    def inform(self, message: Message) -> None:
        pass

    def warn(self, message: Message) -> None:
        pass

    def cancelled(self) -> bool:
        return False

    def stop_if_cancelled(self) -> None:
        if self.cancelled():
            raise CancelledError

    def stretch(self, start: float, end: float) -> "Feedback":
        """For a step that takes that part of the progress bar."""
        return _Part(self, start, end - start)

    def hushed(self) -> "Feedback":
        """For a step that would repeat itself. Warnings still pass."""
        return _Part(self, hush=True)

    def shared(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Feedback"]]:
        """Each item with an equal stretch."""
        for done, item in enumerate(items):
            yield item, self.stretch(done / len(items), (done + 1) / len(items))


@dataclass(frozen=True)
class _Part(Feedback):
    whole: Feedback
    start: float = 0
    span: float = 1
    hush: bool = False

    def progress(self, fraction: float) -> None:
        self.whole.progress(self.start + fraction * self.span)

    def inform(self, message: Message) -> None:
        if not self.hush:
            self.whole.inform(message)

    def warn(self, message: Message) -> None:
        self.whole.warn(message)

    def cancelled(self) -> bool:
        return self.whole.cancelled()
