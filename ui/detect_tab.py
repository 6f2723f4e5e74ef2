"""The form that runs a detection: images, area, model, settings, Run."""

from functools import partial
from pathlib import Path

from qgis.core import Qgis, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.gui import QgisInterface, QgsFileWidget, QgsMapLayerComboBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QFormLayout, QVBoxLayout, QWidget

from ..algorithms.base import Values
from ..algorithms.change import DetectBuildingChanges
from ..algorithms.detection import Detect
from ..algorithms.oil import DetectOilSlicks
from ..algorithms.sources import file_of
from ..algorithms.styles import reveal_scene
from ..algorithms.text import render, tr
from ..core.errors import SlickBrickError
from ..core.options import Option
from .advanced import AdvancedSettings
from .area_picker import AreaPicker
from .destinations import add_results, default_folder, geopackage_table, safe_stem, unused_path
from .guesses import likely_pair, likely_scene, named_like_sar
from .image_picker import ImagePicker
from .job import Outcome
from .model_picker import ModelPicker
from .run_bar import RunBar
from .widgets import narrow, paragraph, push_button, theme_icon

SAVE_SCORES = Option(
    "SAVE_SCORES",
    "flag",
    "Also save the score raster",
    "Each pixel’s score, from 0 to 1, as a GeoTIFF beside the result.",
    default=False,
)


class DetectTab(QWidget):
    review_asked = pyqtSignal(str)
    result_added = pyqtSignal(QgsVectorLayer)

    ALGORITHM: type[Detect]
    TABLE: str

    def __init__(self, iface: QgisInterface, intro: str, images: dict[str, str]) -> None:
        """`images` has a label for each raster parameter. The last one names the result."""
        super().__init__()
        self._iface = iface
        self.images = {name: ImagePicker() for name in images}
        self.area = AreaPicker(iface.mapCanvas())
        self.model = ModelPicker(self.ALGORITHM.TASK)
        self.output = QgsFileWidget()
        self.output.setStorageMode(QgsFileWidget.StorageMode.SaveFile)
        self.output.setFilter("GeoPackage (*.gpkg)")
        self.output.setConfirmOverwrite(False)
        self.output.lineEdit().setPlaceholderText(tr("A new GeoPackage"))
        options = [*self.ALGORITHM.SETTINGS.options().values(), SAVE_SCORES]
        self.advanced = AdvancedSettings(self.ALGORITHM.TASK, options)
        self.advanced.set_card(self.model.card())
        self.model.combo.currentIndexChanged.connect(self._model_changed)
        self.bar = RunBar(push_button(tr("Run"), self.run, theme_icon("mActionStart")))
        self.bar.button.setMinimumHeight(round(self.bar.button.sizeHint().height() * 1.25))
        self.bar.succeeded.connect(self._show_result)

        inputs = QWidget()
        self.bar.busy_changed.connect(inputs.setDisabled)
        form = QFormLayout(inputs)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, picker in self.images.items():
            picker.changed.connect(partial(self._image_changed, picker))
            picker.refused.connect(self.bar.fail)
            form.addRow(images[name], picker)
        form.addRow(tr("Area"), self.area)
        form.addRow(tr("Save to"), self.output)
        form.addRow(tr("Model"), self.model)
        form.addRow(self.model.terms)
        form.addRow(self.model.notice)
        form.addRow(self.advanced)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        for widget in (paragraph(intro), inputs, self.bar):
            layout.addWidget(widget)
        layout.addStretch()

    def preselect(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        try:
            self.bar.start(self.ALGORITHM.ID, self.parameters())
        except SlickBrickError as error:
            self.bar.notice.say("warning", render(error.message))

    def parameters(self) -> Values:
        layers = {name: picker.layer() for name, picker in self.images.items()}
        if None in layers.values():
            raise SlickBrickError("Choose the imagery to search, then press Run.")
        main: QgsRasterLayer = list(layers.values())[-1]
        stem = safe_stem(main.name())
        table = f"{stem}_{self.TABLE}"
        path = self._output_path(table)
        settings = self.advanced.values()
        if settings.pop(SAVE_SCORES.id):
            settings["SCORES"] = str(unused_path(path.parent, f"{stem}_scores", ".tif"))
        return {
            **layers,
            **settings,
            "AOI": self.area.value(main),
            "MODEL": self.model.value(),
            "OUTPUT": geopackage_table(path, table),
            "SEARCHED": geopackage_table(path, f"{table}_searched"),
        }

    def shut_down(self) -> None:
        self.bar.shut_down()
        self.area.shut_down()

    def _output_path(self, stem: str) -> Path:
        if not (chosen := self.output.filePath().strip()):
            return unused_path(default_folder(), stem, ".gpkg")
        suffix = "" if chosen.lower().endswith(".gpkg") else ".gpkg"
        return default_folder() / Path(chosen + suffix).expanduser()

    def _model_changed(self) -> None:
        self.advanced.set_card(self.model.card())

    def _image_changed(self, picker: ImagePicker) -> None:
        self.advanced.set_image(picker.layer())
        self.area.suit(picker.layer())

    def _show_result(self, outcome: Outcome) -> None:
        layer = add_results(outcome.results)
        self._iface.setActiveLayer(layer)
        self.result_added.emit(layer)
        saved = tr("Saved as {file}.", file=file_of(layer).name)
        text = "\n".join([outcome.results["SUMMARY"], saved, *outcome.warnings])
        self.bar.notice.say(
            "warning" if outcome.warnings else "success",
            text,
            tr("Review") if outcome.results["COUNT"] else tr("Go to the report"),
            partial(self.review_asked.emit, layer.id()),
        )


class OilTab(DetectTab):
    ALGORITHM, TABLE = DetectOilSlicks, "slicks"

    def __init__(self, iface: QgisInterface) -> None:
        intro = tr("Find potential oil slicks in a SAR scene.")
        super().__init__(iface, intro, {"INPUT": tr("Scene")})
        self.land = narrow(QgsMapLayerComboBox())
        self.land.setFilters(Qgis.LayerFilter.PolygonLayer)
        self.land.setAllowEmptyLayer(True, tr("Built-in shoreline"))
        self.land.setLayer(None)
        self.land.model().rowsAboutToBeRemoved.connect(self._drop_land)
        self.advanced.add_first(tr("Land"), self.land)

    def preselect(self) -> None:
        self.images["INPUT"].suggest(likely_scene(QgsProject.instance()))
        # A mere guess, perhaps an elevation model, is not restyled before Run.
        scene = self.images["INPUT"].layer()
        if scene and self.isVisible() and named_like_sar(scene):
            reveal_scene(scene)

    def showEvent(self, event: object) -> None:
        self.preselect()

    def run(self) -> None:
        if scene := self.images["INPUT"].layer():
            reveal_scene(scene)
        super().run()

    def parameters(self) -> Values:
        return {**super().parameters(), "LAND": self.land.currentLayer()}

    def _drop_land(self, _parent: object, first: int, last: int) -> None:
        """The list would move on to the next layer, which would then mask the sea unseen."""
        if first <= self.land.currentIndex() <= last:
            self.land.setCurrentIndex(0)


class ChangeTab(DetectTab):
    ALGORITHM, TABLE = DetectBuildingChanges, "changes"

    def __init__(self, iface: QgisInterface) -> None:
        intro = tr("Find new, demolished and modified buildings in two images of one place.")
        super().__init__(iface, intro, {"BEFORE": tr("Before"), "AFTER": tr("After")})

    def preselect(self) -> None:
        pair = likely_pair(QgsProject.instance())
        for picker, layer in zip(self.images.values(), pair, strict=True):
            picker.suggest(layer)
