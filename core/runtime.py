"""Running a model on the best device that really works."""

import os
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Floats
from .catalog import ModelFile, file_version, network_in, open_model
from .errors import CancelledError, Message, SlickBrickError
from .feedback import Feedback
from .machine import cores

NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}

_PROVIDERS = {
    "cuda": "CUDAExecutionProvider",
    "directml": "DmlExecutionProvider",
    "coreml": "CoreMLExecutionProvider",
    "cpu": "CPUExecutionProvider",
}
_LABELS = {"cuda": "CUDA", "directml": "DirectML", "coreml": "CoreML", "cpu": "CPU"}
_GPU_BATCH_PX = 4 * 1024**2
_CPU_LANES = 2
_FATAL_ONLY = 4
_DIRECTML_TURN = threading.Lock()


def working_device(model_path: Path, device: str = "auto") -> str:
    return Runner(open_model(model_path), device, Feedback()).device


class Runner:
    """One run's use of a model. An automatic device gives way to the next one when it fails."""

    def __init__(self, model: ModelFile, device: str, feedback: Feedback) -> None:
        self._model = model
        self._feedback = feedback
        listed = load_runtime().get_available_providers()
        self._devices = [
            name
            for name, provider in _PROVIDERS.items()
            if device in ("auto", name) and provider in listed
        ]
        if not self._devices:
            raise SlickBrickError(
                "The installed ONNX Runtime cannot use {device}. Choose the automatic device, "
                "or install a build for it.",
                device=_LABELS[device],
            )
        self._options = load_runtime().RunOptions()
        self._options.log_severity_level = _FATAL_ONLY
        self._start()

    @property
    def device(self) -> str:
        return _LABELS[self._devices[0]]

    @property
    def lanes(self) -> int:
        """How many threads may call `run` at once. Two keep busy the cores that one leaves idle."""
        return min(cores(), _CPU_LANES) if self._devices == ["cpu"] else 1

    def require(self, outputs: Sequence[str]) -> None:
        present = {output.name for output in self._session.get_outputs()}
        if missing := [name for name in outputs if name not in present]:
            raise SlickBrickError(
                "{model} has no output named {output}. Choose another model.",
                model=self._model.path.name,
                output=missing[0],
            )

    def run(self, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
        """For each output, one map a tile."""
        if len(batch) > self.batch_size:
            halves = [self.run(half, outputs) for half in np.array_split(batch, 2)]
            return [np.concatenate(maps) for maps in zip(*halves, strict=True)]
        try:
            with _turn(self._devices[0]):
                feed = {self._session.get_inputs()[0].name: batch}
                results = self._session.run(list(outputs), feed, self._options)
        # ONNX Runtime's errors share no base class but Exception.
        except Exception as error:  # noqa: BLE001
            self._recover(error, len(batch))
            return self.run(batch, outputs)
        for maps in results:
            fits = maps.shape == (len(batch), 1, *batch.shape[2:])
            if not (fits and maps.min() > -0.001 and maps.max() < 1.001):
                raise SlickBrickError(
                    "{model} does not give a score from 0 to 1 for each pixel: its output is NaN, "
                    "out of range or of another shape. Train or export it again.",
                    model=self._model.path.name,
                )
        return [maps[:, 0] for maps in results]

    def abort(self) -> None:
        """Stop the inference that another thread is running."""
        self._options.terminate = True

    def _start(self) -> None:
        path, device = self._model.path, self._devices[0]
        try:
            self._session = _session(
                self._model.card.tiling.multiple_px, path, file_version(path), device
            )
        except Exception as error:  # noqa: BLE001
            self._give_way(error)
            return
        tile_px = self._model.card.tiling.size_px**2
        self.batch_size = 1 if device == "cpu" else max(1, _GPU_BATCH_PX // tile_px)

    def _recover(self, error: Exception, tiles: int) -> None:
        if self._options.terminate:
            raise CancelledError from error
        if tiles == 1:
            self._give_way(error)
            return
        self.batch_size = tiles // 2
        self._feedback.inform(
            Message(
                "{device} could not take {tiles} tiles at once, so the run goes on with fewer.",
                device=self.device,
                tiles=tiles,
            )
        )

    def _give_way(self, error: Exception) -> None:
        failed, cause = self.device, " ".join(str(error).split())[-300:]
        if len(self._devices) == 1:
            raise SlickBrickError(
                "{model} cannot run on {device}: {cause}",
                model=self._model.path.name,
                device=failed,
                cause=cause,
            ) from error
        del self._devices[0]
        self._feedback.warn(
            Message(
                "{device} failed, so the run goes on with {other}: {cause}",
                device=failed,
                other=self.device,
                cause=cause,
            )
        )
        self._start()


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


def _turn(device: str) -> Any:
    """DirectML takes one call at a time."""
    return _DIRECTML_TURN if device == "directml" else nullcontext()


@lru_cache(maxsize=3)
def _session(probe_px: int, path: Path, _version: tuple[int, int], device: str) -> Any:
    runtime = load_runtime()
    options = runtime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.enable_mem_pattern = False
    # Threads that spin between operators would starve the reader.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if cores() <= _CPU_LANES:
        options.intra_op_num_threads = 1
    provider: Any = _PROVIDERS[device]
    if device == "cuda":
        # Finds the CUDA libraries that pip installed; it came after ONNX Runtime 1.20.
        if hasattr(runtime, "preload_dlls"):
            runtime.preload_dlls()
        provider = (provider, {"cudnn_conv_algo_search": "HEURISTIC"})
    network = network_in(path, for_cpu=device == "cpu")
    session = runtime.InferenceSession(network, options, [provider], enable_fallback=0)
    # A provider that cannot start is dropped without an error, and some fail only when they run.
    if session.get_providers()[0] != _PROVIDERS[device]:
        raise RuntimeError(f"{_PROVIDERS[device]} did not start")
    if device != "cpu":
        source = session.get_inputs()[0]
        probe = np.zeros((1, source.shape[1], probe_px, probe_px), np.float32)
        session.run(None, {source.name: probe})
    return session
