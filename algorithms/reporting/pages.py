"""The report's pages, laid out one at a time so that a long report takes no more memory."""

import math
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsAbstractLayoutIterator,
    QgsFeature,
    QgsLayout,
    QgsLayoutExporter,
    QgsProject,
)
from qgis.PyQt.QtCore import QRectF

from ...core.feedback import Feedback
from ...core.files import cannot_write, whole_file
from ...core.result import ACCEPTED, PENDING, REJECTED
from ..facts import field_text, measurements, time_text, utc, values_of, verdict_of
from ..styles import CHANGE_COLOURS, SEARCHED_COLOUR, SLICK_COLOURS
from ..text import area_text, choice_text, tr
from .contents import Contents
from .maps import draw_detection, draw_overview, position_text
from .sheet import GREY, HEIGHT, MARGIN, WIDTH, Sheet, text_format

BODY = WIDTH - 2 * MARGIN
PER_PAGE = 4
ROW, PICTURE = 63, 56
FOOT = HEIGHT - 16
DPI = 170


def export_pdf(contents: Contents, path: Path, feedback: Feedback) -> None:
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.dpi = DPI
    settings.textRenderFormat = Qgis.TextRenderFormat.AlwaysText
    settings.appendGeoreference = settings.exportMetadata = False
    pages = _Pages(contents, feedback)
    with whole_file(path) as draft:
        status, cause = QgsLayoutExporter.exportToPdf(pages, str(draft), settings)
        if pages.failure:
            raise pages.failure
        if status != QgsLayoutExporter.ExportResult.Success:
            raise cannot_write(path, cause)


class _Pages(QgsAbstractLayoutIterator):
    def __init__(self, contents: Contents, feedback: Feedback) -> None:
        super().__init__()
        self._contents, self._feedback = contents, feedback
        # A project of its own keeps the user's variables, labelling and layers out of the report.
        self._project = QgsProject()
        self._sheet = Sheet(self._project)
        self._number = 0
        self.failure: Exception | None = None

    def layout(self) -> QgsLayout:
        return self._sheet.layout

    def beginRender(self) -> bool:
        return True

    def endRender(self) -> bool:
        return True

    def count(self) -> int:
        return 1 + math.ceil(len(self._contents.features) / PER_PAGE)

    def filePath(self, base: str, extension: str) -> str:
        return base

    def next(self) -> bool:
        if self._number == self.count():
            return False
        try:
            self._feedback.progress(self._number / self.count())
            self._feedback.stop_if_cancelled()
            self._lay_out()
        except Exception as error:  # noqa: BLE001 - it cannot cross C++, so export_pdf raises it
            self.failure = error
            return False
        return True

    def _lay_out(self) -> None:
        sheet, contents = Sheet(self._project), self._contents
        if self._number == 0:
            _summary(sheet, contents)
        else:
            first = (self._number - 1) * PER_PAGE
            for place, feature in enumerate(contents.features[first : first + PER_PAGE]):
                _detection(sheet, MARGIN + place * (ROW + 2), contents, feature)
        self._number += 1
        small = text_format(7, GREY)
        sheet.rule(FOOT)
        sheet.text(f"SlickBrick · {contents.name}", MARGIN, FOOT + 2, BODY - 25, small)
        sheet.text(f"{self._number} / {self.count()}", MARGIN, FOOT + 2, BODY, small, right=True)
        self._sheet = sheet


def _summary(sheet: Sheet, contents: Contents) -> None:
    sheet.text(contents.title, MARGIN, MARGIN - 2, BODY, text_format(20, bold=True))
    sheet.text(_headline(contents), MARGIN, MARGIN + 9, BODY, text_format(10, GREY))
    totals = _totals(contents)
    for place, (label, value) in enumerate(totals.items()):
        x, width = MARGIN + place * BODY / len(totals), BODY / len(totals) - 2
        sheet.text(value, x, 35, width, text_format(13, bold=True))
        sheet.text(label, x, 42, width, text_format(8, GREY))
    draw_overview(sheet, QRectF(MARGIN, 50, BODY, 148), contents)
    _legend(sheet, 201, contents)

    facts = contents.provenance.facts() if contents.provenance else {}
    facts = facts or {tr("Model"): tr("This layer does not record how it was made.")}
    if times := sorted({_acquired_text(feature) for feature in contents.features} - {""}):
        facts = {tr("Acquired"): " – ".join(dict.fromkeys([times[0], times[-1]])), **facts}
    if contents.layer_filter:
        facts[tr("Layer filter")] = contents.layer_filter
    facts[tr("Reported")] = time_text(datetime.now(UTC))
    sheet.rule(209)
    _table(sheet, facts, QRectF(MARGIN, 212, BODY, FOOT - 220), 32)
    if contents.is_change:
        caveat = tr("A model found these changes. Those marked pending have not been reviewed.")
    else:
        caveat = tr("SAR alone cannot prove oil: calm water and natural films can look the same.")
    sheet.text(caveat, MARGIN, FOOT - 6, BODY, text_format(8, GREY))


