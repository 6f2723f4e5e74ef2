"""The GDAL settings that the engine needs, kept from the rest of QGIS."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from osgeo import gdal, ogr, osr

_OPTIONS = {
    # Uncompressed TIFFs are read around the block cache, which is faster and holds no memory.
    "GTIFF_DIRECT_IO": "YES",
    # A mosaic's own threads would not see these options, and ours already fill the cores.
    "VRT_NUM_THREADS": "1",
    # Otherwise the missing end of a truncated JPEG is grey, with only a warning.
    "GDAL_ERROR_ON_LIBJPEG_WARNING": "TRUE",
}


class _Offline:
    """Keeps PROJ from fetching datum grids while any thread is inside: offline, that fails."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._was_enabled = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._was_enabled = osr.GetPROJEnableNetwork()
                osr.SetPROJEnableNetwork(False)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                osr.SetPROJEnableNetwork(self._was_enabled)


_OFFLINE = _Offline()


@contextmanager
def gdal_scope() -> Iterator[None]:
    """In this thread, GDAL raises RuntimeError and prints nothing."""
    with (
        gdal.quiet_errors(),
        gdal.ExceptionMgr(useExceptions=True),
        ogr.ExceptionMgr(useExceptions=True),
        osr.ExceptionMgr(useExceptions=True),
        gdal.config_options(_OPTIONS),
        _OFFLINE,
    ):
        yield


@contextmanager
def written(dataset: Any) -> Iterator[Any]:
    """Closes a dataset whose last writes may fail. An earlier error is the one that is raised."""
    try:
        yield dataset
    except BaseException:
        with suppress(RuntimeError):
            _close(dataset)
        raise
    _close(dataset)


def _close(dataset: Any) -> None:
    try:
        dataset.Close()
    finally:
        # If closing fails, the bindings of GDAL 3.10 would free the dataset a second time.
        if dataset.this is not None:
            dataset.thisown, dataset.this = False, None
