"""What training and export need of every network."""

from typing import Any

from torch import nn


class Network(nn.Module):
    """`forward` takes one NCHW batch and returns the `outputs` in 0..1, the main score first."""

    input_channels: int
    outputs: tuple[str, ...]
    enhancements: tuple[str, ...] = ()
    quantised: tuple[str, ...] = ()
    """The modules that lose nothing in 8-bit integers."""
    options: dict[str, Any]
    """The constructor's arguments, as JSON, which rebuild the network from a card."""
