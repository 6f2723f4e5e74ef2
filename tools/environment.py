"""Install conda-forge packages into a folder, with no conda tool: environment.py FOLDER SPEC..."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def create(prefix: Path, specs: list[str]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, execute_link_scripts=True, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(create(Path(sys.argv[1]).absolute(), sys.argv[2:]))
    # Rattler's threads sometimes crash an interpreter that is shutting down.
    os._exit(0)
