from string import Formatter

import pytest
from qgis.core import QgsApplication, QgsProcessingException
from qgis.PyQt.QtCore import QTranslator

from slickbrick.i18n.update import CONTEXT, FOLDER, read_translations, source_strings, strings_in

KOREAN = FOLDER / "slickbrick_ko.ts"


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setattr(QgsApplication, "locale", lambda: "ko")


def test_every_string_is_translated():
    translations = read_translations(KOREAN)
    missing = [text for text in source_strings() if text not in translations]
    assert not missing, "Run `make i18n`, translate what it lists, and run it again."


def test_translations_keep_their_placeholders():
    for source, translation in read_translations(KOREAN).items():
        assert placeholders(translation) == placeholders(source), source


def test_the_compiled_translation_is_up_to_date():
    compiled = QTranslator()
    assert compiled.load(str(KOREAN.with_suffix(".qm")))
    for source, translation in read_translations(KOREAN).items():
        assert compiled.translate(CONTEXT.encode(), source.encode()) == translation


def test_strings_are_found_in_each_kind_of_call():
    code = 'tr("a" "b"); Message("c" if x else "d"); Option("ID", "flag", "e", "f"); other("g")'
    assert list(strings_in(code)) == ["ab", "c", "d", "e", "f"]
    with pytest.raises(ValueError, match="f-string"):
        list(strings_in('SlickBrickError(f"{x}")'))


def test_the_dock_the_toolbox_and_the_engine_speak_korean(korean, dock, run):
    assert dock.tabs.tabText(2) == "검토"
    algorithm = QgsApplication.processingRegistry().algorithmById("slickbrick:detectoilslicks")
    assert algorithm.parameterDefinition("MIN_AREA").description() == "최소 면적 (m²)"
    with pytest.raises(QgsProcessingException, match=r"none\.tif.*없습니다"):
        run("detectoilslicks", INPUT="none.tif")
