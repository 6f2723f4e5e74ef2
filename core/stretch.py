"""Optical preparation shared by training and detection: any bit depth to one brightness scale."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Pixels

# A little headroom keeps the detail of roofs that are brighter than nearly all else.
CEILING = 1.25


@dataclass(frozen=True)
class Stretch:
    """Each band's black and white. Multiplying an image by any gain leaves the result the same."""

    black: Floats
    white: Floats

    @classmethod
    def of(cls, pixels: Pixels) -> "Stretch":
        """From valid pixels, one row a band."""
        dark, median, bright = np.percentile(pixels, (1, 50, 99.5), axis=1).astype(np.float32)
        # Neither end reaches the percentile on even ground, where it would only raise the noise.
        black = np.minimum(0.6 * dark, dark)
        white = np.maximum(bright, black + 1.8 * (median - black))
        return cls(black, np.where(white > black, white, black + 1))

    def apply(self, image: Pixels, out: Floats | None = None) -> Floats:
        """Bands first. NaN stays NaN."""
        scaled: Floats = np.subtract(image, self.black[:, None, None], out=out)
        scaled *= 1 / (self.white - self.black)[:, None, None]
        return np.clip(scaled, 0, CEILING, out=scaled)
