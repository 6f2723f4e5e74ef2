"""The folded settings of a tab, made from the engine's options and remembered."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from qgis.core import QgsRasterLayer, QgsSettings
from qgis.gui import QgsCollapsibleGroupBox, QgsDoubleSpinBox, QgsRasterBandComboBox
from qgis.PyQt.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from ..algorithms.base import Values
from ..algorithms.parameters import decimals
from ..algorithms.text import choice_text, tr, translate
from ..core.card import Card
from ..core.options import Option
from .widgets import narrow, push_button

# Facts about one image, which would be wrong for the next.
PER_IMAGE = ("BAND", "ACQUIRED", "PIXEL_SIZE")


class _Number(QgsDoubleSpinBox):
    """One step below its minimum stands for an empty value."""

    def __init__(self, option: Option) -> None:
        super().__init__()
        self._optional = option.default is None
        self._start: float | None = None
        step = 10 ** -decimals(option)
        self.setDecimals(decimals(option))
        self.setRange((option.minimum or 0) - step * self._optional, option.maximum)
        self.setSingleStep(step)
        self.setMinimumWidth(100)
        if self._optional:
            self.setClearValue(self.minimum(), tr("Default"))
        else:
            self.setClearValue(option.default)
        self.edited = self.valueChanged

    def show_default(self, value: float) -> None:
        self._start = value
        self.setSpecialValueText(tr("Default") + f" ({self.textFromValue(value)})")

    def stepBy(self, steps: int) -> None:
        if self.get() is None and self._start is not None:
            self.setValue(self._start)
        super().stepBy(steps)

    def get(self) -> float | None:
        return None if self._optional and self.value() == self.minimum() else float(self.value())

    def put(self, value: Any) -> None:
        self.setValue(self.minimum() if value is None else float(value))


class _Flag(QCheckBox):
    def __init__(self, option: Option) -> None:
        super().__init__(translate(option.label))
        self.edited = self.toggled

    def get(self) -> bool:
        return bool(self.isChecked())

    def put(self, value: Any) -> None:
        self.setChecked(str(value).lower() == "true")


class _Choice(QComboBox):
    def __init__(self, option: Option) -> None:
        super().__init__()
        for choice in option.choices:
            narrow(self).addItem(choice_text(choice), choice)
        self.edited = self.currentIndexChanged

    def get(self) -> str:
        return str(self.currentData())

    def put(self, value: Any) -> None:
        self.setCurrentIndex(max(0, self.findData(value)))


class _Band(QgsRasterBandComboBox):
    def __init__(self, option: Option) -> None:
        super().__init__()
        narrow(self).setShowNotSetOption(True, tr("Automatic"))
        self.edited = self.bandChanged

    def get(self) -> int | None:
        return int(self.currentBand()) if self.currentBand() > 0 else None

    def put(self, value: Any) -> None:
        self.setBand(value or -1)


class _Time(QLineEdit):
    def __init__(self, option: Option) -> None:
        super().__init__()
        self.setPlaceholderText(tr("From the scene"))
        self.edited = self.textChanged

    def get(self) -> str | None:
        return self.text().strip() or None

    def put(self, value: Any) -> None:
        self.setText(value or "")


_EDITORS: dict[str, Any] = {
    "number": _Number,
    "flag": _Flag,
    "choice": _Choice,
    "band": _Band,
    "time": _Time,
}


class AdvancedSettings(QgsCollapsibleGroupBox):
    def __init__(self, task: str, options: Iterable[Option]) -> None:
        super().__init__()
        self.setObjectName(f"SlickBrickAdvanced-{task}")
        self.setCollapsed(True)
        self._prefix = f"slickbrick/{task}/"
        self._options = [option for option in options if option.kind in _EDITORS]
        self.editors = {option.id: _EDITORS[option.kind](option) for option in self._options}
        self._form = QFormLayout(self)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for option in sorted(self._options, key=lambda option: option.kind == "flag"):
            editor = self.editors[option.id]
            editor.setToolTip(f"<p>{translate(option.help)}</p>")
            editor.put(QgsSettings().value(self._prefix + option.id, option.default))
            editor.edited.connect(partial(self._remember, option))
            if option.kind == "flag":
                self._form.addRow(editor)
            else:
                self._form.addRow(translate(option.label), editor)
        self.reset_button = push_button(tr("Restore defaults"), self._reset)
        self._form.addRow(self.reset_button)
        self._count_changes()

    def add_first(self, label: str, widget: QWidget) -> None:
        self._form.insertRow(0, label, widget)

    def values(self) -> Values:
        return {name: editor.get() for name, editor in self.editors.items()}

    def set_image(self, layer: QgsRasterLayer | None) -> None:
        for name, editor in self.editors.items():
            if isinstance(editor, _Band):
                editor.setLayer(layer)
            if name in PER_IMAGE:
                editor.put(None)

    def set_card(self, card: Card) -> None:
        self.editors["THRESHOLD"].show_default(card.threshold)

    def _reset(self) -> None:
        for option in self._options:
            self.editors[option.id].put(option.default)

    def _remember(self, option: Option, *_: object) -> None:
        value = self.editors[option.id].get()
        if value == option.default or option.id in PER_IMAGE:
            QgsSettings().remove(self._prefix + option.id)
        else:
            QgsSettings().setValue(self._prefix + option.id, value)
        self._count_changes()

    def _count_changes(self) -> None:
        """In the title, so that a setting from last week is not a surprise while folded."""
        count = sum(self.editors[option.id].get() != option.default for option in self._options)
        self.reset_button.setEnabled(count > 0)
        self.setTitle(tr("Advanced ({count} changed)", count=count) if count else tr("Advanced"))
