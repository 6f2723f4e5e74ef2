"""The product's version, which metadata.txt declares."""

from configparser import ConfigParser
from pathlib import Path

_metadata = ConfigParser(interpolation=None)
_metadata.read(Path(__file__).parents[1] / "metadata.txt", encoding="utf-8")

VERSION = _metadata["general"]["version"]
