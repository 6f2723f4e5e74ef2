"""Damaged input to each parser of ours gives a result or a refusal in words, never a crash."""

import json
import zipfile
from contextlib import suppress
from html import escape

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slickbrick.core import shoreline
from slickbrick.core.card import Card
from slickbrick.core.errors import SlickBrickError
from slickbrick.core.ledger import Ledger
from slickbrick.core.safe import locate_manifest
from slickbrick.core.scene import _parse_time
from slickbrick.core.windows import Window, plan_tiles
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import oiled, write

with_files = settings(suppress_health_check=list(HealthCheck), max_examples=150)
edits = st.tuples(st.floats(0, 1), st.binary(max_size=4), st.integers(0, 4))
values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def mutated(content, edit):
    share, junk, cut = edit
    at = int(share * len(content))
    return content[:at] + junk + content[at + cut :]


@settings(max_examples=300)
@given(st.sampled_from(sorted(json.loads(standins.CARD.to_json()))), values)
def test_a_card_that_opens_can_be_shown_and_tiled(name, value):
    text = json.dumps(json.loads(standins.CARD.to_json()) | {name: value})
    with suppress(SlickBrickError):
        card = Card.from_json(text, "m.onnx")
        assert escape(card.name + card.title + card.terms + card.limits + card.parent)
        assert all(f"{score:.3g}" for score in card.scores.values())
        assert plan_tiles(Window(0, 0, 300, 300), card.tiling)


@given(
    edits, st.sampled_from(["2024-05-31T17:30:00+09:00", "20240531T173000", "0001-01-01 00:00+01"])
)
def test_a_time_is_in_utc_or_unknown(edit, text):
    time = _parse_time(mutated(text.encode(), edit).decode(errors="replace"))
    assert time is None or not time.utcoffset()


@with_files
@given(edits)
def test_a_safe_zip(tmp_path, edit):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name in ("a.SAFE/manifest.safe", "a.SAFE/measurement/vv.tiff"):
            archive.writestr(zipfile.ZipInfo(name), "")
    path.write_bytes(mutated(path.read_bytes(), edit))
    with suppress(SlickBrickError):
        manifest = locate_manifest(str(path))
        assert manifest is None or manifest.endswith("manifest.safe")


@pytest.fixture
def result(oil, tmp_path):
    return oil(write(tmp_path / "s.tif", oiled(np.s_[10:40, 10:90])))


@with_files
@given(edits)
def test_a_ledger_entry_is_what_was_put_or_missing(tmp_path, result, edit):
    (ledger := Ledger(tmp_path)).put("key", result)
    (path,) = tmp_path.glob("key.*")
    assert ledger.get("key") == result
    path.write_bytes(mutated(path.read_bytes(), edit))
    assert ledger.get("key") in (result, None)


@pytest.fixture(scope="module")
def elba(tmp_path_factory):
    path = tmp_path_factory.mktemp("shore") / "elba.npz"
    with np.load(shoreline.PATH) as whole:
        size = whole["scale"][0]
        cell = f"{190 // size}_{132 // size}"
        np.savez_compressed(path, scale=whole["scale"], **{cell: whole[cell]})
    return path.read_bytes()


@settings(with_files, max_examples=40)
@given(edits)
def test_the_shoreline_is_right_or_refused(tmp_path, monkeypatch, elba, edit):
    path = tmp_path / f"{hash(edit)}.npz"
    path.write_bytes(mutated(elba, edit))
    monkeypatch.setattr(shoreline, "PATH", path)
    with suppress(SlickBrickError):
        assert shoreline.land_within((10.1, 42.7, 10.5, 42.9)).geometry.area > 0.02
