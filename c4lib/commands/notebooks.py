"""Copy the lectures into a folder. A file that is there already is never replaced."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from ..support.files import write_whole
from . import make_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it does not exist")


def run(args: argparse.Namespace) -> None:
    from ..course import lectures

    folder = make_folder(args.folder)
    for lecture in lectures.shipped():
        copy, content = folder / lecture.name, lecture.read_bytes()
        if not os.path.lexists(copy):
            write_whole(copy, content)
            print(f"{copy.name}: copied")
        elif copy.is_file() and copy.read_bytes() == content:
            print(f"{copy.name}: up to date")
        else:
            print(f"{copy.name}: kept yours; rename it to get a new copy")
    lectures.sign(folder)
    print(f'Open them with: c4lib lab --folder "{folder}"')
