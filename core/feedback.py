"""How a run talks to whoever started it."""

from .errors import CancelledError, Message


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
