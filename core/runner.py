"""Running a model on the best device that really works."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from .arrays import Floats
from .catalog import ModelFile, file_version, open_model
from .errors import CancelledError, Message, SlickBrickError
from .feedback import Feedback
from .machine import cores
from .runtime import CPU_LANES, FATAL_ONLY, PROVIDERS, answers, load_network, load_runtime, turn_on

_LABELS = {"cuda": "CUDA", "directml": "DirectML", "coreml": "CoreML", "cpu": "CPU"}
_GPU_BATCH_PX = 4 * 1024**2
_PROMISING = 0.5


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
            for name, provider in PROVIDERS.items()
            if device in ("auto", name) and provider in listed
        ]
        if not self._devices:
            raise SlickBrickError(
                "The installed ONNX Runtime cannot use {device}. Choose the automatic device, "
                "or install a build for it.",
                device=_LABELS[device],
            )
        self._options = load_runtime().RunOptions()
        self._options.log_severity_level = FATAL_ONLY
        self._start()

    @property
    def device(self) -> str:
        return _LABELS[self._devices[0]]

    @property
    def lanes(self) -> int:
        """How many threads may call `run` at once. Two keep busy the cores that one leaves idle."""
        return min(cores(), CPU_LANES) if self._devices == ["cpu"] else 1

    def require(self, outputs: Sequence[str]) -> None:
        if missing := [name for name in outputs if name not in self._network.outputs]:
            raise SlickBrickError(
                "{model} has no output named {output}. Choose another model.",
                model=self._model.path.name,
                output=missing[0],
            )
        if not all(self._network.outputs[name] for name in outputs):
            raise self._not_scores()

    def rules_out(self, batch: Floats) -> bool:
        """Whether the model's scout sees nothing that could become a detection."""
        scout = self._network.scout
        try:
            return bool(scout and answers(scout, batch)[0].max() < _PROMISING)
        except Exception as error:  # noqa: BLE001
            self._recover(error, 1)
            return False

    def run(self, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
        """For each output, one map a tile."""
        if len(batch) > self.batch_size:
            halves = [self.run(half, outputs) for half in np.array_split(batch, 2)]
            return [np.concatenate(maps) for maps in zip(*halves, strict=True)]
        results = [np.empty((len(batch), 1, *batch.shape[2:]), np.float32) for _ in outputs]
        try:
            with turn_on(self._devices[0]):
                self._infer(batch, dict(zip(outputs, results, strict=True)))
        # ONNX Runtime's errors share no base class but Exception.
        except Exception as error:  # noqa: BLE001
            self._recover(error, len(batch))
            return self.run(batch, outputs)
        if not all(maps.min() > -0.001 and maps.max() < 1.001 for maps in results):
            raise self._not_scores()
        return [maps[:, 0] for maps in results]

    def abort(self) -> None:
        """Stop the inference that another thread is running."""
        self._options.terminate = True

    def rest(self) -> None:
        """Give back the memory that inference took, which a cached session would keep."""
        # A device that has failed must not hide why the run ended.
        with suppress(Exception), turn_on(self._devices[0]):
            self._network.shrink(self._devices[0])

    def _infer(self, batch: Floats, results: dict[str, Floats]) -> None:
        """The device writes straight into the arrays."""
        session = self._network.session
        binding = session.io_binding()
        binding.bind_cpu_input(session.get_inputs()[0].name, np.ascontiguousarray(batch))
        for name, maps in results.items():
            binding.bind_output(name, "cpu", 0, np.float32, maps.shape, maps.ctypes.data)
        session.run_with_iobinding(binding, self._options)
        binding.synchronize_outputs()

    def _not_scores(self) -> SlickBrickError:
        return SlickBrickError(
            "{model} does not give a score from 0 to 1 for each pixel: its output is NaN, "
            "out of range or of another shape. Train or export it again.",
            model=self._model.path.name,
        )

    def _start(self) -> None:
        path, device = self._model.path, self._devices[0]
        try:
            self._network = load_network(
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
