import numpy as np
import pytest
import torch
from torch import nn

from slickbrick import commands
from slickbrick.cli import main
from slickbrick.core.catalog import companion_in, find_model, open_model
from slickbrick.core.detectors import Job
from slickbrick.core.feedback import Feedback
from slickbrick.core.inputs import RasterInput
from slickbrick.core.settings import OilSettings
from slickbrick.demo.simulate import write_scene
from slickbrick.models.networks.attention import ChangeAttention
from slickbrick.models.networks.cadnet import CADNet
from slickbrick.models.networks.renorm import BatchRenorm
from slickbrick.models.networks.res6 import Res6Deep11
from slickbrick.models.recipes import RECIPES, scout
from slickbrick.models.training import Budget, Lesson, train


def noise(rng):
    return {"input": rng.standard_normal((1, 4, 4), np.float32)}


def doubling():
    network = nn.Conv2d(1, 1, 1)

    def loss(batch):
        return (network(batch["input"]) - 2 * batch["input"]).square().mean()

    return Lesson(network, noise, loss, batch_size=4, learning_rate=0.1, weight_decay=0)


def test_training_learns_and_resumes_from_its_checkpoint(tmp_path):
    first = train(lesson := doubling(), Budget(0, 150), tmp_path / "checkpoint")
    assert lesson.network.weight.item() == pytest.approx(2, abs=0.3)
    steps = []
    train(doubling(), Budget(0, 160), tmp_path / "checkpoint", report=steps.append)
    assert steps[0].step == first.step + 1
    assert steps[0].loss < 0.2


def test_exchanging_the_dates_only_exchanges_the_building_maps():
    network, pair = CADNet().eval(), torch.rand(1, 6, 64, 128)
    with torch.no_grad():
        score, before, after, *rest = network(pair)
        exchanged = network(pair.roll(3, 1))
    torch.testing.assert_close(exchanged, (score, after, before, *rest))


def test_attention_in_slices_is_the_whole_similarity_matrix():
    attention, features = ChangeAttention(16, 40), torch.rand(2, 16, 40, 40)
    difference = (features[:1] - features[1:]).abs()
    first, second = (attention.narrow(features) * attention.scale).flatten(2)
    similarity = first.T @ second
    spread = (similarity.softmax(1) + similarity.T.softmax(1)) @ difference[0].flatten(1).T / 2
    expected = attention.gamma * spread.T.reshape(difference.shape)
    torch.testing.assert_close(attention(features, difference), expected)


def test_settled_renormalisation_trains_as_it_infers():
    layer, batch = BatchRenorm(3), 1.5 * torch.randn(8, 3, 16, 16) + 1
    layer.num_batches_tracked.fill_(10_000)
    inferred = layer.eval()(batch)
    torch.testing.assert_close(layer.train()(batch), inferred, atol=5e-3, rtol=0)


def test_res6_deep11_has_the_papers_shape():
    network, latent = Res6Deep11().eval(), []
    network.encoder[-1].register_forward_hook(lambda *call: latent.append(call[-1]))
    stages = network.stages(torch.zeros(1, 1, 256, 256))
    assert (len(network.encoder), len(network.decoder), len(stages)) == (6, 11, 3)
    assert latent[0].shape[2:] == (8, 8)


@pytest.fixture(scope="module")
def few_chips(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for source in data.glob("*/*/train/*"):
        (target := folder / source.relative_to(data)).mkdir(parents=True)
        for chip in sorted(source.iterdir())[: 2 if "levir" in source.parts else 12]:
            (target / chip.name).symlink_to(chip)
    return folder


@pytest.mark.parametrize(
    ("name", "task"), [("slicknet", "oil"), ("res6-deep11", "oil"), ("cadnet-light", "change")]
)
def test_the_command_goes_on_training_a_shipped_model(few_chips, tmp_path, name, task):
    parent, output = find_model(name, task), tmp_path / "child.onnx"
    where = ["--data", str(few_chips), "--start", str(parent.path), "-o", str(output)]
    assert main(["train", name, "--steps", "1", *where]) == 0
    assert open_model(output).card.training.startswith(f"{parent.card.training} Then ")
    assert list(tmp_path.iterdir()) == [output]


def test_a_scout_that_has_learnt_nothing_still_loses_no_slick(few_chips, tmp_path, monkeypatch):
    monkeypatch.setattr(scout, "_CHECKS", 40)
    where = ["--data", str(few_chips), "-o", str(output := tmp_path / "scouted.onnx")]
    assert main(["train", "scout", "slicknet", "--steps", "2", *where]) == 0
    assert companion_in(output, "scout") != companion_in(find_model(None, "oil").path, "scout")
    assert list(tmp_path.iterdir()) == [output]
    scene = (RasterInput(str(write_scene(tmp_path)[0])),)
    found = [Job(scene, OilSettings(model=m)).run(Feedback()) for m in (str(output), None)]
    assert found[0].detections == found[1].detections != []


def test_the_command_offers_every_recipe():
    assert set(commands.train.RECIPES) == set(RECIPES)
