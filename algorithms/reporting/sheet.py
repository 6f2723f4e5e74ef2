"""One A4 page of a QGIS layout, and the few things that a report draws on it. Units are mm."""

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsExpressionContextUtils,
    QgsFillSymbol,
    QgsLayout,
    QgsLayoutItem,
    QgsLayoutItemLabel,
    QgsLayoutItemMap,
    QgsLayoutItemShape,
    QgsLayoutSize,
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
    QgsTextFormat,
)
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFontMetricsF

WIDTH, HEIGHT, MARGIN = 210, 297, 16
INK, GREY, RULE, PAPER = "#1c2733", "#66717d", "#d5dae0", "#eef1f4"
MM_PER_PT = 25.4 / 72
LEADING = 1.3


def text_format(size_pt: float, colour: str = INK, *, bold: bool = False) -> QgsTextFormat:
    style = QgsTextFormat()
    style.setSize(size_pt)
    style.setColor(QColor(colour))
    style.setForcedBold(bold)
    style.setLineHeightUnit(Qgis.RenderUnit.Points)
    style.setLineHeight(size_pt * LEADING)
    return style


class Sheet:
    def __init__(self, project: QgsProject) -> None:
        self.layout = QgsLayout(project)
        self.layout.initializeDefaults()
        self.layout.undoStack().blockCommands(True)
        self.layout.pageCollection().page(0).setPageSize(QgsLayoutSize(WIDTH, HEIGHT))
        self._layers: list[QgsMapLayer] = []

    def text(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        style: QgsTextFormat,
        *,
        max_lines: int = 1,
        right: bool = False,
    ) -> float:
        """Returns the height that it took."""
        lines = _wrap(text, width, style, max_lines)
        label = QgsLayoutItemLabel(self.layout)
        # Through a variable, because a label would evaluate any [% %] in a name or a note.
        QgsExpressionContextUtils.setLayoutItemVariable(label, "text", "\n".join(lines))
        label.setText("[% @text %]")
        label.setTextFormat(style)
        label.setMargin(0)
        height = len(lines) * style.size() * LEADING * MM_PER_PT
        if right:
            label.setHAlign(Qt.AlignmentFlag.AlignRight)
        # Wider than measured, so that the label never wraps a line again.
        self._place(label, QRectF(x - 10 * right, y, width + 10, height + 2))
        return float(height)

    def box(self, area: QRectF, fill: str, outline: str = "") -> None:
        shape = QgsLayoutItemShape(self.layout)
        style = {"color": fill, "outline_color": outline, "outline_width": "0.4"}
        shape.setSymbol(
            QgsFillSymbol.createSimple(style | ({} if outline else {"outline_style": "no"}))
        )
        self._place(shape, area)

    def rule(self, y: float) -> None:
        self.box(QRectF(MARGIN, y, WIDTH - 2 * MARGIN, 0.2), RULE)

    def map(
        self,
        area: QRectF,
        layers: list[QgsMapLayer],
        crs: QgsCoordinateReferenceSystem,
        view: QgsRectangle,
    ) -> None:
        self._layers += layers
        picture = QgsLayoutItemMap(self.layout)
        self._place(picture, area)
        picture.setCrs(crs)
        picture.setKeepLayerSet(True)
        picture.setLayers(layers)
        picture.setBackgroundColor(QColor(PAPER))
        picture.zoomToExtent(view)
        if crs.isValid() and not crs.isGeographic():
            self._scale_bar(picture, area)

    def _scale_bar(self, picture: QgsLayoutItemMap, area: QRectF) -> None:
        """Maps are in metres. The bar is a round length near a quarter of the map's width."""
        quarter_m = picture.extent().width() / 4
        length_m = max(
            (n * 10**power for power in range(8) for n in (1, 2, 5) if n * 10**power <= quarter_m),
            default=1,
        )
        width = area.width() * length_m / picture.extent().width()
        x, y = area.left() + 1.5, area.bottom() - 7
        self.box(QRectF(x, y, max(width, 9) + 3, 5.5), "255,255,255,215")
        self.box(QRectF(x + 1.5, y + 3.9, width, 0.6), INK)
        label = f"{length_m // 1000} km" if length_m >= 1000 else f"{length_m} m"
        self.text(label, x + 1.5, y + 0.5, 30, text_format(6.5))

    def _place(self, item: QgsLayoutItem, area: QRectF) -> None:
        self.layout.addLayoutItem(item)
        item.attemptSetSceneRect(area)


def _wrap(text: str, width: float, style: QgsTextFormat, max_lines: int) -> list[str]:
    """At spaces, or anywhere in a name that is longer than a line. What is left is elided."""
    font = style.font()
    font.setBold(style.forcedBold())
    font.setPixelSize(100)
    metrics, limit = QFontMetricsF(font), width / (style.size() * MM_PER_PT) * 100
    lines: list[str] = []
    rest = " ".join(text.split())[: 200 * max_lines]
    while metrics.horizontalAdvance(rest) > limit and len(lines) < max_lines - 1:
        fits = max(1, len(metrics.elidedText(rest, Qt.TextElideMode.ElideRight, limit)) - 1)
        cut = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return [*lines, metrics.elidedText(rest, Qt.TextElideMode.ElideRight, limit)]
