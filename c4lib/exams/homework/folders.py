"""Finding the notebooks in what a learning platform exports: folders and zip files, nested."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

MAX_MB = 50  # for a notebook, or for a zip file inside another
MAX_ZIPS = 4  # one inside another
_LITTER = re.compile(r"(^|/)(\.ipynb_checkpoints/|__MACOSX/|\._|\.DS_Store)")


class Found(NamedTuple):
    """A file that may be a notebook. It has content, or a fault, or is of some other kind."""

    name: str
    content: bytes = b""
    fault: str = ""


def find(folder: Path) -> Iterator[Found]:
    """`folder` may itself be a zip file or a notebook. Nothing is unpacked to the disk."""
    if not folder.exists():
        raise ValueError(f"there is no {folder}; name the folder or zip file of the submissions")
    top = folder if folder.is_dir() else folder.parent
    for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
        if path.is_file():
            yield from _opened(path.relative_to(top).as_posix(), partial(path.open, "rb"), 0)


def _opened(name: str, open_it: Callable[[], IO[Any]], zips: int) -> Iterator[Found]:
    if _LITTER.search(name):
        return
    try:
        with open_it() as file:
            is_zip, content = name.lower().endswith(".zip"), file.read(MAX_MB * 2**20 + 1)
            # Platforms rename files, so the content counts as well as the name.
            is_notebook = re.match(rb'\W*"(cells|metadata|nbformat)"', content[:999])
            if not (is_zip or is_notebook or name.lower().endswith(".ipynb")):
                yield Found(name)
            elif zips == MAX_ZIPS or len(content) > MAX_MB * 2**20 and (zips or not is_zip):
                yield Found(name, fault=f"not read: over {MAX_MB} MB, or {MAX_ZIPS} zip files deep")
            elif is_zip:
                archive = ZipFile(io.BytesIO(content) if zips else file)
                for inner in sorted(n for n in archive.namelist() if not n.endswith("/")):
                    yield from _opened(f"{name}/{inner}", partial(archive.open, inner), zips + 1)
            else:
                yield Found(name, content, "" if content else "the file is empty")
    except Exception as error:  # zipfile has many ways to say "damaged" or "needs a password"
        yield Found(name, fault=f"cannot be read: {error}")
