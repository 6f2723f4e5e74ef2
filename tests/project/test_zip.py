"""The QGIS plugin repository's rules, held against the zip that `make package` builds."""

import re
from configparser import ConfigParser
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest

from slickbrick.core.catalog import shipped_models
from slickbrick.tools import package

TEXT_AND_DATA = {"", ".md", ".model3", ".npz", ".onnx", ".py", ".qm", ".svg", ".txt"}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("zip") / "slickbrick.zip"
    package.write_zip(path)
    with ZipFile(path) as opened:
        yield opened


def test_the_zip_is_within_the_size_limit(archive):
    assert Path(archive.filename).stat().st_size <= 25_000_000


def test_the_zip_is_one_folder_with_no_hidden_file_or_compiled_code(archive):
    paths = [PurePosixPath(name) for name in archive.namelist()]
    assert {path.parts[0] for path in paths} == {"slickbrick"}
    assert {path.suffix for path in paths} <= TEXT_AND_DATA
    assert not [path for path in paths if any(part.startswith(".") for part in path.parts)]


def test_the_metadata_describes_a_plugin_for_qgis_3_and_4(archive):
    metadata = ConfigParser()
    metadata.read_string(archive.read("slickbrick/metadata.txt").decode())
    general = metadata["general"]
    assert all(general[field] for field in ("name", "description", "about", "author"))
    assert re.fullmatch(r"\d+\.\d+\.\d+", general["version"])
    assert (general["qgisMinimumVersion"], general["qgisMaximumVersion"]) == ("3.40", "4.99")
    assert general.getboolean("hasProcessingProvider")
    assert f"slickbrick/{general['icon']}" in archive.namelist()
    assert f"## {general['version']}" in (package.ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_licences_come_with_it(archive):
    assert b"GNU GENERAL PUBLIC LICENSE" in archive.read("slickbrick/LICENSE")
    assert b"GNU LESSER GENERAL" in archive.read("slickbrick/core/shoreline-licence.txt")


@pytest.mark.parametrize("task", ["oil", "change"])
def test_every_shipped_model_is_inside(archive, task):
    inside = {PurePosixPath(name).name for name in archive.namelist()}
    shipped = {model.path.name for model in shipped_models(task)}
    assert shipped
    assert shipped <= inside


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [("LIMIT_BYTES", 1000, "takes 1,000"), ("CONTENTS", ("absent/*.onnx",), "absent")],
)
def test_a_zip_that_breaks_a_rule_leaves_the_last_one(
    tmp_path, monkeypatch, name, value, complaint
):
    target = tmp_path / "slickbrick.zip"
    target.write_bytes(b"earlier")
    monkeypatch.setattr(package, "CONTENTS", ("LICENSE",))
    monkeypatch.setattr(package, name, value)
    with pytest.raises(ValueError, match=complaint):
        package.write_zip(target)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]
