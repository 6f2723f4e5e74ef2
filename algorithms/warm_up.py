"""What a first detection would wait for, done ahead of it."""

from contextlib import suppress
from importlib import import_module

from ..core.catalog import DEFAULTS, find_model


def import_engine() -> None:
    """Always by one module, since two threads that enter SciPy apart can get half of it."""
    import_module("..core.detectors", __package__)


def warm_up() -> None:
    """For a worker thread. Whatever fails here fails again in a run, which explains it."""
    from ..core.runner import working_device

    with suppress(Exception):
        import_engine()
        import_module(".run", __package__)
        for task in DEFAULTS:
            working_device(find_model(None, task).path)
