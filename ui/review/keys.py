"""Single keys for review, which win over QGIS's own shortcuts only on the widgets watched."""

from collections.abc import Callable

from qgis.PyQt.QtCore import QEvent, QObject, Qt
from qgis.PyQt.QtGui import QKeySequence

Action = Callable[[], object]


class Keys(QObject):
    """A QShortcut would clash with QGIS's own on R and Undo, and then neither would fire."""

    def __init__(
        self,
        parent: QObject,
        actions: dict[Qt.Key, Action],
        undo: Action,
        active: Callable[[QObject], bool],
    ) -> None:
        super().__init__(parent)
        self._actions, self._undo, self._active = actions, undo, active

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        if event.matches(QKeySequence.StandardKey.Undo):
            action: Action | None = self._undo
        else:
            action = None if event.modifiers() else self._actions.get(event.key())
        if action is None or not self._active(watched):
            return False
        event.accept()
        # A key held a moment too long must not judge a run of detections unseen.
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            action()
        return True
