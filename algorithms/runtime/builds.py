"""The builds of ONNX Runtime, and which suits this machine."""

import ctypes
import sys

BUILDS = ("cpu", "cuda", "directml")
CUDA_12 = 12_000


def offered_builds(platform: str = sys.platform) -> tuple[str, ...]:
    """The CPU build for macOS includes Core ML."""
    return {"win32": BUILDS, "linux": ("cpu", "cuda")}.get(platform, ("cpu",))


def best_build(platform: str = sys.platform) -> str:
    # DirectML drives any GPU, and is a hundredth of CUDA's download.
    if platform == "win32":
        return "directml"
    return "cuda" if platform == "linux" and cuda_driver_version() >= CUDA_12 else "cpu"


def requirement(build: str, platform: str = sys.platform) -> str:
    # 1.27 moved to CUDA 13, which drops many drivers and cards. CUDA 12 runs on all newer ones.
    if build == "cuda":
        return "onnxruntime-gpu[cuda,cudnn]>=1.21,<1.27"
    # Later releases may fail against the C++ runtime that QGIS bundles on Windows.
    old_runtime = platform == "win32" and sys.version_info < (3, 13)
    package = "onnxruntime-directml" if build == "directml" else "onnxruntime"
    return package + ("==1.20.*" if old_runtime else ">=1.20")


def cuda_driver_version() -> int:
    """Such as 12040 for CUDA 12.4, or 0 without NVIDIA's Linux driver."""
    version = ctypes.c_int(0)
    try:
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    except OSError:
        return 0
    return version.value
