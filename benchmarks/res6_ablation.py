"""What feature comparison, and the fix for ships, are worth to Res6-Deep11.

Give two models: one trained with feature comparison in the loss, then one without.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.catalog import find_model, replace_card
from ..core.gdal_scope import gdal_scope
from ..models.export import export, recover
from .bench import Row, arguments, print_table
from .oil import by_model, confusions, pooled_f1, power_rows, under_60_percent

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.45, 0.6)


def rows(model: str, scoring: dict[str, bool], oil: Path) -> Iterator[Row]:
    """Each variant gets the one threshold that suits it best on the validation chips."""
    network, card = recover(find_model(model, "oil").path, "res6-deep11")
    network.options |= scoring
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "variant.onnx"
        export(network, card, path)
        find = partial(by_model, str(path))

        def f1(threshold: float, split: str) -> str:
            replace_card(path, replace(card, threshold=threshold, outline_threshold=threshold))
            return pooled_f1(under_60_percent(list(confusions(find, oil / "sos-sentinel" / split))))

        best = max(_THRESHOLDS, key=lambda threshold: float(f1(threshold, "val")))
        yield "Threshold", str(best)
        yield "SOS Sentinel-1, chips under 60% oil, F1", f1(best, "test")
        yield from power_rows(find, oil, Path(scratch))


@gdal_scope()
def main() -> None:
    given = arguments(__doc__).parse_args()
    compared, plain = given.models
    variants = {
        "In both": (compared, {}),
        "In the loss only": (compared, {"compare_in_score": False}),
        "In the score only": (plain, {}),
        "In neither": (plain, {"compare_in_score": False}),
        "In both, no ship fix": (compared, {"dark_only": False}),
    }
    oil = given.data / "oil"
    print_table({name: dict(rows(*variant, oil)) for name, variant in variants.items()})


if __name__ == "__main__":
    main()
