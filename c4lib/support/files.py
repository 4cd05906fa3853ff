"""Reading text however it was saved, and saving that never leaves half a file."""

from __future__ import annotations

import codecs
import os
import shutil
from contextlib import suppress
from pathlib import Path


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
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise ValueError(f"cannot save {path}: its folder does not exist; create it first")
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise ValueError(f"cannot save {path}: {error.strerror}; choose another place") from error
    finally:
        draft.unlink(missing_ok=True)
