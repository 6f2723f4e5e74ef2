import pytest

from slickbrick.demo.simulate import write_samples


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("simulated"))
