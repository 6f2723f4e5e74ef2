from dataclasses import replace

import numpy as np
import pytest
import torch

from slickbrick.core.assessment import compare
from slickbrick.core.catalog import companion_in, find_model, shipped_models
from slickbrick.core.detectors import Job
from slickbrick.core.errors import SlickBrickError
from slickbrick.core.feedback import Feedback
from slickbrick.core.inputs import RasterInput
from slickbrick.core.runtime import load_runtime
from slickbrick.core.settings import ChangeSettings
from slickbrick.demo.simulate import write_pair
from slickbrick.models.export import export, in_half_precision, recover
from slickbrick.models.networks import ARCHITECTURES
from slickbrick.models.recipes import RECIPES

SHIPPED = shipped_models("oil") + shipped_models("change")
QUIET = load_runtime().SessionOptions()
QUIET.log_severity_level = 3


def striped(network, shape):
    batch = torch.rand(
        2, network.input_channels, *shape, generator=torch.Generator().manual_seed(0)
    )
    if network.input_channels == 1:
        batch -= 6 * (torch.arange(shape[1]) % 64 < 9)
    return batch


def disagreement(network, graph, shape):
    batch = striped(network, shape)
    with torch.no_grad():
        expected = network(batch)
    session = load_runtime().InferenceSession(graph, sess_options=QUIET)
    found = session.run(network.outputs, {"input": batch.numpy()})
    return max(np.abs(a.numpy() - b).max() for a, b in zip(expected, found, strict=True))


@pytest.mark.parametrize("model", SHIPPED, ids=lambda model: model.card.name)
def test_a_shipped_models_weights_are_recovered_and_agree_with_onnx_runtime(model):
    network, card = recover(model.path, model.card.architecture)
    assert card == model.card
    assert disagreement(network, model.path.read_bytes(), (128, 192)) < 1e-3


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("slicknet", {}),
        ("res6-deep11", {"compare_in_score": False, "dark_only": False}),
        ("cadnet-light", {"levels": 1, "attention": []}),
        # The paper's DenseNet-169, on windows small enough for a test yet attended in slices.
        ("cadnet", {"attention_px": 96}),
    ],
)
def test_an_exported_network_agrees_with_torch_at_another_size(tmp_path, name, options):
    torch.manual_seed(0)
    card = RECIPES[name].card
    network = ARCHITECTURES[card.architecture](**card.options | options).eval()
    if name == "cadnet":
        card = replace(card, tiling=replace(card.tiling, size_px=96, multiple_px=96))
    export(network, replace(card, options=network.options), tmp_path / "m.onnx")
    side = card.tiling.multiple_px
    assert disagreement(network, (tmp_path / "m.onnx").read_bytes(), (side, 2 * side)) < 5e-3
    assert disagreement(network, companion_in(tmp_path / "m.onnx", "gpu"), (side, side)) < 0.02


@pytest.mark.parametrize("model", SHIPPED, ids=lambda model: model.card.name)
def test_a_shipped_model_keeps_its_scores_in_half_precision(model):
    network, _ = recover(model.path, model.card.architecture)
    assert disagreement(network, companion_in(model.path, "gpu"), (64, 128)) < 0.01
    # The runtime's CPU widens the twin again, whereas torch rounds after each layer as a GPU does.
    batch = striped(network, (64, 128))
    with torch.no_grad():
        torch.testing.assert_close(
            in_half_precision(network)(batch), network(batch), atol=0.01, rtol=0
        )


def test_the_cpu_twin_finds_what_the_network_does(tmp_path):
    path = find_model(None, "change").path
    network, card = recover(path, "cadnet")
    export(network, card, plain := tmp_path / "plain.onnx")
    assert b"QLinearConv" in companion_in(path, "cpu")
    assert companion_in(plain, "cpu") is None
    images = tuple(RasterInput(str(image)) for image in write_pair(tmp_path)[:2])
    found = (Job(images, ChangeSettings(model=str(m))).run(Feedback()) for m in (path, plain))
    assert compare(*(result.features for result in found)).assessment.by_area().iou > 0.9


def test_recovering_another_architecture_is_refused():
    with pytest.raises(SlickBrickError, match="is a slicknet network"):
        recover(SHIPPED[0].path, "cadnet")
