"""What attention and each pyramid level are worth to the light CADNet, at equal steps."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..core.feedback import Feedback
from ..core.settings import ChangeSettings
from ..core.teaching.layouts import read_data_set
from ..core.teaching.validation import score
from ..models.recipes.cadnet import CADNET_LIGHT
from ..models.training import Budget
from .bench import data_arguments, percent, print_table

_VARIANTS: dict[str, dict[str, Any]] = {
    "Four levels": {},
    "No attention": {"attention": []},
    "Three levels": {"levels": 3},
    "Two": {"levels": 2},
    "One": {"levels": 1},
}


def main() -> None:
    parser = data_arguments(__doc__)
    parser.add_argument("--steps", type=int, default=250)
    given = parser.parse_args()
    scenes = read_data_set(given.data / "buildings/levir").examples("test", Feedback())
    lesson, tables = partial(CADNET_LIGHT.lesson, data=given.data), {}
    with TemporaryDirectory() as scratch:
        model = Path(scratch, "variant.onnx")
        for name, options in _VARIANTS.items():
            CADNET_LIGHT.make(lesson, model, Budget(0, given.steps), options=options)
            found = score(scenes, ChangeSettings(model=str(model)), Feedback())
            tables[name] = {
                "F1": percent(found.by_area().f1),
                "F1 by building": percent(found.by_object().f1),
            }
    print_table(tables)


if __name__ == "__main__":
    main()
