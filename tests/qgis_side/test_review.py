import subprocess
import sys
import time

import pytest
from qgis.core import QgsRenderContext, QgsVectorLayer
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, QImage
from qgis.PyQt.QtTest import QTest

from slickbrick.algorithms.styles import style_detections
from slickbrick.tests.qgis_side.support import (
    add_raster,
    column,
    finish,
    pause,
    wait_until,
    write_detections,
)


@pytest.fixture
def review(dock):
    dock.tabs.setCurrentIndex(2)
    return dock.review


@pytest.fixture
def layer(review, project, tmp_path):
    layer = project.addMapLayer(write_detections(tmp_path / "slicks.gpkg", 5))
    style_detections(layer)
    pause()
    review.begin()
    return layer


def saved(layer, field="review"):
    return [value or None for value in column(layer.source().partition("|")[0], field)]


def press(review, keys):
    QTest.keyClicks(review.judge.table, keys)


def undo(review):
    QTest.keyClick(review.judge.table, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)


def slide(review, hundredths):
    review.slider.setValue(hundredths)
    pause(1)


def test_one_key_saves_a_verdict_and_goes_on_to_the_next(review, layer, desktop):
    press(review, "ara")
    assert saved(layer) == ["accepted", "rejected", "accepted", "pending", "pending"]
    assert desktop.canvas.center().distance(layer.getFeature(4).geometry().centroid().asPoint()) < 1
    assert review.totals.text().split() == [
        "2",
        "pending",
        "·",
        "2",
        "accepted",
        "·",
        "1",
        "rejected",
    ]
    assert not layer.isEditable()


def test_undo_takes_back_verdicts_and_notes_in_turn(review, layer):
    press(review, "a")
    QTest.keyClicks(review.judge.note, "a rig's wake")
    review.judge.next_button.click()
    assert saved(layer, "note") == [None, "a rig's wake", None, None, None]
    assert saved(layer)[1:] == ["pending"] * 4

    undo(review)
    assert (saved(layer, "note")[1], saved(layer)[0]) == (None, "accepted")
    undo(review)
    assert saved(layer) == ["pending"] * 5
    assert review.judge.table.currentIndex().row() == 0
    assert not review.judge.undo_button.isEnabled()


