"""Processing parameters made from the engine's options, and settings read back from them."""

from typing import Any, Self, TypeVar, cast

from qgis.core import (
    Qgis,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingParameterBand,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QDateTime, Qt

from ..core.errors import SlickBrickError
from ..core.options import Option, Options
from .base import Values
from .own_models import own_model_path
from .text import choice_text, tr, translate

AnySettings = TypeVar("AnySettings", bound=Options)

POLYGONS = Qgis.ProcessingSourceType.VectorPolygon


class TakesAnyText:
    """A mixin for parameters whose text the engine judges, such as a SAFE zip or a model's name."""

    def checkValueIsAcceptable(
        self, value: Any, context: QgsProcessingContext | None = None
    ) -> bool:
        items = value if isinstance(value, list) and value else [value]
        named = all(isinstance(item, str | QgsRasterLayer) and item for item in items)
        return named or bool(cast("Any", super()).checkValueIsAcceptable(value, context))

    def clone(self: Any) -> Any:
        return type(self)(self)


class RasterParameter(TakesAnyText, QgsProcessingParameterRasterLayer):
    def createFileFilter(self) -> str:
        safe = tr("Sentinel-1 products")
        return f"{super().createFileFilter()};;{safe} (*.zip manifest.safe)"


class RastersParameter(TakesAnyText, QgsProcessingParameterMultipleLayers):
    pass


class FileParameter(TakesAnyText, QgsProcessingParameterFile):
    pass


class ChoiceParameter(QgsProcessingParameterEnum):
    """Takes a choice by its index, as any enum does, or by its name."""

    choices: tuple[str, ...] = ()

    def checkValueIsAcceptable(
        self, value: Any, context: QgsProcessingContext | None = None
    ) -> bool:
        named = isinstance(value, str) and value.lower() in self.choices
        return named or super().checkValueIsAcceptable(value, context)

    def clone(self) -> Self:
        twin = type(self)(self)
        twin.choices = self.choices
        return twin


def described(
    parameter: QgsProcessingParameterDefinition, help_text: str, *, advanced: bool = False
) -> QgsProcessingParameterDefinition:
    parameter.setHelp(help_text)
    if advanced:
        parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return parameter


def model_filter() -> str:
    return tr("SlickBrick models") + " (*.onnx)"


def option_parameter(option: Option, raster: str = "") -> QgsProcessingParameterDefinition:
    """`raster` is the parameter whose bands a band option lists."""
    name, label, default = option.id, translate(option.label), option.default
    if option.kind == "number":
        parameter = QgsProcessingParameterNumber(
            name, label, Qgis.ProcessingNumberParameterType.Double, default, default is None
        )
        parameter.setMinimum(option.minimum)
        parameter.setMaximum(option.maximum)
        parameter.setMetadata({"widget_wrapper": {"decimals": decimals(option)}})
    elif option.kind == "integer":
        whole = Qgis.ProcessingNumberParameterType.Integer
        parameter = QgsProcessingParameterNumber(
            name, label, whole, default, default is None, option.minimum, option.maximum
        )
    elif option.kind == "band":
        parameter = QgsProcessingParameterBand(name, label, None, raster, optional=True)
    elif option.kind == "flag":
        parameter = QgsProcessingParameterBoolean(name, label, default)
    elif option.kind == "choice":
        parameter = ChoiceParameter(
            name,
            label,
            [choice_text(choice) for choice in option.choices],
            defaultValue=option.choices.index(default),
        )
        parameter.choices = option.choices
    elif option.kind == "model":
        parameter = FileParameter(name, label, optional=True, fileFilter=model_filter())
    else:
        # A time is text too, because Processing's date widget would take it as local.
        parameter = QgsProcessingParameterString(name, label, optional=True)
    return described(parameter, translate(option.help), advanced=option.advanced)


def polygons_parameter(name: str, label: str, *, optional: bool = True) -> Any:
    return QgsProcessingParameterFeatureSource(name, label, [POLYGONS], optional=optional)


def report_parameter() -> QgsProcessingParameterDefinition:
    return QgsProcessingParameterFileDestination(
        "REPORT", tr("Report"), "HTML (*.html)", optional=True
    )


def decimals(option: Option) -> int:
    """As many as its limits have."""
    limits = option.minimum or 0, option.maximum or 0
    return max(len(f"{limit:f}".rstrip("0").partition(".")[2]) for limit in limits)


def read_option(
    algorithm: QgsProcessingAlgorithm,
    option: Option,
    parameters: Values,
    context: QgsProcessingContext,
) -> Any:
    value = parameters.get(option.id)
    if isinstance(value, QDateTime):
        return value.toString(Qt.DateFormat.ISODate) or None
    text = algorithm.parameterAsString(parameters, option.id, context).strip()
    if not text:
        return option.default
    if option.kind == "flag":
        return algorithm.parameterAsBoolean(parameters, option.id, context)
    if option.kind == "choice":
        by_index = {str(index): choice for index, choice in enumerate(option.choices)}
        return by_index.get(text, text.lower())
    if option.kind == "model":
        return own_model_path(text) or text
    if option.kind in ("text", "time"):
        return text
    try:
        number = float(text)
    except ValueError:
        raise SlickBrickError(
            "{option} must be a number, not {value}.", option=option.id, value=text
        ) from None
    if option.kind == "band":
        # QGIS's band list gives -1 for "Not set".
        return None if number == -1 else int(number)
    return int(number) if option.kind == "integer" else number


def layer_behind(
    algorithm: QgsProcessingAlgorithm, name: str, parameters: Values, context: QgsProcessingContext
) -> Any:
    """Of a feature source, or None."""
    value = parameters.get(name)
    value = value.source if isinstance(value, QgsProcessingFeatureSourceDefinition) else value
    return algorithm.parameterAsVectorLayer({name: value}, name, context)


def read_settings(
    algorithm: QgsProcessingAlgorithm,
    kind: type[AnySettings],
    parameters: Values,
    context: QgsProcessingContext,
) -> AnySettings:
    return kind(
        **{
            name: read_option(algorithm, option, parameters, context)
            for name, option in kind.options().items()
            if algorithm.parameterDefinition(option.id)
        }
    )
