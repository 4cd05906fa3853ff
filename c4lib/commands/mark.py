"""Mark a class's homework, and save a row for each notebook in a CSV file.

    c4lib mark submissions -o grades.csv --roster class.csv

The answers in words go to grades-written.html, for you to read. An interrupted run goes on where
it stopped. This runs the students' code as you, with a time limit but in no sandbox.
"""

from __future__ import annotations

import argparse
import shutil
from itertools import count
from pathlib import Path

from ..support.files import write_whole


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="a folder or a zip file, as it was exported")
    add(
        "-o", "--output", type=Path, default="grades.csv", metavar="CSV", help="default: grades.csv"
    )
    add("--roster", type=Path, metavar="CSV", help="the class list, with a column of numbers")
    add("--seconds", type=float, default=20, metavar="N", help="for each statement; default: 20")


def run(args: argparse.Namespace) -> None:
    from ..exams.homework.folders import find
    from ..exams.homework.gradebook import Gradebook, written_page
    from ..exams.homework.roster import compare, read_roster
    from ..exams.homework.submission import read

    output = args.output.expanduser()
    if not 0 < args.seconds <= 3600:
        raise ValueError(f"--seconds {args.seconds:g} is no time limit; pass 1 to 3600")
    if output.suffix.lower() != ".csv" or args.roster and args.roster.resolve() == output.resolve():
        raise ValueError(f"cannot save the marks as {output}; name a new file, such as grades.csv")
    handed_in, others = [], []
    for found in find(args.folder.expanduser()):
        if found.content or found.fault:
            handed_in.append(read(found))
        else:
            others.append(found.name)
    if not handed_in:
        raise ValueError(f"{args.folder} holds no notebooks; name the folder of the submissions")
    roster = read_roster(args.roster.expanduser(), handed_in) if args.roster else {}
    book = Gradebook(output, handed_in, roster, compare(handed_in, roster))
    if output.exists():  # it may hold marks that were typed in
        names = (output.with_stem(f"{output.stem}-old{n}") for n in count(1))
        kept = shutil.copy2(output, next(name for name in names if not name.exists()))
        print(f"Kept the earlier {output.name} as {kept}")
    written = output.with_name(f"{output.stem}-written.html")
    write_whole(written, written_page(handed_in))
    book.mark(args.seconds)
    for row in book.table():
        if row["note"]:
            print(f"{row.get('file') or row['student']}: {row['note']}")
    if others:
        print(f"Not notebooks, so not marked: {', '.join(others)}")
    print(f"Marked {len(book.rows)} of {len(handed_in)}. Saved {output} and {written}")
