"""Run both detections, on the simulated samples or on the files given, and show the result."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path

from .. import cli
from .maps import View, write_maps
from .simulate import write_samples

HERE = Path(__file__).parent


def main() -> int:
    arguments = _parse()
    output: Path = arguments.output.absolute()
    scene, before, after = arguments.scene, arguments.before, arguments.after
    if not (scene or before):
        print("Simulating a SAR scene and an image pair. They are not real imagery.", flush=True)
        samples = write_samples(output / "samples")
        scene, before, after = samples.scene, samples.before, samples.after

    # A new folder for each run keeps the verdicts given in earlier ones.
    folder = next(path for n in count(1) if not (path := output / str(n)).exists())
    views = []
    for command, title, name, images in (
        ("oil", "Potential oil slicks", "slicks.gpkg", [scene]),
        ("change", "Building changes", "changes.gpkg", [before, after]),
    ):
        if all(images):
            if status := cli.main([command, *map(str, images), "-o", str(folder / name)]):
                return status
            views.append(View(title, folder / name, [image.absolute() for image in images]))

    project, picture = folder / "slickbrick.qgz", folder / "slickbrick.png"
    write_maps(views, project, picture)
    print(f"Picture: {picture}\nQGIS project: {project}", flush=True)
    return _open_qgis(project, output) if _has_display() else 0


def _parse() -> Namespace:
    parser = ArgumentParser(
        prog="make run", usage="make run [SCENE=FILE] [BEFORE=FILE AFTER=FILE]", description=__doc__
    )
    parser.add_argument("--scene", type=Path, help="a SAR scene")
    parser.add_argument("--before", type=Path, help="the earlier image of a pair")
    parser.add_argument("--after", type=Path, help="the later image of a pair")
    parser.add_argument("--output", type=Path, default=Path("runs/demo"), help="where results go")
    arguments = parser.parse_args()
    if bool(arguments.before) != bool(arguments.after):
        parser.error("give both BEFORE and AFTER, or neither")
    return arguments


def _has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _open_qgis(project: Path, home: Path) -> int:
    """A profile of its own leaves the user's QGIS settings alone."""
    command: list[str | Path] = ["qgis", "--nologo", "--noversioncheck", "--profiles-path", home]
    command += ["--globalsettingsfile", HERE / "qgis.ini"]
    command += ["--project", project, "--code", HERE / "startup.py"]
    return subprocess.call(command, env={**os.environ, "QGIS_PLUGINPATH": str(HERE.parent.parent)})


if __name__ == "__main__":
    sys.exit(main())
