"""From labelled examples to a validated model."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..catalog import open_model, replace_card
from ..child import Python
from ..errors import Message, SlickBrickError
from ..feedback import Feedback
from ..files import check_distinct, whole_file, writing
from ..frame import Frame
from ..gdal_scope import gdal_scope
from ..settings import OilSettings, Settings
from ..shapes import union
from .chips import Stock, cut_chips
from .course import CHIPS, MODEL, Label
from .examples import Example
from .implants import implanted
from .outcome import Outcome
from .plan import Plan
from .split import split_ground
from .trainer import lacking, run_training
from .validation import calibrate, score, trial
from .workspace import leave_brief, workspace

LEAST_GROUND_PX = 128**2
LEAST_POSITIVE_PX = 200


@gdal_scope()
def teach(
    plan: Plan,
    examples: list[Example],
    output: Path,
    python: Python,
    feedback: Feedback,
    validation: list[Example] | None = None,
) -> Outcome:
    """Without `validation`, part of the examples' ground is set aside for it."""
    _check_inputs(plan, examples, output, python, feedback)
    training, validation = (
        (examples, validation) if validation else split_ground(examples, feedback)
    )
    if not (training and validation):
        raise _too_little()
    reading = judging = replace(plan.reading, model=str(plan.parent.path))
    with workspace(output) as folder:
        if plan.from_clean_sea:
            validation = implanted(validation, reading, folder / CHIPS, feedback.stretch(0, 0))
            judging = OilSettings(model=reading.model, device=reading.device, scaling="db")
        parents = (
            score(validation, judging, feedback.stretch(0, 0.02).hushed()) if validation else None
        )
        if not (parents and parents.true_areas.any()):
            raise _too_little()
        if plan.fine_tunes and not plan.from_clean_sea:
            training = _with_false_alarms(training, reading, feedback.stretch(0.02, 0.05).hushed())
        cutting = reading if plan.fine_tunes else replace(reading, model=None)
        stock = cut_chips(training, cutting, folder / CHIPS, feedback.stretch(0.05, 0.08).hushed())
        _check_stock(stock, plan, feedback)
        leave_brief(folder, plan.brief(stock.fingerprint), feedback)

        losses = run_training(python, folder, feedback.stretch(0.08, 0.92))

        feedback.inform(Message("Choosing the threshold on the validation ground."))
        model = folder / MODEL
        card = plan.card(open_model(model).card, output, examples)
        card = calibrate(model, card, validation, judging, feedback.stretch(0.92, 0.98).hushed())
        replace_card(model, card)
        ours = score(
            validation, replace(judging, model=str(model)), feedback.stretch(0.98, 1).hushed()
        )
        outcome = Outcome(card, plan.parent.card, ours, parents, losses)
        replace_card(model, replace(card, scores=outcome.scores))
        with whole_file(output) as draft, writing(output):
            shutil.copyfile(model, draft)
    if not outcome.is_better:
        feedback.warn(Message("It is no better than its parent. Try more labels or more minutes."))
    return outcome


def _check_inputs(
    plan: Plan, examples: list[Example], output: Path, python: Python, feedback: Feedback
) -> None:
    if output.suffix.lower() != ".onnx":
        raise SlickBrickError("{path} must end with .onnx.", path=output)
    check_distinct([plan.parent.path], [output])
    if all(example.known.is_empty for example in examples) and (
        plan.from_clean_sea or not any(len(example.positives) for example in examples)
    ):
        raise SlickBrickError(
            "No labelled ground lies on the imagery. Check the polygons, their CRS, and that a "
            "reviewed layer has verdicts."
        )
    if not (plan.from_clean_sea or any(len(example.positives) for example in examples)):
        raise SlickBrickError(
            "There is nothing to learn: no polygon lies on the imagery inside the labelled area. "
            "Of a reviewed layer, only accepted features count."
        )
    if missing := lacking(python, feedback):
        raise SlickBrickError(
            "Training needs {packages}, which {python} lacks. Choose another Python, or install "
            "them: in QGIS with “Set up training”, and elsewhere with SlickBrick’s train extra.",
            packages=missing,
            python=python.program,
        )


def _too_little() -> SlickBrickError:
    return SlickBrickError(
        "There is too little to learn from once a fifth is kept for validation. Label a larger "
        "area with more objects, on ground that has data and is not masked as land."
    )


def _check_stock(stock: Stock, plan: Plan, feedback: Feedback) -> None:
    ground, positive = stock.count(Label.QUIET), stock.count(Label.FOUND)
    if ground < LEAST_GROUND_PX or (positive < LEAST_POSITIVE_PX and not plan.from_clean_sea):
        raise _too_little()
    feedback.inform(
        Message(
            "Learning from {ground:,} pixels, of which {positive:,} are outlined.",
            ground=stock.count(Label.EMPTY),
            positive=positive,
        )
    )


def _with_false_alarms(
    examples: list[Example], settings: Settings, feedback: Feedback
) -> list[Example]:
    """What the parent reports on empty ground is as instructive as what a reviewer rejects."""
    harder = []
    for example, comparison in zip(examples, trial(examples, settings, feedback), strict=True):
        reported = Frame(example.positives.crs_wkt).features(
            comparison.found[comparison.ious < 0.1]
        )
        harder.append(
            replace(example, rejected=union(np.append(reported.shapes, example.rejected)))
        )
    return harder
