"""Build the zip that QGIS installs: package.py [OUTPUT]"""

import sys
from configparser import ConfigParser
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).parent.parent
FOLDER = "slickbrick"
LIMIT_BYTES = 25_000_000
CONTENTS = (
    "*.py",
    "LICENSE",
    "README.md",
    "metadata.txt",
    "algorithms/**/*.py",
    "algorithms/**/*.model3",
    "commands/*.py",
    "core/**/*.py",
    "core/shoreline-licence.txt",
    "core/shoreline.npz",
    "i18n/*.qm",
    "icons/*.svg",
    "models/**/*.onnx",
    "models/**/*.py",
    "ui/**/*.py",
)
# The plugin repository asks for these on upload. QGIS installs a zip without them.
PUBLISHER_FIELDS = ("email", "homepage", "repository", "tracker")


def write_zip(target: Path) -> None:
    """The same files always give the same bytes."""
    found = {pattern: list(ROOT.glob(pattern)) for pattern in CONTENTS}
    if missing := [pattern for pattern, paths in found.items() if not paths]:
        raise ValueError(
            f"Nothing matches {', '.join(missing)}. Run `make env` in a whole checkout."
        )

    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.draft")
    with ZipFile(draft, "w") as archive:
        for path in sorted(path for paths in found.values() for path in paths):
            entry = ZipInfo(f"{FOLDER}/{path.relative_to(ROOT).as_posix()}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED, compresslevel=9)
    if (size := draft.stat().st_size) > LIMIT_BYTES:
        draft.unlink()
        raise ValueError(
            f"The zip would be {size:,} bytes. The plugin repository takes {LIMIT_BYTES:,}."
        )
    draft.replace(target)


def main() -> None:
    metadata = ConfigParser(interpolation=None)
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    general = metadata["general"]
    default = ROOT / "dist" / f"{FOLDER}-{general['version']}.zip"
    target = Path(sys.argv[1]) if sys.argv[1:] else default
    try:
        write_zip(target)
    except ValueError as error:
        sys.exit(str(error))
    print(f"{target}: {target.stat().st_size:,} of {LIMIT_BYTES:,} bytes")
    if missing := [name for name in PUBLISHER_FIELDS if not general.get(name)]:
        print(f"Before uploading it, add to metadata.txt: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
