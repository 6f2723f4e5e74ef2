"""Networks that cost nothing, which show what the rest of the pipeline costs."""

from dataclasses import replace
from pathlib import Path

import onnx

from ...core.card import Task
from ...core.catalog import find_model, replace_card

_HEADER = '<ir_version: 8, opset_import: ["" : 17]> free'
_MAP = "float[n, 1, h, w]"
_GRAPHS: dict[Task, str] = {
    # Whatever is 5 dB under the sea.
    "oil": f"""({_MAP} input) => ({_MAP} score)
        {{ score = HardSigmoid <alpha = -1.0, beta = -4.5> (input) }}""",
    "change": f"""(float[n, 6, h, w] input)
        => ({_MAP} score, {_MAP} before, {_MAP} after, {_MAP} modified)
        <int64[1] zero = {{0}}, int64[1] one = {{1}}> {{
            red = Slice (input, zero, one, one)
            score = Sub (red, red)
            before = Identity (score)
            after = Identity (score)
            modified = Identity (score)
        }}""",
}


def free_model(folder: Path, task: Task) -> Path:
    """With the default model's card, and so its tiles."""
    path = folder / f"free-{task}.onnx"
    onnx.save(onnx.parser.parse_model(_HEADER + _GRAPHS[task]), path)
    replace_card(path, replace(find_model(None, task).card, name="free"))
    return path
