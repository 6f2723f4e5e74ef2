"""A network's twin in 8-bit integers, which a CPU runs faster."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ..core.arrays import Pixels
from ..core.catalog import add_companion
from ..core.files import scratch_beside
from ..core.runtime import load_runtime
from .training import Sampler

_SAMPLES = 48


class _Examples:
    def __init__(self, sampler: Sampler) -> None:
        self._left = (sampler(np.random.default_rng(seed)) for seed in range(_SAMPLES))

    def get_next(self) -> dict[str, Pixels] | None:
        sample = next(self._left, None)
        return sample and {"input": sample["input"][None]}


def quantise(path: Path, modules: Sequence[str], sampler: Sampler) -> None:
    """Only those modules become integers, over the range of values that the samples give."""
    runtime = load_runtime()
    from onnxruntime import quantization

    with scratch_beside(path) as folder:
        folded, twin = folder / "folded.onnx", folder / "twin.onnx"
        options = runtime.SessionOptions()
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(folded)
        runtime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        nodes = [node.name for node in onnx.load(folded).graph.node]
        # It would advise a preparation that the folding above has done.
        logging.getLogger().setLevel(logging.ERROR)
        quantization.quantize_static(
            folded,
            twin,
            _Examples(sampler),
            quantization.QuantFormat.QOperator,
            per_channel=True,
            # Weights of seven bits cannot overflow on processors from before VNNI.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=[n for n in nodes if any(f"/{name}" in n for name in modules)],
        )
        model = onnx.load(twin)
    _pad_to_four_channels(model.graph)
    # An older runtime refuses the newer operator sets that this one lists but does not use.
    domains = {node.domain for node in model.graph.node}
    used = [entry for entry in model.opset_import if entry.domain in domains]
    twin_model = helper.make_model(model.graph, opset_imports=used, ir_version=model.ir_version)
    add_companion(path, "cpu", twin_model.SerializeToString())


def _pad_to_four_channels(graph: onnx.GraphProto) -> None:
    """The runtime's quick integer convolution takes channels in fours, and an image has three."""
    weights = {tensor.name: tensor for tensor in graph.initializer}
    index, first = next((i, n) for i, n in enumerate(graph.node) if n.op_type == "QLinearConv")
    kernel = weights[first.input[3]]
    widths = np.zeros((4, 2), np.int64)
    widths[1, 1] = -kernel.dims[1] % 4
    kernel.CopyFrom(
        numpy_helper.from_array(np.pad(numpy_helper.to_array(kernel), widths), kernel.name)
    )
    graph.initializer.append(numpy_helper.from_array(widths.T.ravel(), "padding"))
    pad = helper.make_node("Pad", [first.input[0], "padding"], ["padded"])
    first.input[0] = "padded"
    graph.node.insert(index, pad)
