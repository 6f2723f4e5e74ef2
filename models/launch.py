"""Starts training in a Python that need not have SlickBrick installed: launch.py FOLDER

The processes that draw samples import this file too, which is how they find the package.
"""

import importlib.util
import sys
from pathlib import Path

_spec = importlib.util.spec_from_file_location(
    "slickbrick", Path(__file__).resolve().parents[1] / "__init__.py"
)
if _spec and _spec.loader and "slickbrick" not in sys.modules:
    sys.modules["slickbrick"] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["slickbrick"])

if __name__ == "__main__":
    importlib.import_module("slickbrick.models.worker").main(Path(sys.argv[1]))
