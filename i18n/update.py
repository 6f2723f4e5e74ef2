"""Bring each translation up to date with the source, and compile it: python i18n/update.py

It lists what is untranslated. Translate that in Qt Linguist or a text editor, and run it again.
"""

import ast
import subprocess
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

from slickbrick.core.catalog import shipped_models

FOLDER = Path(__file__).parent
CONTEXT = "SlickBrick"
SOURCES = ("plugin.py", "algorithms/**/*.py", "ui/**/*.py", "core/**/*.py")
# The calls whose arguments are shown to users, and which of their arguments those are.
SHOWN = {"tr": (0,), "Message": (0,), "SlickBrickError": (0,), "Option": (2, 3)}


def strings_in(code: str) -> Iterator[str]:
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        for position in SHOWN.get(getattr(call.func, "id", ""), ()):
            argument = call.args[position]
            # Either branch of a conditional may be shown.
            for node in ast.walk(argument) if isinstance(argument, ast.IfExp) else [argument]:
                if isinstance(node, ast.JoinedStr):
                    raise ValueError(f"An f-string cannot be translated: {ast.unparse(node)}")
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


def source_strings() -> list[str]:
    """Every string that a user can see, in the order of the source."""
    paths = [path for pattern in SOURCES for path in sorted(FOLDER.parent.glob(pattern))]
    strings = [text for path in paths for text in strings_in(path.read_text(encoding="utf-8"))]
    for model in (*shipped_models("oil"), *shipped_models("change")):
        strings += [model.card.title, model.card.summary, model.card.terms, model.card.limits]
        strings += [source.terms for source in model.card.sources]
    return list(filter(None, dict.fromkeys(strings)))


def read_translations(path: Path) -> dict[str, str]:
    """Only the finished ones."""
    return {
        message.findtext("source", ""): translation.text
        for message in ET.parse(path).iter("message")  # noqa: S314 - our own file
        if (translation := message.find("translation")) is not None
        and translation.text
        and translation.get("type") is None
    }


def write_translations(path: Path, strings: list[str], translations: dict[str, str]) -> None:
    root = ET.Element("TS", version="2.1", language=path.stem.partition("_")[2])
    context = ET.SubElement(root, "context")
    ET.SubElement(context, "name").text = CONTEXT
    for text in strings:
        message = ET.SubElement(context, "message")
        ET.SubElement(message, "source").text = text
        # Empty, rather than marked unfinished, so that filling it in is all that it takes.
        ET.SubElement(message, "translation").text = translations.get(text, "")
    ET.indent(root)
    body = ET.tostring(root, "unicode", short_empty_elements=False)
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    path.write_text(f"{header}{body}\n", encoding="utf-8", newline="\n")


def main() -> None:
    strings, untranslated = source_strings(), []
    for path in sorted(FOLDER.glob("*.ts")):
        translations = read_translations(path)
        write_translations(path, strings, translations)
        subprocess.run(["lrelease", "-silent", str(path)], check=True)  # noqa: S607
        untranslated += [f"{path.name}: {text!r}" for text in strings if text not in translations]
    sys.exit("\n".join(untranslated) or None)


if __name__ == "__main__":
    main()
