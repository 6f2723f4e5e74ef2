"""The command, installed by pip, works away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from osgeo import ogr

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--no-deps")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a clone would have it, so without the generated shoreline."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", *identity, "-c", "commit.gpgsign=false", "commit", "-m", "Copy", cwd=copy)
    return copy


def from_a_wheel(repository, folder):
    source = shutil.copytree(repository, folder / "source")
    for generated in ROOT.glob("core/shoreline*"):
        shutil.copy(generated, source / "core")
    pip("wheel", source, "--no-build-isolation", "--wheel-dir", folder)
    (wheel,) = folder.glob("slickbrick-*-py3-none-any.whl")
    return wheel


def from_a_git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


def modules(root):
    patterns = ("core/**/*.py", "models/**/*.py", "models/**/*.onnx")
    return {path.relative_to(root) for pattern in patterns for path in root.glob(pattern)}


@pytest.mark.parametrize(
    "source", [from_a_wheel, pytest.param(from_a_git_url, marks=pytest.mark.network)]
)
def test_both_commands_run_from_an_installed_copy(source, repository, simulated, tmp_path):
    site = tmp_path / "site"
    pip("install", source(repository, tmp_path), "--target", site)
    assert modules(site / "slickbrick") == modules(repository)
    assert (site / "slickbrick/core/shoreline.npz").stat().st_size > 10_000_000

    away = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "import slickbrick; print(slickbrick.__file__)", **away)
    assert Path(where.strip()).is_relative_to(site)

    command = shutil.which("slickbrick", path=site / "bin")
    run(command, "oil", simulated.scene, "-o", "oil.gpkg", **away)
    run(command, "change", simulated.before, simulated.after, "-o", "change.gpkg", **away)
    for name in ("oil.gpkg", "change.gpkg"):
        with ogr.ExceptionMgr(), ogr.Open(str(tmp_path / name)) as found:
            assert found.GetLayer(0).GetFeatureCount() > 0
