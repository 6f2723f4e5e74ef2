"""Tiny real ONNX models whose answers are known."""

from dataclasses import replace

import onnx

from slickbrick.core.card import METADATA_KEY, Card, Tiling

# Whatever is 3 dB under the sea.
OIL = """
oil (float[n, 1, h, w] input) => (float[n, 1, h, w] score)
<float three = {3}, float steep = {-20}> {
    smooth = AveragePool <kernel_shape = [SIDE, SIDE], auto_pad = "SAME_UPPER"> (input)
    depth = Add (smooth, three)
    logit = Mul (depth, steep)
    score = Sigmoid (logit)
}"""

# A building is whatever is much redder than it is blue.
CHANGE = """
change (float[n, 6, h, w] input) => (float[n, 1, h, w] score, float[n, 1, h, w] before,
    float[n, 1, h, w] after, float[n, 1, h, w] modified, float[n, 1, h, w] attention)
<float[1, 6, 1, 1] first = {40, 0, -40, 0, 0, 0}, float[1, 6, 1, 1] second = {0, 0, 0, 40, 0, -40},
    float[1] bias = {-20}> {
    early = Conv (input, first, bias)
    late = Conv (input, second, bias)
    before = Sigmoid (early)
    after = Sigmoid (late)
    difference = Sub (before, after)
    score = Abs (difference)
    modified = Mul (before, after)
    attention = Identity (score)
}"""

CARD = Card("standin", "Stand-in", "oil", "", 40.0, Tiling(256, 32, 32), 0.5, 0.5, 4, "standin")


def write_model(path, graph, **card):
    model = onnx.parser.parse_model('<ir_version: 8, opset_import: ["" : 17]>' + graph)
    onnx.helper.set_model_props(model, {METADATA_KEY: replace(CARD, **card).to_json()})
    onnx.save(model, path)
    return str(path)


def oil_model(path, reach=0, **card):
    return write_model(path, OIL.replace("SIDE", str(2 * reach + 1)), **card)


def change_model(path, **card):
    return write_model(path, CHANGE, task="change", pixel_m=0.5, **card)
