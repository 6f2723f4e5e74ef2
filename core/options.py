"""A parameter's default, range and help, for the dock, Processing and the command alike."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from .errors import SlickBrickError

Kind = Literal["number", "integer", "band", "flag", "choice", "text", "time", "model"]


@dataclass(frozen=True)
class Option:
    id: str
    """The Processing parameter; in lower case with hyphens, the command's flag."""
    kind: Kind
    label: str
    help: str
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()
    advanced: bool = False

    def check(self, value: Any) -> None:
        if value is None:
            return
        if self.choices and value not in self.choices:
            raise SlickBrickError(
                "{option} must be one of {choices}, not {value}.",
                option=self.id,
                choices=", ".join(self.choices),
                value=value,
            )
        if None not in (self.minimum, self.maximum) and not self.minimum <= value <= self.maximum:
            raise SlickBrickError(
                "{option} must be between {minimum} and {maximum}, not {value}.",
                option=self.id,
                minimum=self.minimum,
                maximum=self.maximum,
                value=value,
            )


def setting(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Values that check themselves. Each attribute is declared with `setting`."""

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every option, by the name of its attribute."""
        return {item.name: item.metadata["option"] for item in fields(cls)}

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            option.check(getattr(self, name))
