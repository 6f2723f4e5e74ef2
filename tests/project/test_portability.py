import ast
import re

import pytest

from slickbrick.tools.package import CONTENTS, ROOT

POSIX_MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios"}
POSIX_NAMES = {
    "fork",
    "getuid",
    "killpg",
    "preexec_fn",
    "PosixPath",
    "setsid",
    "SIGKILL",
    "symlink",
}


def posix_habits(code):
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.alias(name) | ast.ImportFrom(name) if name in POSIX_MODULES:
                yield name
            case ast.Attribute(_, name) | ast.Name(name) | ast.keyword(name) if name in POSIX_NAMES:
                yield name
            case ast.Constant(str(text)) if re.match(r"fork$|/(tmp|home|usr|dev|proc|etc)\b", text):
                yield text


def test_the_shipped_code_assumes_neither_posix_nor_fork():
    paths = [path for pattern in CONTENTS if pattern.endswith(".py") for path in ROOT.glob(pattern)]
    assert {
        path: found for path in paths if (found := list(posix_habits(path.read_text("utf-8"))))
    } == {}


@pytest.mark.parametrize(
    "code", ["import fcntl", "os.fork()", "open('/tmp/a')", "get_context('fork')"]
)
def test_the_check_catches_them(code):
    assert list(posix_habits(code))
