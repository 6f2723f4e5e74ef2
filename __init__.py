"""SlickBrick finds potential oil slicks in SAR scenes and building changes in image pairs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qgis.gui import QgisInterface

    from .plugin import Plugin


def classFactory(iface: "QgisInterface") -> "Plugin":
    """What QGIS calls. The late import lets the package load where there is no QGIS."""
    from .plugin import Plugin

    return Plugin(iface)
