"""Reading text however it was saved, and saving that never leaves half a file."""

from __future__ import annotations

import codecs
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any


def decoded(data: bytes, what: str) -> str:
    """UTF-16 or UTF-32 if the first bytes say so; otherwise UTF-8, or failing that Windows-1252."""
    encodings = ["utf-8-sig", "cp1252"]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in data:  # with no mark, the zero halves of ASCII letters give the order away
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings:
        with suppress(UnicodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise ValueError(f"{what} is not plain text; paste what it shows, or save it as UTF-8 text")


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside `path`, then rename: a reader sees the old file or the new one."""
    write_together({path: content})


def write_together(files: Mapping[Any, str | bytes]) -> None:
    """Replace all of these files or, if one cannot be saved, none of them."""
    targets = {path: Path(path).expanduser().resolve() for path in files}
    path = None
    try:
        with ExitStack() as tidy, ExitStack() as undo:
            drafts = {}
            for path, target in targets.items():
                if not target.parent.is_dir():
                    raise ValueError(
                        f"cannot save {path}: its folder does not exist; create it first"
                    )
                drafts[path] = _draft(target, files[path], tidy)
            for count, (path, target) in enumerate(targets.items(), 1):
                is_needed = count < len(files) and target.is_file()  # a later file may still fail
                old = _draft(target, target.read_bytes(), tidy) if is_needed else None
                os.replace(drafts[path], target)
                if count < len(files):
                    undo.callback(partial(os.replace, old, target) if old else target.unlink)
            undo.pop_all()
    except OSError as error:
        raise ValueError(f"cannot save {path}: {error.strerror}; choose another place") from error


def _draft(target: Path, content: str | bytes, tidy: ExitStack) -> Path:
    """A hidden file beside `target`. `tidy` deletes it, unless it has been renamed by then."""
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    with draft.open("xb") as file:
        tidy.callback(draft.unlink, missing_ok=True)
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    if target.is_file():
        shutil.copymode(target, draft)
    return draft
