"""Small widgets that the whole dock uses. All take their colours from the theme."""

import re
from collections.abc import Callable
from typing import Literal

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

Tone = Literal["info", "success", "warning", "error"]

_TONES = {
    "info": ("60, 140, 230", "/mIconInfo.svg"),
    "success": ("50, 170, 80", "/mIconSuccess.svg"),
    "warning": ("240, 170, 0", "/mIconWarning.svg"),
    "error": ("230, 70, 60", "/mIconCritical.svg"),
}
_LONG_NAME = re.compile(r"\S{28,}")


def theme_icon(name: str) -> QIcon:
    return QgsApplication.getThemeIcon(f"/{name}.svg")


def paragraph(text: str = "", *, small: bool = False) -> QLabel:
    """Wraps, never widens the dock, and never takes a file's name for HTML."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setMinimumWidth(1)
    if small:
        label.setStyleSheet(f"QLabel {{ font-size: {label.font().pointSizeF() * 0.9:.1f}pt }}")
    return label


def narrow(combo: QComboBox) -> QComboBox:
    """Let a list of long names shrink with the dock."""
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(6)
    combo.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return combo


def tool_button(icon: QIcon, tip: str, action: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon)
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    button.clicked.connect(lambda: action())  # noqa: PLW0108 - drops the signal's argument
    return button


def push_button(text: str, action: Callable[[], object], icon: QIcon | None = None) -> QPushButton:
    button = QPushButton(icon or QIcon(), text)
    button.clicked.connect(lambda: action())  # noqa: PLW0108
    return button


def row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def _breakable(name: re.Match[str]) -> str:
    """A label wraps only between words, and would cut off a Sentinel product's name."""
    return re.sub(r"[_\\]", lambda mark: f"{mark[0]}\u200b", name[0])


class Notice(QFrame):
    """A tinted message, with a button for the next step where there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.tone: Tone = "info"
        self._icon = QLabel()
        self.label = paragraph()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._action: Callable[[], object] | None = None
        self.button = push_button("", self._act)
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        layout.addWidget(self._icon, 0, 0)
        layout.addWidget(self.label, 0, 1)
        layout.addWidget(self.button, 1, 1, Qt.AlignmentFlag.AlignLeft)
        layout.setColumnStretch(1, 1)
        self._reveal_soon = QTimer(self, singleShot=True, interval=50, timeout=self._reveal)
        self.hide()

    def say(
        self, tone: Tone, text: str, button: str = "", action: Callable[[], object] | None = None
    ) -> None:
        colour, icon = _TONES[tone]
        self.setStyleSheet(
            f"#notice {{ background: rgba({colour}, 36); border: 1px solid rgba({colour}, 150);"
            "border-radius: 4px } QLabel { background: transparent }"
        )
        self.tone, self._action = tone, action
        self._icon.setPixmap(QgsApplication.getThemeIcon(icon).pixmap(16, 16))
        self.label.setText(_LONG_NAME.sub(_breakable, text))
        self.button.setText(button)
        self.button.setVisible(action is not None)
        self.show()
        self._reveal_soon.start()

    def _reveal(self) -> None:
        """A message below the fold of a long form would go unseen."""
        parent = self.parent()
        while parent is not None and not isinstance(parent, QScrollArea):
            parent = parent.parent()
        if parent is not None and self.isVisible():
            parent.ensureWidgetVisible(self, 0, self.height() // 2 + 4)

    def _act(self) -> None:
        if self._action:
            self._action()
