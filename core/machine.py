"""The cores and memory of this process."""

import ctypes
import os
import sys


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def release_memory() -> None:
    """The GNU C library keeps what threads have freed, so that QGIS would grow and grow."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
