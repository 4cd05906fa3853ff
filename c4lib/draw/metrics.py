"""How much room text needs.

Widths are those of DejaVu Sans. It is a wide face, so whichever font a browser or LaTeX puts in its
place still fits.
"""

from __future__ import annotations

from functools import lru_cache
from unicodedata import normalize

from .widths import BOLD, REGULAR

LINE_HEIGHT = 1.17
_UNLISTED = 130  # enough for a character of another script, or an emoji
_WIDTHS = [{c: width for width, row in face.items() for c in row} for face in (REGULAR, BOLD)]


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """A letter with an accent is as wide as the letter without it."""
    widths = _WIDTHS[bold]
    return sum(widths.get(normalize("NFD", c)[0], _UNLISTED) for c in text) * size / 100


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`. A word is split only if it does not fit on a line alone."""
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if text_width(joined, size, bold) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for character in word:
            lines += [""] if text_width(lines[-1] + character, size, bold) > width else []
            lines[-1] += character
    return lines