def _headline(contents: Contents) -> str:
    if not contents.features:
        if contents.verdicts or contents.layer_filter:
            return tr("Nothing to report: every detection was rejected or filtered out.")
        return tr("Nothing found in the area searched.")
    if not contents.is_change:
        return tr("{count:,} reported, best score first.", count=len(contents.features))
    changes = Counter(str(feature["change"]) for feature in contents.features)
    kinds = " · ".join(f"{choice_text(change)} {changes[change]:,}" for change in CHANGE_COLOURS)
    return tr("{count:,} reported: {kinds}", count=len(contents.features), kinds=kinds)


def _totals(contents: Contents) -> dict[str, str]:
    areas = [values_of(feature).get("area_m2") for feature in contents.features]
    return {
        **{choice_text(v): f"{contents.verdicts[v]:,}" for v in (ACCEPTED, PENDING, REJECTED)},
        tr("Area reported"): area_text(None if None in areas else sum(filter(None, areas))),
        tr("Area searched"): contents.provenance.searched_text if contents.provenance else "–",
    }


def _legend(sheet: Sheet, y: float, contents: Contents) -> None:
    colours = CHANGE_COLOURS if contents.is_change else SLICK_COLOURS
    keys = {choice_text(key): colour for key, colour in colours.items() if contents.features}
    if contents.searched:
        keys[tr("Area searched")] = SEARCHED_COLOUR
    for place, (label, colour) in enumerate(keys.items()):
        x = MARGIN + place * BODY / 5
        sheet.box(QRectF(x, y + 0.5, 5, 3), "white", colour)
        sheet.text(label, x + 7, y, 28, text_format(8))


def _detection(sheet: Sheet, y: float, contents: Contents, feature: QgsFeature) -> None:
    values = values_of(feature)
    if contents.is_change:
        areas = [QRectF(MARGIN + date * (PICTURE + 2), y, PICTURE, PICTURE) for date in (0, 1)]
        for area, name in zip(areas, (tr("Before"), tr("After")), strict=True):
            sheet.text(name, area.left(), area.bottom() + 0.8, PICTURE, text_format(7.5, GREY))
        kind = choice_text(str(values.get("change", "")))
    else:
        areas, kind = [QRectF(MARGIN, y, 92, ROW - 3)], tr("Potential slick")
    draw_detection(sheet, areas, contents, feature)

    x = areas[-1].right() + 6
    width = WIDTH - MARGIN - x
    sheet.text(f"#{values.get('id', '')} {kind}", x, y - 0.5, width, text_format(11, bold=True))
    facts = {
        tr("Verdict"): choice_text(verdict_of(values.get("review"))),
        tr("Score"): f"{values.get('score', 0):.2f}",
        tr("Size"): area_text(values.get("area_m2")),
        **measurements(feature),
        tr("Position"): position_text(feature, contents),
        tr("Acquired"): _acquired_text(feature),
        tr("Note"): values.get("note", ""),
    }
    if values.get("at_edge"):
        facts[tr("Size")] += " · " + tr("may go on past the edge")
    _table(sheet, facts, QRectF(x, y + 6.5, width, ROW - 8), 16 if contents.is_change else 23)


def _table(sheet: Sheet, facts: dict[str, str], area: QRectF, label_width: float) -> None:
    """Long values wrap into whatever room the rows below them leave."""
    rows = [(label, value) for label, value in facts.items() if value]
    y, line = area.top(), 4.2
    for done, (label, value) in enumerate(rows, 1):
        room = int((area.bottom() - y) / line) - (len(rows) - done)
        sheet.text(label, area.left(), y, label_width - 1, text_format(8, GREY))
        x, width = area.left() + label_width, area.width() - label_width
        y += sheet.text(value, x, y, width, text_format(8), max_lines=max(1, room)) + 0.5


def _acquired_text(feature: QgsFeature) -> str:
    acquired = values_of(feature).get("acquired", "")
    try:
        return time_text(utc(acquired))
    except ValueError:
        return field_text(acquired)
