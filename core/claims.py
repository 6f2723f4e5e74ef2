"""Claims on folders, which end with their process however that ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

CLAIM_FILE = ".claim"


@contextmanager
def claim(folder: Path) -> Iterator[bool]:
    """Yields False if someone else holds it. SQLite's lock is the same on every system."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(closing(sqlite3.connect(folder / CLAIM_FILE, 0)))
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN EXCLUSIVE")
            free = True
        except sqlite3.Error:
            free = False
        yield free
