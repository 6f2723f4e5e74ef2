"""Qt 6 readiness, read from the source: names are looked up in the installed bindings."""

import ast
from enum import Enum
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = sorted(
    path
    for pattern in ("*.py", "algorithms/**/*.py", "demo/*.py", "ui/**/*.py")
    for path in ROOT.glob(pattern)
)
GONE_IN_QT6 = {
    "PyQt5",
    "QDesktopWidget",
    "QRegExp",
    "QRegExpValidator",
    "QTextCodec",
    "exec_",
    "fromTime_t",
    "print_",
    "qApp",
    "toTime_t",
}


def resolve(node, imported):
    if isinstance(node, ast.Name):
        return imported.get(node.id)
    if isinstance(node, ast.Attribute):
        return getattr(resolve(node.value, imported), node.attr, None)
    return None


def is_unscoped(owner, value):
    is_member = isinstance(value, Enum) or type(type(value)).__name__ == "enumtype"
    return is_member and isinstance(owner, type) and not isinstance(value, owner)


def faults(source):
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.asname or alias.name: getattr(import_module(node.module), alias.name, None)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("qgis.")
        for alias in node.names
    }
    for node in nodes:
        names = [getattr(node, part, None) or "" for part in ("attr", "module", "name")]
        if GONE_IN_QT6 & {name.partition(".")[0] for name in names}:
            yield f"line {node.lineno}: {''.join(names)} is not in Qt 6"
        elif isinstance(node, ast.Attribute):
            owner = resolve(node.value, imported)
            if is_unscoped(owner, resolve(node, imported)):
                yield f"line {node.lineno}: {ast.unparse(node)} needs its enum's name"


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_the_source_uses_nothing_that_qt6_removed(path):
    assert list(faults(path.read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize(
    "source",
    [
        "from qgis.PyQt.QtCore import Qt; Qt.AlignLeft",
        "from qgis.PyQt.QtCore import Qt as Q; Q.Checked",
        "from qgis.PyQt import QtWidgets; QtWidgets.QFrame.NoFrame",
        "from qgis.PyQt.QtCore import QVariant; QVariant.String",
        "from qgis.core import Qgis; Qgis.Warning",
        "from qgis.PyQt.QtCore import QRegExp",
        "from PyQt5.QtCore import Qt",
        "dialog.exec_()",
    ],
)
def test_the_check_catches_qt5_habits(source):
    assert len(list(faults(source))) == 1
