"""Chooses a shipped model, one that the user trained or a file, and shows its card."""

from html import escape
from pathlib import Path

from qgis.core import QgsSettings
from qgis.PyQt.QtCore import pyqtSlot
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from ..algorithms.own_models import NEWS, own_models
from ..algorithms.parameters import model_filter
from ..algorithms.text import render, tr, translate
from ..core.card import Card, Task
from ..core.catalog import find_model, shipped_models
from ..core.errors import SlickBrickError
from .widgets import Notice, narrow, paragraph, row, theme_icon, tool_button


def card_html(card: Card) -> str:
    sections = {
        tr("Terms of use"): [translate(card.terms)],
        tr("Limits"): [translate(card.limits)],
        tr("Defaults"): [
            tr(
                "Works at {pixel:g} m a pixel. Score threshold {threshold:.2f}.",
                pixel=card.pixel_m,
                threshold=card.threshold,
            )
        ],
        tr("Measured scores"): [
            f"{translate(name)}: {score:.3g}" for name, score in card.scores.items()
        ],
        tr("Parent model"): [translate(card.parent)],
        tr("Learnt from"): [f"{source.name}: {translate(source.terms)}" for source in card.sources],
        tr("Training"): [card.training],
    }
    html = f"<h2>{escape(translate(card.title))}</h2><p>{escape(translate(card.summary))}</p>"
    for heading, lines in sections.items():
        if any(lines):
            html += f"<h4 style='margin-top: 14px; margin-bottom: 0'>{heading}</h4>"
            html += "".join(f"<p style='margin: 3px 0'>{escape(line)}</p>" for line in lines)
    return html


class ModelPicker(QWidget):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self._key = f"slickbrick/{task}/MODEL"
        self._cards: dict[str, Card] = {}
        self.combo = narrow(QComboBox())
        self.setFocusProxy(self.combo)
        self.card_button = tool_button(
            theme_icon("mActionPropertiesWidget"), tr("Show the model’s card"), self._show_card
        )
        self.browse_button = tool_button(
            theme_icon("mActionFileOpen"), tr("Use your own model file"), self._browse
        )
        self.setLayout(row(self.combo, self.card_button, self.browse_button))
        # These two go under the picker, where they have the dock's whole width.
        self.terms = paragraph(small=True)
        self.notice = Notice()

        for model in shipped_models(task):
            self._add(model.card.name, model.card, translate(model.card.title))
        self._list_own()
        NEWS.trained.connect(self._list_own)
        self.combo.currentIndexChanged.connect(self._describe)
        remembered = QgsSettings().value(self._key, "")
        if remembered:
            self.choose(remembered)
        self._describe()

    def value(self) -> str:
        """The value of the MODEL parameter."""
        return str(self.combo.currentData())

    def card(self) -> Card:
        return self._cards[self.value()]

    def choose(self, name_or_path: str) -> None:
        if name_or_path not in self._cards:
            try:
                card = find_model(name_or_path, self._task).card
            except SlickBrickError as error:
                self.notice.say("error", render(error.message))
                return
            self._add(name_or_path, card, Path(name_or_path).name)
        self.notice.hide()
        self.combo.setCurrentIndex(self.combo.findData(name_or_path))

    @pyqtSlot()  # type: ignore[untyped-decorator]
    def _list_own(self) -> None:
        for model in own_models(self._task):
            path, card = str(model.path), model.card
            if path in self._cards:
                self.combo.setItemText(self.combo.findData(path), card.title)
                self._cards[path] = card
            else:
                self._add(path, card, card.title)
        if self.terms.text():
            self._describe()

    def _add(self, value: str, card: Card, label: str) -> None:
        self._cards[value] = card
        self.combo.addItem(label, value)

    def _describe(self) -> None:
        card = self.card()
        self.combo.setToolTip(f"<p>{escape(translate(card.summary))}</p>")
        lines = [tr("Terms of use – {terms}", terms=translate(card.terms) or tr("not stated"))]
        if card.parent:
            lines += [f"{translate(name)}: {score:g}" for name, score in card.scores.items()]
        self.terms.setText("\n".join(lines))
        # The default is remembered as such, so that an upgrade's better default takes over.
        QgsSettings().setValue(self._key, self.value() if self.combo.currentIndex() else "")

    def _browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self, tr("Use your own model file"), "", model_filter()
        )
        if path:
            self.choose(path)

    def _show_card(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(tr("Model card"))
        dialog.resize(560, 560)
        page = QTextBrowser()
        page.document().setDocumentMargin(14)
        page.setHtml(card_html(self.card()))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(dialog.reject)
        layout = QVBoxLayout(dialog)
        layout.addWidget(page)
        layout.addWidget(buttons)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
