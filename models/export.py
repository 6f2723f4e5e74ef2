"""A network to one ONNX file with its card, and back again for fine-tuning."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from ..core.arrays import round_up
from ..core.card import METADATA_KEY, Card
from ..core.errors import SlickBrickError
from ..core.files import whole_file, writing
from .networks import ARCHITECTURES
from .networks.base import Network

OPSET = 17
_HALF = ".half"


def export(network: Network, card: Card, path: Path) -> None:
    """Weights keep their names and are not folded, so that `recover` finds them."""
    size_px = round_up(64, card.tiling.multiple_px)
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
    model = onnx.load_from_string(graph.getvalue())
    _store_kernels_as_halves(model.graph)
    helper.set_model_props(model, {METADATA_KEY: card.to_json()})
    with whole_file(path) as draft, writing(path):
        onnx.save(model, draft)


def _store_kernels_as_halves(graph: onnx.GraphProto) -> None:
    """Halve the file. ONNX Runtime widens the kernels once, when it loads them."""
    for tensor in graph.initializer:
        if len(tensor.dims) == 4 and tensor.data_type == onnx.TensorProto.FLOAT:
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
