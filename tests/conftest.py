"""Makes the checkout importable as `slickbrick`, whatever its folder is called."""

import importlib.util
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[1]

if "slickbrick" not in sys.modules:
    spec = importlib.util.spec_from_file_location("slickbrick", ROOT / "__init__.py")
    sys.modules["slickbrick"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["slickbrick"])

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("SLICKBRICK_DATA")
    if not folder:
        pytest.skip("needs real imagery: set SLICKBRICK_DATA to its folder")
    return Path(folder)
