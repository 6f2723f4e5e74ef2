"""How results look: verdicts show in the outline, and the imagery shows through."""

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsEditorWidgetSetup,
    QgsFillSymbol,
    QgsRasterLayer,
    QgsRasterMinMaxOrigin,
    QgsRasterShader,
    QgsRendererCategory,
    QgsRuleBasedRenderer,
    QgsSimpleLineSymbolLayer,
    QgsSingleBandGrayRenderer,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from ..core.accuracy import FALSE_ALARM, HIT, MISS
from ..core.result import ACCEPTED, DEMOLISHED, MODIFIED, NEW, PENDING, REJECTED
from .facts import holds_changes
from .text import choice_text, tr

# Bright enough for dark sea and for roofs, and distinct to colour-blind eyes.
SLICK_COLOURS = {PENDING: "#ffb000", ACCEPTED: "#ff3d71"}
CHANGE_COLOURS = {NEW: "#00d0ff", DEMOLISHED: "#ff3d71", MODIFIED: "#ffb000"}
OUTCOME_COLOURS = {HIT: "#00d0ff", FALSE_ALARM: "#ff3d71", MISS: "#ffb000"}
REJECTED_COLOUR = "#b0b0b0"
SEARCHED_COLOUR = "#3d9bff"
# Marks a raster of ours, so that it is not offered as an input.
OUTPUT_PROPERTY = "slickbrick/output"


def style_detections(layer: QgsVectorLayer, *, filled: bool = True) -> None:
    """Style a layer of slicks or of building changes."""
    verdicts = {
        PENDING: f"coalesce(\"review\", '') NOT IN ('{ACCEPTED}', '{REJECTED}')",
        ACCEPTED: f"\"review\" = '{ACCEPTED}'",
    }
    root = QgsRuleBasedRenderer.Rule(None)

    def add(symbol: QgsFillSymbol, condition: str, label: str) -> None:
        root.appendChild(QgsRuleBasedRenderer.Rule(symbol, 0, 0, condition, label))

    if holds_changes(layer):
        for change, colour in CHANGE_COLOURS.items():
            for verdict, condition in verdicts.items():
                label = f"{choice_text(change)} · {choice_text(verdict)}"
                add(
                    _detection(colour, verdict, filled),
                    f"\"change\" = '{change}' AND {condition}",
                    label,
                )
    else:
        for verdict, condition in verdicts.items():
            add(
                _detection(SLICK_COLOURS[verdict], verdict, filled), condition, choice_text(verdict)
            )
    add(_dashed(REJECTED_COLOUR), f"\"review\" = '{REJECTED}'", choice_text(REJECTED))
    layer.setRenderer(QgsRuleBasedRenderer(root))

    choices = [{choice_text(verdict): verdict} for verdict in (PENDING, ACCEPTED, REJECTED)]
    layer.setEditorWidgetSetup(
        layer.fields().indexOf("review"), QgsEditorWidgetSetup("ValueMap", {"map": choices})
    )
    layer.setDisplayExpression('"id"')


def style_outcomes(layer: QgsVectorLayer) -> None:
    categories = [
        QgsRendererCategory(outcome, _detection(colour, ACCEPTED, True), choice_text(outcome))
        for outcome, colour in OUTCOME_COLOURS.items()
    ]
    layer.setRenderer(QgsCategorizedSymbolRenderer("outcome", categories))


def style_searched(layer: QgsVectorLayer) -> None:
    layer.setRenderer(QgsSingleSymbolRenderer(_dashed(SEARCHED_COLOUR)))


def style_scores(layer: QgsRasterLayer) -> None:
    """A heat map from 0 to 1, clear where the score is low."""
    ramp = QgsColorRampShader(0, 1)
    stops = {0.0: "#00501e78", 0.25: "#80a02d8c", 0.5: "#c0ff5a3c", 1.0: "#fffff078"}
    ramp.setColorRampItemList(
        [
            QgsColorRampShader.ColorRampItem(score, QColor(colour), str(score))
            for score, colour in stops.items()
        ]
    )
    shader = QgsRasterShader(0, 1)
    shader.setRasterShaderFunction(ramp)
    renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader)
    renderer.setClassificationMin(0)
    renderer.setClassificationMax(1)
    layer.setRenderer(renderer)
    layer.setCustomProperty(OUTPUT_PROPERTY, True)


def reveal_scene(layer: QgsRasterLayer) -> None:
    """QGIS stretches a scene to its brightest ship, which leaves the sea black.

    This stretches it to whatever is in view instead, unless the user has chosen a stretch.
    """
    renderer = layer.renderer()
    if not isinstance(renderer, QgsSingleBandGrayRenderer):
        return
    origin = QgsRasterMinMaxOrigin(renderer.minMaxOrigin())
    if origin.limits() == QgsRasterMinMaxOrigin.Limits.MinMax:
        origin.setLimits(QgsRasterMinMaxOrigin.Limits.CumulativeCut)
        origin.setExtent(QgsRasterMinMaxOrigin.Extent.UpdatedCanvas)
        origin.setCumulativeCutLower(0.005)
        renderer.setMinMaxOrigin(origin)
        layer.triggerRepaint()


def searched_name() -> str:
    return tr("Area searched")


def _detection(colour: str, verdict: str, filled: bool) -> QgsFillSymbol:
    accepted = filled and verdict == ACCEPTED
    fill = QColor(colour)
    fill.setAlphaF(0.3 if accepted else 0)
    return _outlined(fill, QColor(colour), 0.7 if accepted else 0.4, Qt.PenStyle.SolidLine)


def _dashed(colour: str) -> QgsFillSymbol:
    return _outlined(QColor(0, 0, 0, 0), QColor(colour), 0.3, Qt.PenStyle.DashLine)


def _outlined(fill: QColor, line: QColor, width_mm: float, pen: Qt.PenStyle) -> QgsFillSymbol:
    """On a dark casing, which keeps the line visible over speckle and rubble."""
    symbol = QgsFillSymbol.createSimple({"outline_style": "no"})
    symbol.setColor(fill)
    casing = QgsSimpleLineSymbolLayer(QColor(0, 0, 0, 110), width_mm + 0.4)
    for stroke in (casing, QgsSimpleLineSymbolLayer(line, width_mm, pen)):
        stroke.setPenJoinStyle(Qt.PenJoinStyle.RoundJoin)
        symbol.appendSymbolLayer(stroke)
    return symbol
