"""The `slickbrick` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from tqdm import tqdm

from .commands import assess, detect, train
from .core.errors import CancelledError, Message, SlickBrickError
from .core.feedback import Feedback
from .core.version import VERSION

_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
_NO_GDAL = "GDAL's Python bindings are missing. Get them from conda-forge, OSGeo4W or the system."
_PARTLY_DONE = 3
_INTERRUPTED = 130


class _Terminal(Feedback):
    def __init__(self, bar: tqdm) -> None:
        self._bar = bar

    def progress(self, fraction: float) -> None:
        self._bar.update(fraction - self._bar.n)

    def inform(self, message: Message) -> None:
        if not self._bar.disable:
            tqdm.write(str(message), sys.stderr)

    def warn(self, message: Message) -> None:
        tqdm.write(f"Warning: {message}", sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    # Windows gives a pipe a code page that lacks most of the world's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        with tqdm(total=1, bar_format=_BAR, disable=arguments.quiet, leave=False) as bar:
            summary = arguments.run(arguments, _Terminal(bar))
    except SlickBrickError as error:
        sys.stderr.write(f"slickbrick: {error}\n")
        return 1
    except ModuleNotFoundError as error:
        if error.name != "osgeo":
            raise
        sys.stderr.write(f"slickbrick: {_NO_GDAL}\n")
        return 1
    except detect.PartlyDoneError as error:
        sys.stderr.write(f"slickbrick: {error}\n")
        return _PARTLY_DONE
    except (CancelledError, KeyboardInterrupt):
        sys.stderr.write("slickbrick: cancelled\n")
        return _INTERRUPTED
    sys.stdout.write(f"{summary}\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "slickbrick",
        description="Find potential oil slicks, and building changes.",
    )
    parser.add_argument("--version", action="version", version=f"slickbrick {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (detect, train, assess):
        module.add_to(commands)
    return parser


if __name__ == "__main__":
    sys.exit(main())
