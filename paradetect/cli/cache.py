"""`paradetect cache`: show what is kept on disk, and clear it."""

from datetime import date
from typing import Annotated

import typer


def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Remove it all. What is needed is made again.")] = False,
) -> None:
    """Show the models and results that are kept on disk, or remove them."""
    from ..cache.folders import cache_root, entries

    kept = entries(cache_root())
    for entry in kept:
        print(f"{entry.size / 1e6:9,.1f} MB  {date.fromtimestamp(entry.last_used)}  {entry.path.name}")
        if clear:
            entry.remove()
    total = sum(entry.size for entry in kept) / 1e6
    print(f"Removed {total:,.1f} MB from {cache_root()}" if clear else f"{total:9,.1f} MB  in {cache_root()}")