def test_each_verdict_has_its_own_look(review, layer):
    press(review, "ar")
    renderer, context = layer.renderer().clone(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    keys = []
    for feature in layer.getFeatures():
        context.expressionContext().setFeature(feature)
        keys.append(frozenset(renderer.legendKeysForFeature(feature, context)))
    renderer.stopRender(context)
    assert len(set(keys[:3])) == 3
    assert keys[2] == keys[3]


def test_the_slider_filters_list_and_layer_and_keeps_the_users_filter(review, layer):
    layer.setSubsetString('"id" = 1 OR "id" > 2')
    pause()
    slide(review, 70)
    assert column(layer, "id") == [1, 3]
    assert review.queue.rowCount() == 2
    assert "2\u00a0hidden" in review.totals.text()

    slide(review, 0)
    assert layer.subsetString() == '"id" = 1 OR "id" > 2'
    assert review.queue.rowCount() == 4


def test_a_filter_that_only_ends_like_the_sliders_is_the_users_own(review, layer):
    own = '("id" = 5) OR ("id" < 3) AND "score" >= 0.90'
    layer.setSubsetString(own)
    pause()
    assert [entry.number for entry in review.queue.entries[: review.queue.rowCount()]] == [1, 5]
    assert layer.subsetString() == own


def test_undo_reaches_a_detection_that_the_slider_hid(review, layer):
    press(review, "aa")
    slide(review, 95)
    undo(review)
    assert saved(layer)[:2] == ["accepted", "pending"]


def test_verdicts_and_filter_are_there_after_reopening_the_project(
    review, layer, project, tmp_path
):
    press(review, "ra")
    slide(review, 70)
    assert project.write(str(tmp_path / "night.qgz"))
    project.clear()
    assert review.queue is None
    assert project.read(str(tmp_path / "night.qgz"))
    pause()

    assert [entry.review for entry in review.queue.entries[:3]] == [
        "rejected",
        "accepted",
        "pending",
    ]
    assert (review.slider.value(), review.queue.rowCount()) == (70, 3)
    slide(review, 0)
    assert review.queue.rowCount() == 5


def test_the_list_follows_edits_made_elsewhere(review, layer):
    layer.startEditing()
    layer.deleteFeature(2)
    layer.changeAttributeValue(3, layer.fields().indexOf("review"), "rejected")
    pause()
    press(review, "a")
    assert saved(layer) == ["pending"] * 5
    assert "being edited" in review.notice.label.text()
    assert review.queue.tally() == {"accepted": 1, "rejected": 1, "pending": 2}

    layer.rollBack()
    pause()
    assert review.queue.tally() == {"pending": 5}


def test_selecting_on_the_map_goes_to_that_detection(review, layer):
    layer.selectByIds([4])
    press(review, "r")
    assert saved(layer).index("rejected") == 3


def test_a_verdict_that_cannot_be_saved_is_not_shown_as_saved(review, layer):
    layer.setReadOnly(True)
    press(review, "a")
    assert "read-only" in review.judge.notice.label.text()
    assert review.queue.tally() == {"pending": 5}


def test_a_note_that_could_not_be_saved_is_saved_later(review, layer):
    layer.setReadOnly(True)
    QTest.keyClicks(review.judge.note, "a rig's wake")
    QTest.keyClick(review.judge.note, Qt.Key.Key_Return)
    assert "read-only" in review.judge.notice.label.text()

    layer.setReadOnly(False)
    press(review, "a")
    assert (saved(layer)[0], saved(layer, "note")[0]) == ("accepted", "a rig's wake")


def test_a_note_being_typed_outlives_a_change_made_elsewhere(review, layer):
    QTest.keyClicks(review.judge.note, "half a thought")
    layer.setSubsetString('"id" < 4')
    pause()
    assert review.judge.note.text() == saved(layer, "note")[0] == "half a thought"


def test_undo_never_lands_on_another_feature_of_a_renumbered_shapefile(review, project, tmp_path):
    layer = project.addMapLayer(write_detections(tmp_path / "slicks.shp", 4))
    pause()
    review.begin()
    press(review, "aaa")
    layer.startEditing()
    layer.changeAttributeValue(3, layer.fields().indexOf("review"), "rejected")
    layer.deleteFeature(0)
    assert layer.commitChanges()
    pause()
    review.judge.undo_button.click()
    assert saved(layer)[-1] == "rejected"


def test_a_locked_geopackage_is_reported_and_takes_the_verdict_later(review, layer):
    press(review, "a")
    # Another process, because SQLite's file locks do not hold within one.
    code = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN IMMEDIATE')"
    command = [sys.executable, "-uc", f"{code}; print(); sys.stdin.read()", layer.source()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        press(review, "r")
    assert "locked" in review.judge.notice.label.text()
    assert review.queue.tally() == {"accepted": 1, "pending": 4}

    press(review, "r")
    assert saved(layer)[:3] == ["accepted", "rejected", "pending"]


def test_removing_the_layer_empties_the_tab(review, layer, project):
    QTest.keyClicks(review.judge.note, "half a thought")
    source = layer.source()
    project.removeMapLayer(layer)
    project.addMapLayer(QgsVectorLayer("Polygon", "parcels", "memory"))
    pause()
    assert "Nothing to review" in review.notice.label.text()
    assert column(source, "note")[0] == "half a thought"


def test_flip_and_swipe_show_each_date(dock, desktop, samples):
    # The earlier image is on top, where it would hide the later one.
    add_raster(samples.after, "after")
    add_raster(samples.before, "before")
    pause()
    dock.change.bar.button.click()
    finish(dock.change.bar)
    dock.change.bar.notice.button.click()
    compare, canvas = dock.review.judge.compare, desktop.canvas
    pause(100)
    wait_until(lambda: len(compare.curtain.pictures) == 2 and not canvas.isDrawing())

    def date_at(share):
        shown = canvas.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        points = [(int(shown.width() * share), y) for y in range(200, 500, 7)]
        errors = [
            sum(QColor(shown.pixel(*point)) != QColor(picture.pixel(*point)) for point in points)
            for _, picture in sorted(compare.curtain.pictures.items())
        ]
        assert errors[0] != errors[1]
        return ("before", "after")[errors[1] < errors[0]]

    assert (date_at(0.3), date_at(0.7)) == ("after", "after")
    press(dock.review, "f")
    assert (date_at(0.3), date_at(0.7)) == ("before", "before")
    compare.swipe.setValue(50)
    assert (date_at(0.3), date_at(0.7)) == ("before", "after")
    dock.tabs.setCurrentIndex(1)
    assert not compare.curtain.isVisible()


def test_review_stays_quick_with_100_000_features(review, desktop, project, tmp_path):
    layer = write_detections(tmp_path / "city.gpkg", 100_000, "change")
    desktop.canvas.setRenderFlag(False)

    def seconds(action):
        start = time.thread_time()
        action()
        return time.thread_time() - start

    assert seconds(lambda: (project.addMapLayer(layer), pause(), review.begin())) < 4
    assert seconds(lambda: press(review, "ar" * 5)) < 1
    assert seconds(lambda: slide(review, 90)) < 0.5
    assert review.queue.rowCount() == len(layer.allFeatureIds()) == 18_368
    desktop.canvas.setRenderFlag(True)
