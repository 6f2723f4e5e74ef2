"""The cores and memory of this process."""

import ctypes
import os
import sys


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def release_memory() -> None:
    """The GNU C library keeps what finished threads freed, so that QGIS would grow run by run."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
