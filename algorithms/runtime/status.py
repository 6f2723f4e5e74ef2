"""Which ONNX Runtime is in use and on what device, and what a bug report needs."""

import importlib
import platform
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from qgis.core import Qgis, QgsApplication, QgsProjUtils
from qgis.PyQt.QtCore import QT_VERSION_STR

from ...core.errors import SlickBrickError
from ..text import render
from .builds import cuda_driver_version
from .location import PACKAGE, installs


@dataclass(frozen=True)
class Status:
    installed: bool
    version: str = ""
    device: str = ""
    problem: str = ""
    """Why an installed runtime does not work."""

    @property
    def ready(self) -> bool:
        return bool(self.device)


def require_runtime() -> None:
    if find_spec(PACKAGE) is None:
        raise SlickBrickError(
            "SlickBrick needs ONNX Runtime. Install it from the SlickBrick panel, "
            "or with the algorithm slickbrick:installruntime."
        )


def probe() -> Status:
    """Runs a real model, which can take seconds on a GPU."""
    if find_spec(PACKAGE) is None:
        return Status(installed=False)
    from ...core.catalog import find_model
    from ...core.runner import working_device
    from ...core.runtime import load_runtime

    try:
        version = load_runtime().__version__
        return Status(True, version, working_device(find_model(None, "oil").path))
    except SlickBrickError as error:
        return Status(True, problem=render(error.message))
    except Exception as error:  # noqa: BLE001 - a damaged native library may raise anything
        return Status(True, problem=f"{type(error).__name__}: {error}")


def diagnostics(status: Status, last_error: str) -> str:
    """In English, for whoever reads the report, and without the name of the home folder."""
    from ...core.version import VERSION

    runtime = sys.modules.get(PACKAGE)
    facts = {
        "SlickBrick": VERSION,
        "QGIS": f"{Qgis.version()} ({QgsApplication.locale()})",
        "System": platform.platform(),
        "Python": platform.python_version(),
        "Qt": QT_VERSION_STR,
        "PROJ": f"{QgsProjUtils.projVersionMajor()}.{QgsProjUtils.projVersionMinor()}",
        "GDAL": _version("osgeo.gdal"),
        **{name: _version(name) for name in ("numpy", "scipy", "shapely")},
        "ONNX Runtime": f"{status.version} {runtime.__file__}" if runtime else "not loaded",
        "Providers": ", ".join(runtime.get_available_providers())
        if status.ready and runtime
        else "",
        "Device": status.device,
        "CUDA driver": cuda_driver_version(),
        "Installed in the profile": ", ".join(map(str, installs())),
        "Runtime problem": status.problem,
        "Last error": last_error,
    }
    text = "\n".join(f"{name}: {value}" for name, value in facts.items() if value)
    return text.replace(str(Path.home()), "~")


def _version(package: str) -> str:
    try:
        return str(importlib.import_module(package).__version__)
    except ImportError as error:
        return str(error)
