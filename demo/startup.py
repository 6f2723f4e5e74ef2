"""What QGIS runs once it has opened the demonstration's project."""

from qgis import utils

window = utils.iface.mainWindow()
window.setGeometry(window.screen().availableGeometry())
utils.plugins["slickbrick"].show_dock()
