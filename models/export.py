"""A network to one ONNX file with its card, and back again for fine-tuning."""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import compose, helper, numpy_helper
from torch import nn

from ..core.arrays import round_up
from ..core.card import METADATA_KEY, Card
from ..core.catalog import add_companion
from ..core.errors import SlickBrickError
from ..core.files import whole_file, writing
from .networks import ARCHITECTURES
from .networks.base import Network

OPSET = 17
_HALF = ".half"
_TWIN = "twin/"


def export(network: Network, card: Card, path: Path) -> None:
    """Weights keep their names and are not folded, so that `recover` finds them."""
    size_px = round_up(64, card.tiling.multiple_px)
    model = traced(network, size_px)
    _store_kernels_as_halves(model.graph)
    helper.set_model_props(model, {METADATA_KEY: card.to_json()})
    with whole_file(path) as draft, writing(path):
        onnx.save(model, draft)
        add_companion(draft, "gpu", _gpu_twin(network, size_px).SerializeToString())


def traced(network: Network, size_px: int) -> onnx.ModelProto:
    """For any batch and any multiple of that size."""
    axes = {0: "batch", 2: "height", 3: "width"}
    graph = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter is deprecated, but its successor folds batch norms into weights.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            (torch.rand(1, network.input_channels, size_px, size_px),),
            graph,  # type: ignore[arg-type]
            input_names=["input"],
            output_names=list(network.outputs),
            dynamic_axes=dict.fromkeys(("input", *network.outputs), axes),
            opset_version=OPSET,
            do_constant_folding=False,
            dynamo=False,
        )
    return onnx.load_from_string(graph.getvalue())


def in_half_precision(network: Network) -> Network:
    """A copy, between a float32 input and float32 outputs."""
    halved = copy.deepcopy(network).eval().requires_grad_(requires_grad=False)
    # A variance can overflow float16, so it is folded into the gain.
    for norm in (module for module in halved.modules() if isinstance(module, nn.BatchNorm2d)):
        mean, variance = norm.get_buffer("running_mean"), norm.get_buffer("running_var")
        norm.weight.mul_((variance + norm.eps).rsqrt())
        norm.bias.sub_(mean * norm.weight)
        norm.reset_running_stats()
    halved.register_forward_pre_hook(lambda _, inputs: inputs[0].half())
    halved.register_forward_hook(lambda _, __, outputs: tuple(maps.float() for maps in outputs))
    return halved.half()


def _gpu_twin(network: Network, size_px: int) -> onnx.ModelProto:
    """It borrows the kernels that the network stores, and has other names for all else."""
    twin = traced(in_half_precision(network), size_px)
    compose.add_prefix(twin, _TWIN, rename_inputs=False, rename_outputs=False, inplace=True)
    for kernel in _kernels(twin.graph):
        stored = kernel.name.removeprefix(_TWIN) + _HALF
        twin.graph.node.insert(0, helper.make_node("Identity", [stored], [kernel.name]))
        twin.graph.initializer.remove(kernel)
    return twin


def _kernels(graph: onnx.GraphProto) -> list[onnx.TensorProto]:
    return [tensor for tensor in graph.initializer if len(tensor.dims) == 4]


def _store_kernels_as_halves(graph: onnx.GraphProto) -> None:
    """Halve the file. ONNX Runtime widens the kernels once, when it loads them."""
    for tensor in _kernels(graph):
        name, halves = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(numpy_helper.from_array(halves, name + _HALF))
        widen = helper.make_node("Cast", [name + _HALF], [name], to=onnx.TensorProto.FLOAT)
        graph.node.insert(0, widen)


def recover(path: Path, architecture: str) -> tuple[Network, Card]:
    """The trainable network inside a model file."""
    model = onnx.load(path, load_external_data=False)
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    card = Card.from_json(metadata.get(METADATA_KEY, ""), path.name)
    if card.architecture != architecture:
        raise SlickBrickError(
            "{model} is a {found} network, and this training needs a {wanted}.",
            model=path.name,
            found=card.architecture,
            wanted=architecture,
        )
    weights = {
        tensor.name.removesuffix(_HALF): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in model.graph.initializer
    }
    # The exporter stores equal tensors once, and names the copies through Identity nodes.
    for node in model.graph.node:
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    try:
        network = ARCHITECTURES[architecture](**card.options)
        state = network.state_dict()
        network.load_state_dict(
            {name: weights[name] if old.is_floating_point() else old for name, old in state.items()}
        )
    except (KeyError, RuntimeError, TypeError) as error:
        raise SlickBrickError(
            "{model} does not hold the weights that its card describes, so it cannot be trained "
            "further. Use the file as SlickBrick wrote it.",
            model=path.name,
        ) from error
    return network.eval(), card
