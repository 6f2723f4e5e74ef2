"""Flags made from the engine's options, and settings read back from them."""

import argparse
from collections.abc import Collection
from typing import Any, TypeVar

from ..core.options import Option, Options

AnyOptions = TypeVar("AnyOptions", bound=Options)
Commands = Any
"""What `add_subparsers` returns, whose class is private."""

_TYPES = {"number": float, "band": int, "integer": int}


def add_command(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    parser.set_defaults(misused=parser.error)
    return parser


def add_options(
    parser: argparse.ArgumentParser, kind: type[Options], only: Collection[str] | None = None
) -> None:
    for name, option in kind.options().items():
        if only is None or option.id in only:
            parser.add_argument(
                "--" + option.id.lower().replace("_", "-"),
                dest=name,
                default=option.default,
                help=option.help,
                **_parsing(option),
            )


def read_options(kind: type[AnyOptions], arguments: argparse.Namespace) -> AnyOptions:
    given = vars(arguments)
    return kind(**{name: given[name] for name in kind.options() if name in given})


def _parsing(option: Option) -> dict[str, Any]:
    if option.kind == "flag":
        return {"action": argparse.BooleanOptionalAction}
    if option.choices:
        return {"choices": option.choices, "type": str.lower}
    return {"type": _TYPES.get(option.kind, str), "metavar": option.id}
