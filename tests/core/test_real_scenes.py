"""The shipped models on real imagery."""

import pytest
import shapely

from slickbrick.core.assess import assess
from slickbrick.core.image_files import labelled_images
from slickbrick.core.inputs import RasterInput
from slickbrick.tests.core.rasters import column


def test_the_outer_banks_trail_is_near_the_top_of_a_short_list(oil, data):
    result = oil(data / "scenes/s1-outer-banks/iw-vv.tiff", model=None)
    trail = shapely.LineString([(-74.42, 36.06), (-74.77, 36.30)]).buffer(0.03)
    assert any(trail.contains(found.geometry.centroid) for found in result.detections[:3])
    assert result.searched_m2 == pytest.approx(46e9, rel=0.02)
    assert sum(column(result, "area_m2")) < 0.003 * result.searched_m2


def test_ponds_inland_are_not_slicks(oil, data, log):
    assert not oil(next((data / "scenes/s1-db-utm").glob("*.tif")), model=None).detections
    assert "as decibels" in log


def test_joplins_buildings_are_demolished_and_its_rubble_is_not_new(change, data):
    scene = data / "scenes/joplin"
    kinds = column(change(scene / "before.tif", scene / "after.tif", model=None), "change")
    assert kinds.count("demolished") > max(80, 0.9 * len(kinds))


def test_a_levir_pair_gives_its_new_buildings(change, data, log):
    before, after, label = labelled_images(data / "buildings/levir/val", "A", "B", "label")[-1]
    found = change(before, after, model=None).features
    assert assess(found, RasterInput(str(label)), None, 0.5, log).assessment.by_area().f1 > 0.8
