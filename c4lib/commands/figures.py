"""Rebuild the course's pictures in figures/.

The cost plots hold timings, so they are measured again only when the node counts change.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from . import make_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: figures")
    parser.add_argument("--measure", action="store_true", help="measure the costs again anyway")


def run(args: argparse.Namespace) -> None:
    from ..course import figures

    folder = make_folder(args.folder or figures.default_folder())
    saved = figures.rebuild(folder, measure=args.measure)
    print(f"Saved {', '.join(saved)} in {folder}" if saved else f"{folder} is up to date")
