"""CADNet's change attention."""

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

# Rows of the similarity matrix that exist at once. The paper's finest level has 16,384.
_ROWS = 1024


class ChangeAttention(nn.Module):
    """Spreads the difference of two dates along their similarity, within square windows.

    Both directions of the similarity are averaged, so the order of the dates does not matter.
    """

    def __init__(self, channels: int, window: int) -> None:
        super().__init__()
        self.window = window
        self.narrow = nn.Conv2d(channels, channels // 8, 1)
        self.scale = (channels // 8) ** -0.25
        self.gamma = nn.Parameter(torch.full((1,), 0.1))

    def forward(self, features: Tensor, difference: Tensor) -> Tensor:
        """`features` holds the earlier date's batch, then the later one's."""
        first, second = self._windows(self.narrow(features) * self.scale).chunk(2)
        values = self._windows(difference)
        spread = self._attend(first, second, values) + self._attend(second, first, values)
        batch, channels, height, width = difference.shape
        side = self.window
        tiled = spread.reshape(batch, height // side, width // side, side, side, channels)
        whole = tiled.transpose(2, 3).reshape(batch, height, width, channels).permute(0, 3, 1, 2)
        return whole * (self.gamma / 2).to(whole.dtype)

    def _windows(self, features: Tensor) -> Tensor:
        batch, channels, height, width = features.shape
        side = self.window
        tiled = features.permute(0, 2, 3, 1).reshape(
            batch, height // side, side, width // side, side, channels
        )
        return tiled.transpose(2, 3).reshape(-1, side * side, channels)

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        if self.window**2 <= _ROWS:
            return _weighted(queries, keys, values)
        slices = [queries[:, row : row + _ROWS] for row in range(0, self.window**2, _ROWS)]
        if not self.training:
            return torch.cat([_weighted(rows, keys, values) for rows in slices], 1)
        return torch.cat(
            [checkpoint(_weighted, rows, keys, values, use_reentrant=False) for rows in slices], 1
        )


def _weighted(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    return (queries @ keys.transpose(1, 2)).softmax(-1) @ values
