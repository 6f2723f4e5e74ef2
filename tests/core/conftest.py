import pytest

from slickbrick.core.change import detect_changes
from slickbrick.core.gdal_scope import gdal_scope
from slickbrick.core.inputs import RasterInput
from slickbrick.core.oil import detect_oil
from slickbrick.core.settings import ChangeSettings, OilSettings
from slickbrick.tests.core import standins
from slickbrick.tests.core.rasters import Log

_ARGUMENTS = ("aoi", "land", "scores", "attention", "feedback")


@pytest.fixture(autouse=True, scope="module")
def _gdal():
    with gdal_scope():
        yield


@pytest.fixture(scope="session")
def oil_model(tmp_path_factory):
    return standins.oil_model(tmp_path_factory.mktemp("models") / "oil.onnx")


@pytest.fixture(scope="session")
def change_model(tmp_path_factory):
    return standins.change_model(tmp_path_factory.mktemp("models") / "change.onnx")


@pytest.fixture
def log():
    return Log()


def _runner(detect, settings, model, log):
    def run(*paths, **given):
        arguments = {name: given.pop(name) for name in _ARGUMENTS if name in given}
        rasters = [RasterInput(str(path)) for path in paths]
        chosen = settings(**{"model": model} | given)
        return detect(*rasters, chosen, **{"feedback": log} | arguments)

    return run


@pytest.fixture
def oil(oil_model, log):
    return _runner(detect_oil, OilSettings, oil_model, log)


@pytest.fixture
def change(change_model, log):
    return _runner(detect_changes, ChangeSettings, change_model, log)
