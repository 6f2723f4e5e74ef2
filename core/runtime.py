"""Loading ONNX Runtime, and a model into it."""

import os
import threading
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Floats
from .catalog import Role, companion_in
from .errors import SlickBrickError
from .machine import cores

NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}
PROVIDERS = {
    "cuda": "CUDAExecutionProvider",
    "directml": "DmlExecutionProvider",
    "coreml": "CoreMLExecutionProvider",
    "cpu": "CPUExecutionProvider",
}
CPU_LANES = 2
FATAL_ONLY = 4

# CoreML chooses its own precision.
_TWINS: dict[str, Role] = {"cuda": "gpu", "directml": "gpu", "cpu": "cpu"}
_DIRECTML_TURN = threading.Lock()


def load_runtime() -> Any:
    """The onnxruntime module, without the usage reports that its builds send by default."""
    os.environ.update(NO_TELEMETRY)
    try:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
    # A broken build raises whatever its libraries do.
    except Exception as error:
        raise SlickBrickError(
            "ONNX Runtime is missing or does not load ({cause}). Install it from the SlickBrick "
            "panel in QGIS, or with pip for the command.",
            cause=error,
        ) from error
    return onnxruntime


def turn_on(device: str) -> Any:
    """DirectML takes one call at a time."""
    return _DIRECTML_TURN if device == "directml" else nullcontext()


@dataclass(frozen=True)
class Network:
    session: Any
    outputs: dict[str, bool]
    """Whether each has a value for each pixel."""
    scout: Any
    probe: Floats

    def shrink(self, device: str) -> None:
        """The runtime frees its pools only at the end of a run."""
        options = load_runtime().RunOptions()
        pools = "cpu:0;gpu:0" if device == "cuda" else "cpu:0"
        options.add_run_config_entry("memory.enable_memory_arena_shrinkage", pools)
        for session in filter(None, (self.session, self.scout)):
            answers(session, self.probe, options)


@lru_cache(maxsize=3)
def load_network(probe_px: int, path: Path, _version: tuple[int, int], device: str) -> Network:
    twin = companion_in(path, _TWINS[device]) if device in _TWINS else None
    session = _session(twin or path.read_bytes(), device)
    # Some devices fail only when they run.
    probe = np.zeros((1, session.get_inputs()[0].shape[1], probe_px, probe_px), np.float32)
    with turn_on(device):
        given = zip(session.get_outputs(), answers(session, probe), strict=True)
    outputs = {output.name: np.shape(maps) == probe[:, :1].shape for output, maps in given}
    # A GPU runs the network itself sooner than a CPU runs its scout.
    scout = companion_in(path, "scout") if device == "cpu" else None
    return Network(session, outputs, scout and _session(scout, device), probe)


def answers(session: Any, batch: Floats, options: Any = None) -> list[Floats]:
    return list(session.run(None, {session.get_inputs()[0].name: batch}, options))


def _session(network: bytes, device: str) -> Any:
    runtime = load_runtime()
    options = runtime.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    options.enable_mem_pattern = False
    # Threads that spin between operators would starve the reader.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if cores() <= CPU_LANES:
        options.intra_op_num_threads = 1
    provider: Any = PROVIDERS[device]
    if device == "cuda":
        # Finds the CUDA libraries that pip installed; it came after ONNX Runtime 1.20.
        if hasattr(runtime, "preload_dlls"):
            runtime.preload_dlls()
        provider = (provider, {"cudnn_conv_algo_search": "HEURISTIC"})
    session = runtime.InferenceSession(network, options, [provider], enable_fallback=0)
    # A provider that cannot start is dropped without an error.
    if session.get_providers()[0] != PROVIDERS[device]:
        raise RuntimeError(f"{PROVIDERS[device]} did not start")
    return session
