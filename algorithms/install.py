"""The algorithms that install packages, so that a server with no desktop can too."""

from pathlib import Path

from qgis.core import (
    Qgis,
    QgsProcessingContext,
    QgsProcessingOutputBoolean,
    QgsProcessingOutputString,
    QgsProcessingParameterFile,
)

from ..core.errors import Message
from ..core.options import Option
from .base import Algorithm, Relay, Values
from .parameters import described, option_parameter, read_option
from .runtime.builds import BUILDS, best_build
from .runtime.location import activate
from .text import tr

BUILD = Option(
    "BUILD",
    "choice",
    "Build",
    "Automatic takes DirectML on Windows, CUDA on Linux with an NVIDIA driver, and otherwise CPU.",
    default="auto",
    choices=("auto", *BUILDS),
)


def wheel_filter() -> str:
    return tr("Python wheels") + " (*.whl)"


class _Install(Algorithm):
    GROUP = "setup"

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        # It installs code, which is no step for a model.
        extra = Qgis.ProcessingAlgorithmFlag
        return super().flags() | extra.HideFromModeler | extra.SecurityRisk


class InstallRuntime(_Install):
    ID = "installruntime"

    def displayName(self) -> str:
        return tr("Install ONNX Runtime")

    def shortHelpString(self) -> str:
        return tr(
            "Installs ONNX Runtime, which runs the models, into your QGIS profile. It downloads "
            "from PyPI unless you give a wheel file. QGIS's own packages stay as they are."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        self.addParameter(option_parameter(BUILD))
        wheel = QgsProcessingParameterFile(
            "WHEEL", tr("Wheel file"), optional=True, fileFilter=wheel_filter()
        )
        self.addParameter(described(wheel, tr("Install this file and download nothing.")))
        self.addOutput(QgsProcessingOutputString("VERSION", tr("Version")))
        self.addOutput(QgsProcessingOutputBoolean("RESTART", tr("QGIS must restart")))

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from .runtime.installer import install_build, install_wheel

        if wheel := self.parameterAsFile(parameters, "WHEEL", context):
            version = install_wheel(Path(wheel), relay)
        else:
            build = read_option(self, BUILD, parameters, context)
            BUILD.check(build)
            version = install_build(best_build() if build == "auto" else build, relay)
        restart = not activate()
        if restart:
            relay.warn(Message("Restart QGIS to use ONNX Runtime {version}.", version=version))
        return {"VERSION": version, "RESTART": restart}


class SetUpTraining(_Install):
    ID = "setuptraining"

    def displayName(self) -> str:
        return tr("Set up training")

    def shortHelpString(self) -> str:
        return tr(
            "Downloads PyTorch and the other packages that training needs from PyPI into your "
            "QGIS profile: about 6 GB on Linux, where it includes CUDA. QGIS itself never loads "
            "them.\n"
            "On Windows this PyTorch uses the CPU only. For a GPU there, name a Python of your "
            "own in the training’s advanced parameters."
        )

    def initAlgorithm(self, configuration: Values | None = None) -> None:
        self.addOutput(QgsProcessingOutputString("VERSION", tr("Version")))

    def work(self, parameters: Values, context: QgsProcessingContext, relay: Relay) -> Values:
        from .runtime.training import install_training

        return {"VERSION": install_training(relay)}
