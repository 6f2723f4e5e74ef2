"""How a result was made, kept in its layer's metadata for people and for the report."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from osgeo import ogr
from qgis.core import (
    QgsLayerMetadata,
    QgsMapLayer,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ..core.card import Task
from ..core.gdal_scope import gdal_scope
from ..core.settings import ChangeSettings, OilSettings
from ..core.vectors import PROVENANCE_KEY
from .facts import time_text, utc
from .sources import file_of, is_local, table_of
from .text import area_text, choice_text, tr, translate

PREFIX = "SlickBrick "


@dataclass(frozen=True)
class Image:
    name: str
    source: str
    """Without passwords or keys. Of a web layer, only its server."""

    def layer_in(self, project: QgsProject | None) -> QgsRasterLayer | None:
        """By source, or by name for a web layer or a file that has moved."""
        layers = project.mapLayers().values() if project else ()
        rasters = [layer for layer in layers if isinstance(layer, QgsRasterLayer)]
        if is_local(self.source):
            file = Path(self.source).resolve()
            files = (layer for layer in rasters if is_local(layer.source()))
            return next((layer for layer in files if Path(layer.source()).resolve() == file), None)
        named = [layer for layer in rasters if layer.name() == self.name]
        same = (layer for layer in rasters if layer.publicSource() == self.source)
        return next(same, named[0] if len(named) == 1 else None)


@dataclass(frozen=True)
class Provenance:
    task: Task
    run: dict[str, Any]
    """The engine's record: inputs, model, settings, device and version."""
    images: list[Image]
    """The scenes, or before and after."""
    model_title: str = ""
    limited_by: dict[str, str] = field(default_factory=dict)
    """The names of the AOI and LAND layers, where given."""
    searched_source: str = ""

    @classmethod
    def of(cls, layer: QgsVectorLayer) -> "Provenance | None":
        """None where there is no record, or a damaged one."""
        try:
            provenance = cls._from_metadata(layer) or cls._from_command(layer)
            return provenance if provenance and provenance.title and provenance.facts() else None
        except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
            return None

    @classmethod
    def _from_metadata(cls, layer: QgsVectorLayer) -> "Provenance | None":
        for line in layer.metadata().history():
            if line.startswith(PREFIX + "{"):
                fields = json.loads(line.removeprefix(PREFIX))
                return cls(**{**fields, "images": [Image(**x) for x in fields["images"]]})
        return None

    @classmethod
    def _from_command(cls, layer: QgsVectorLayer) -> "Provenance | None":
        """A GeoPackage that the `slickbrick` command wrote holds only the engine's record."""
        if layer.storageType() != "GPKG":
            return None
        with gdal_scope(), ogr.Open(str(file_of(layer))) as file:
            run = json.loads(file.GetLayer(table_of(layer)).GetMetadataItem(PROVENANCE_KEY))
        images = [Image(Path(path).stem, path) for path in run["inputs"].values()]
        paired = any(role.startswith("after") for role in run["inputs"])
        return cls("change" if paired else "oil", run, images)

    @property
    def title(self) -> str:
        name = self.images[-1].name
        if self.task == "change":
            return tr("Building changes – {name}", name=name)
        if len(self.images) > 1:
            name = tr("{count} scenes", count=len(self.images))
        return tr("Potential slicks – {name}", name=name)

    @property
    def searched_text(self) -> str:
        if self.run.get("searched_m2") is None and self.run.get("searched_px"):
            return tr("{count:,} pixels", count=self.run["searched_px"])
        return area_text(self.run.get("searched_m2"))

    def dates(self, project: QgsProject) -> list[QgsRasterLayer]:
        """Those of the before and after images that the project has."""
        layers = [image.layer_in(project) for image in self.images if self.task == "change"]
        return [layer for layer in layers if layer is not None]

    def facts(self) -> dict[str, str]:
        run, names = self.run, [image.name for image in self.images]
        if self.task == "change":
            images = dict(zip((tr("Before"), tr("After")), names, strict=False))
        else:
            images = {tr("Scene"): ", ".join(names)}
        options = (ChangeSettings if self.task == "change" else OilSettings).options()
        settings = [
            f"{translate(option.label)}: {_setting_text(run['settings'][name])}"
            for name, option in options.items()
            if run["settings"].get(name) is not None and name not in ("model", "device")
        ]
        labels = {"AOI": tr("Area of interest"), "LAND": tr("Land")}
        return {
            **images,
            **{labels.get(key, key): name for key, name in self.limited_by.items()},
            tr("Area searched"): self.searched_text,
            tr("Model"): translate(self.model_title or run["model"]),
            tr("Terms of use"): translate(run["model_terms"]) or tr("not stated"),
            tr("Settings"): "; ".join(settings),
            tr(
                "Processed"
            ): f"{time_text(utc(run['created']))} · SlickBrick {run['version']} · {run['device']}",
        }

    def metadata(self, layer: QgsMapLayer) -> QgsLayerMetadata:
        metadata = QgsLayerMetadata()
        metadata.setTitle(self.title)
        metadata.setType("dataset")
        metadata.setCrs(layer.crs())
        metadata.setAbstract("\n".join(f"{name}: {text}" for name, text in self.facts().items()))
        metadata.addHistoryItem(PREFIX + json.dumps(asdict(self), ensure_ascii=False))
        return metadata


def _setting_text(value: object) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return f"{value:,.15g}" if isinstance(value, float) else choice_text(str(value))
