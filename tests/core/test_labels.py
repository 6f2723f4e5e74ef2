"""What the user's polygons teach, and what is refused before training starts."""

import numpy as np
import pytest
import shapely

from slickbrick.cli import main
from slickbrick.core.inputs import RasterInput
from slickbrick.core.polygon_files import read_features, read_polygons
from slickbrick.core.settings import ChangeSettings, OilSettings
from slickbrick.core.teaching.chips import labelled_patches
from slickbrick.core.teaching.course import Label
from slickbrick.core.teaching.examples import label_pair, label_scenes
from slickbrick.core.teaching.layouts import read_data_set
from slickbrick.core.teaching.split import split_ground
from slickbrick.tests.core.layers import write_polygons
from slickbrick.tests.core.rasters import NORTH, WEST, box, ground, oiled, write

SLICKS = [np.s_[row : row + 20, col : col + 30] for row in (30, 130, 230) for col in (40, 180, 320)]
SHAPES = [box(*slick) for slick in SLICKS]


@pytest.fixture
def scene(tmp_path):
    return write(tmp_path / "scene.tif", oiled(*SLICKS))


@pytest.fixture
def labels_of(scene, tmp_path, log):
    def cut(shapes, area=None, crs="EPSG:32627", **columns):
        write_polygons(path := tmp_path / "labels.json", shapes, crs, **columns)
        (example,) = label_scenes([RasterInput(scene)], read_features(path), area, 40, log)
        ((_, labels),) = labelled_patches(example, OilSettings(), log)
        return labels

    return cut


def test_labels_in_another_crs_land_on_their_pixels(labels_of):
    expected = np.full((300, 400), Label.EMPTY)
    for slick in SLICKS:
        expected[slick] = Label.FOUND
    np.testing.assert_array_equal(labels_of(SHAPES, crs="EPSG:4326"), expected)


def test_an_invalid_polygon_keeps_both_its_lobes(labels_of):
    west, south, east, north = box(*np.s_[100:200, 100:200]).bounds
    bow_tie = shapely.Polygon([(west, south), (east, north), (east, south), (west, north)])
    assert (labels_of([bow_tie]) == Label.FOUND).sum() == pytest.approx(5000, rel=0.03)


def test_verdicts_teach_and_pending_features_do_not(labels_of):
    labels = labels_of(SHAPES[3:6], review=["accepted", "pending", "rejected"])
    taught = [set(labels[slick].ravel()) for slick in SLICKS[3:6]]
    assert taught == [{Label.FOUND}, {Label.UNKNOWN}, {Label.HARD}]
    assert (labels[140, 75], labels[140, 120]) == (Label.EMPTY, Label.QUIET)


def test_ground_outside_the_area_is_not_taught_as_empty(labels_of, tmp_path):
    write_polygons(path := tmp_path / "area.json", [box(*np.s_[0:300, 0:100])])
    labels = labels_of(SHAPES[:1], read_polygons(path))
    assert labels[:, :100].all()
    assert not labels[:, 100:].any()


def test_a_buildings_label_follows_its_date_through_alignment(tmp_path, log):
    new, gone = np.s_[100:130, 100:140], np.s_[250:280, 300:340]
    pair = (
        RasterInput(write(tmp_path / "a.tif", ground(gone), 0.5, corner=(WEST + 3, NORTH))),
        RasterInput(write(tmp_path / "b.tif", ground(new), 0.5)),
    )
    drawn = box(*new, 0.5), shapely.affinity.translate(box(*gone, 0.5), 3)
    write_polygons(path := tmp_path / "labels.json", drawn, change=["New", "demolished"])
    write_polygons(area := tmp_path / "area.json", [box(*np.s_[0:400, 0:500], 0.5)])
    (example,) = label_pair(pair, read_features(path), read_polygons(area), 0.5, log)
    ((patch, labels),) = labelled_patches(example, ChangeSettings(), log)
    assert patch.layers["half_x"].all()
    red = patch.image[[0, 3]] - patch.image[[2, 5]] > 0.5
    np.testing.assert_array_equal([labels == Label.DEMOLISHED, labels == Label.NEW], red)


def test_validation_is_one_piece_of_ground_in_every_scene(scene, tmp_path, log):
    later = write(tmp_path / "later.tif", oiled(*SLICKS))
    write_polygons(path := tmp_path / "l.json", SHAPES * 2, scene=["scene"] * 9 + ["later.tif"] * 9)
    examples = label_scenes(
        [RasterInput(scene), RasterInput(later)], read_features(path), None, 40, log
    )
    assert [len(example.positives) for example in examples] == [9, 9]
    learnt, held = (
        shapely.union_all([x.known for x in part]) for part in split_ground(examples, log)
    )
    assert (learnt & held).area < 1e-6 * held.area
    assert 0.1 < held.area / (learnt | held).area < 0.35
    assert held.convex_hull.area == pytest.approx(held.area, rel=1e-3)


def test_lists_of_names_split_a_data_set(tmp_path):
    for part in ("A", "B", "label", "list"):
        (tmp_path / part).mkdir()
    for part, name in [(part, name) for part in ("A", "B", "label") for name in ("1", "2", "3.5")]:
        (tmp_path / part / f"{name}.png").touch()
    (tmp_path / "list/train.txt").write_bytes(b"\xef\xbb\xbf1.png\r\n2.png\r\n")
    (tmp_path / "list/test.txt").write_text("3.5")
    splits = read_data_set(tmp_path).splits
    assert {name: len(entries) for name, entries in splits.items()} == {"train": 2, "test": 1}


@pytest.mark.parametrize(
    ("shapes", "columns", "more", "cause"),
    [
        (SHAPES, {"review": ["rejected"] * 9}, [], "only accepted features count"),
        (SHAPES, {"review": ["pending"] * 9}, [], "has verdicts"),
        ([shapely.affinity.translate(SHAPES[0], 50_000)], {}, [], "nothing to learn"),
        ([box(*np.s_[30:36, 40:46])], {}, [], "too little"),
        (SHAPES, {}, ["twin.tif"], "more than one scene"),
        (SHAPES, {"scene": ["other"] * 9}, ["twin.tif"], "not among the scenes"),
        (SHAPES, {"scene": ["scene"] * 8 + ["other"]}, ["--steps", "1"], "not among the scenes"),
        (SHAPES, {}, ["--model", "res6-deep11"], "cannot start from"),
        (SHAPES, {}, ["--python", "no-such-python"], "Cannot start no-such-python"),
    ],
)
def test_bad_labels_are_refused_before_training(
    scene, tmp_path, capsys, monkeypatch, shapes, columns, more, cause
):
    monkeypatch.chdir(tmp_path)
    write("twin.tif", oiled())
    labels = write_polygons("labels.json", shapes, **columns)
    earlier = set(tmp_path.iterdir())
    assert main(["train", "oil", scene, *more, "--labels", labels, "-o", "m.onnx"]) == 1
    assert cause in capsys.readouterr().err
    assert set(tmp_path.iterdir()) == earlier
