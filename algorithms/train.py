"""The algorithms that train a model on the user's own imagery."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import (
    Qgis,
    QgsProcessingContext,
    QgsProcessingOutputNumber,
    QgsProcessingOutputString,
    QgsProcessingParameterFileDestination,
    QgsSettings,
)

from ..core.feedback import Feedback
from ..core.settings import ChangeSettings, OilSettings, Settings
from ..core.teaching.settings import READING, TrainChangeSettings, TrainSettings
from .base import Algorithm, Relay, Values
from .own_models import announce, unused_path
from .parameters import (
    FileParameter,
    RasterParameter,
    RastersParameter,
    described,
    model_filter,
    option_parameter,
    polygons_parameter,
    read_settings,
    report_parameter,
)
from .text import render, tr, translate

if TYPE_CHECKING:
    from ..core.inputs import RasterInput
    from ..core.teaching.examples import Example

_PYTHON_KEY = "slickbrick/training_python"


class _Train(Algorithm):
    GROUP = "train"
    IMAGES: tuple[str, ...]
    SETTINGS: type[TrainSettings]
    READING: type[Settings]

    def examples(
        self, images: list["RasterInput"], pixel_m: float, feedback: Feedback
    ) -> list["Example"]:
        raise NotImplementedError

    def default_name(self) -> str:
        raise NotImplementedError

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        # It runs whichever program PYTHON names.
        return super().flags() | Qgis.ProcessingAlgorithmFlag.SecurityRisk

    def add_the_rest(self) -> None:
        for option in self.SETTINGS.options().values():
            self.addParameter(option_parameter(option))
        for option in self.READING.options().values():
            if option.id in READING:
                # A band list follows one layer, so for many it is a number.
                kind = "integer" if option.kind == "band" else option.kind
                self.addParameter(option_parameter(replace(option, kind=kind, advanced=True)))
        python = FileParameter("PYTHON", tr("Python"), optional=True, fileFilter="Python (python*)")
        python.setGuiDefaultValueOverride(QgsSettings().value(_PYTHON_KEY))
        help_text = tr(
            "A Python program that has torch. Empty takes what “Set up training” installed."
        )
        self.addParameter(described(python, help_text, advanced=True))
        model = QgsProcessingParameterFileDestination(
            "OUTPUT",
            tr("Model file; if skipped, it is kept in your profile"),
            model_filter(),
            optional=True,
            createByDefault=False,
        )
        self.addParameter(
            described(model, tr("Either way, the panel then offers the model."), advanced=True)
        )
        self.addParameter(report_parameter())
        self.addOutput(QgsProcessingOutputNumber("F1", tr("Validation F1")))
        self.addOutput(QgsProcessingOutputNumber("PARENT_F1", tr("The parent’s F1")))
        self.addOutput(QgsProcessingOutputString("SUMMARY", tr("Summary")))

    def gather(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> None:
        from .areas import read_aoi, read_features
        from .rasters import raster_values
        from .runtime.status import require_runtime
        from .runtime.training import training_python

        require_runtime()
        settings = read_settings(self, self.SETTINGS, parameters, context)
        # MODEL is the parent here, which the plan passes on to the reader.
        reading = replace(read_settings(self, self.READING, parameters, context), model=None)
        output = self.parameterAsFileOutput(parameters, "OUTPUT", context)
        if not output:
            settings = replace(settings, name=settings.name or self.default_name())
        self._settings, self._reading = settings, reading
        self._output = Path(output).absolute() if output else unused_path(settings.name or "")
        self._rasters = raster_values(self, self.IMAGES, parameters, context)
        labels, area = (self.parameterAsSource(parameters, n, context) for n in ("LABELS", "AREA"))
        self._labels = None if labels is None else read_features(labels)
        self._area = None if area is None else read_aoi(area)
        named = self.parameterAsFile(parameters, "PYTHON", context)
        QgsSettings().setValue(_PYTHON_KEY, named)
        self._python = training_python(named)

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from ..core.files import write_text
        from ..core.teaching.plan import Plan
        from ..core.teaching.teach import teach
        from .rasters import on_disk

        plan = Plan.of(self._settings, self._reading, labelled=self._labels is not None)
        pixel_m = plan.parent.card.pixel_m
        with on_disk(self._rasters, self._area, pixel_m, context, relay) as (images, rest):
            examples = self.examples(images, pixel_m, rest)
            outcome = teach(plan, examples, self._output, self._python, rest)
        announce(self._output)
        relay.inform(outcome.summary)
        if report := self.parameterAsFileOutput(parameters, "REPORT", context):
            write_text(Path(report), outcome.report(translate))
        return {
            "OUTPUT": str(self._output),
            **({"REPORT": report} if report else {}),
            "F1": outcome.ours.by_area().f1,
            "PARENT_F1": outcome.parents.by_area().f1,
            "SUMMARY": render(outcome.summary),
        }


def _common_help() -> str:
    return tr(
        "A reviewed result works as labels: accepted features are learnt, rejected ones are "
        "learnt as mistakes, and pending ones are ignored.\n"
        "A fifth of the ground is kept aside to choose the threshold, and to score the new model "
        "beside its parent. The model then appears in the SlickBrick panel.\n"
        "Run “Set up training” once first. If a training is cancelled or killed, the same "
        "parameters resume it."
    )


class TrainOilModel(_Train):
    ID, ICON = "trainoilmodel", "oil"
    IMAGES, SETTINGS, READING = ("INPUT",), TrainSettings, OilSettings

    def displayName(self) -> str:
        return tr("Train oil model")

    def default_name(self) -> str:
        return tr("My sea")

    def shortHelpString(self) -> str:
        own = tr(
            "Teaches a model your own sea. With polygons of slicks it trains SlickNet. With only "
            "an area of clean sea it trains Res6-Deep11, which needs no labels."
        )
        return f"{own}\n{_common_help()}"

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        scenes = RastersParameter("INPUT", tr("Scenes"), Qgis.ProcessingSourceType.Raster)
        self.addParameter(described(scenes, tr("SAR scenes of the sea.")))
        self.addParameter(
            described(
                polygons_parameter("LABELS", tr("Slicks, or a reviewed result")),
                tr("Where scenes overlap, a field named scene says whose each polygon is."),
            )
        )
        self.addParameter(
            described(
                polygons_parameter("AREA", tr("Labelled area, or clean sea")),
                tr("Water in which every slick is outlined. Empty takes the whole scenes."),
            )
        )
        self.add_the_rest()

    def examples(
        self, images: list["RasterInput"], pixel_m: float, feedback: Feedback
    ) -> list["Example"]:
        from ..core.teaching.examples import label_scenes

        return label_scenes(images, self._labels, self._area, pixel_m, feedback)


class TrainChangeModel(_Train):
    ID, ICON = "trainchangemodel", "change"
    IMAGES, SETTINGS, READING = ("BEFORE", "AFTER"), TrainChangeSettings, ChangeSettings

    def displayName(self) -> str:
        return tr("Train change model")

    def default_name(self) -> str:
        return tr("My city")

    def shortHelpString(self) -> str:
        own = tr("Teaches a model your own city, from a pair of images and its changed buildings.")
        return f"{own}\n{_common_help()}"

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        before, after = (
            RasterParameter("BEFORE", tr("Before")),
            RasterParameter("AFTER", tr("After")),
        )
        self.addParameter(described(before, tr("The earlier colour image.")))
        self.addParameter(described(after, tr("The later colour image.")))
        self.addParameter(
            described(
                polygons_parameter("LABELS", tr("Changes, or a reviewed result"), optional=False),
                tr("A field named change may say new, demolished or modified."),
            )
        )
        self.addParameter(
            described(
                polygons_parameter("AREA", tr("Labelled area")),
                tr("Ground on which every change is outlined. Empty takes that between them."),
            )
        )
        self.add_the_rest()

    def examples(
        self, images: list["RasterInput"], pixel_m: float, feedback: Feedback
    ) -> list["Example"]:
        from ..core.teaching.examples import label_pair

        return label_pair(tuple(images), self._labels, self._area, pixel_m, feedback)
