"""What can go wrong, and what a run says, in words that an interface can translate."""

from collections.abc import Callable


class Message:
    """An English template with named arguments. Translate the template, then fill it in."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def render(self, translate: Callable[[str], str] = str) -> str:
        arguments = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }
        return translate(self.template).format(**arguments)

    def __str__(self) -> str:
        return self.render()


class SlickBrickError(Exception):
    """A run cannot go on. The message names the file, the cause and what to do next."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(template)

    def __str__(self) -> str:
        return self.message.render()


class CancelledError(Exception):
    """The user stopped the run."""
