"""The pictures in figures/: which are stale, and drawing them again."""

from __future__ import annotations

import json
from pathlib import Path

from ..experiments.survey import cost_figures, cost_fingerprint
from ..support.files import write_whole
from . import lectures
from .gallery import drawings

# A plot's bytes change with its timings and with matplotlib, so a fresh one proves nothing.
# This file says instead what the saved plots were drawn from.
RECORD = "costs.json"


def default_folder() -> Path:
    """The checkout's figures/ or, where the course is installed, one in the current folder."""
    return Path("figures") if lectures.INSTALLED else lectures.FOLDER.with_name("figures")


def stale_drawings(folder: Path) -> dict[str, bytes]:
    """Each drawing that is missing or out of date, as it should be."""
    fresh = {name: svg.encode() for name, svg in drawings().items()}
    return {name: svg for name, svg in fresh.items() if _bytes(folder / name) != svg}


def plots_are_stale(folder: Path) -> bool:
    return _bytes(folder / RECORD) != _record(folder).encode()


def rebuild(folder: Path, *, measure: bool = False) -> list[str]:
    """Draw the stale pictures again, and return their names."""
    pictures, measure = stale_drawings(folder), measure or plots_are_stale(folder)
    if measure:
        pictures |= {f"{name}.png": plot._repr_png_() for name, plot in cost_figures().items()}
    for name, content in pictures.items():
        write_whole(folder / name, content)
    if measure:
        write_whole(folder / RECORD, _record(folder))
    return list(pictures)


def _record(folder: Path) -> str:
    plots = sorted(folder.glob("costs-*.png"))
    checksums = {plot.name: lectures.checksum(plot.read_bytes()) for plot in plots}
    return json.dumps({"drawn from": cost_fingerprint(), "plots": checksums}, indent=2) + "\n"


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
