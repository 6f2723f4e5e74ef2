"""Where installed runtimes live: in the profile, outside the plugin, so upgrades keep them.

Each install has a folder of its own, named by its time, because Windows locks a loaded library.
"""

import importlib
import shutil
import sys
import sysconfig
from pathlib import Path

from qgis.core import QgsApplication

PACKAGE = "onnxruntime"


def home(purpose: str = "runtime") -> Path:
    """One for each Python, since a profile can outlive a QGIS and its Python."""
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return Path(QgsApplication.qgisSettingsDirPath(), "slickbrick", purpose, python)


def installs(purpose: str = "runtime") -> list[Path]:
    """Oldest first. Drafts, whose names start with a dot, are not installs."""
    return sorted(home(purpose).glob("[0-9]*"))


def activate() -> bool:
    """Make the newest install the one to import. False if another is loaded until a restart."""
    folders = installs()
    if not folders:
        return True
    *older, newest = folders
    if loaded := sys.modules.get(PACKAGE):
        return Path(loaded.__file__ or "").is_relative_to(newest)
    # A failed import leaves the submodules that it reached.
    for name in [name for name in sys.modules if name.startswith(f"{PACKAGE}.")]:
        del sys.modules[name]
    # First on the path, to win over a broken copy. It holds nothing else that could be shadowed.
    ours = {str(folder) for folder in folders}
    sys.path[:] = [str(newest), *(entry for entry in sys.path if entry not in ours)]
    importlib.invalidate_caches()
    for folder in older:
        shutil.rmtree(folder, ignore_errors=True)
    return True
