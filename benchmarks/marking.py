"""c4lib mark on a class of 300"""

from __future__ import annotations

import csv
import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import nbformat

from c4lib.exams.homework.questions import QUESTIONS

from .harness import Report

ROOT = Path(__file__).parents[1]
TARGET = 2  # seconds by the clock for each notebook: 300 in ten minutes
FULL_MARKS = sum(question.marks for question in QUESTIONS.values())
# Every tenth student makes each of these mistakes, and one in a hundred leaves an endless loop.
MISTAKES = {3: ("alpha >= beta", "False"), 6: ("state.probability(o) * ", ""), 9: ("min(", "max(")}


def run(options: Namespace, size: int = 300) -> Iterator[Report]:
    with TemporaryDirectory() as scratch:
        folder, grades = Path(scratch), Path(scratch, "grades.csv")
        for n in range(size):
            notebook = filled_in(f"s{n:07}")
            for cell in notebook.cells:
                cell.source = cell.source.replace(*MISTAKES.get(n % 10, ("", "")))
            if n % 100 == 50:
                notebook.cells.append(nbformat.v4.new_code_cell("while True: pass"))
            nbformat.write(notebook, folder / f"{n}.ipynb")
        command = [sys.executable, "-m", "c4lib", "mark", folder, "-o", grades]
        began, before = perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds, cpu = perf_counter() - began, sum(os.times()[2:4]) - before
        rows = list(csv.DictReader(grades.read_text("utf-8-sig").splitlines()))
    full = {int(row["student"][1:]) for row in rows if float(row["total"]) == FULL_MARKS}
    assert full == {n for n in range(size) if n % 10 not in MISTAKES}
    row = [size, f"{seconds:.0f} s", f"{cpu / size:.2f} s", f"under {TARGET * size} s"]
    header = ["notebooks", "by the clock", "processor time each", "target"]
    yield Report(header, [row], seconds < TARGET * size)


def filled_in(student: str) -> Any:
    """The homework, with every check passed."""
    notebook = nbformat.read(ROOT / "notebooks" / "homework.ipynb", as_version=4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["student"].source = cells["student"].source.replace('"0"', repr(student))
    for number, question in QUESTIONS.items():
        if question.tree:
            t = question.problem(student).posed.solution
            inner = {n.name: n.last for n in t.tree.nodes.values() if n.children}
            inner = {name: look for name, look in inner.items() if look.value is not None}
            right = {
                "value": t.result.value,
                "cuts": [(*e.path, m) for e in t.events if e.kind == "prune" for m in e.skipped],
                "values": {name: look.value for name, look in inner.items()},
                "windows": {name: (look.alpha, look.beta) for name, look in inner.items()},
            }
            lines = (f"{name} = {right[name.partition('_')[0]]}" for name in question.names)
            cells[f"answer-{number}"].source = "\n".join(lines)
        elif question.search:
            cell = cells[f"answer-{number}"]
            name = cell.metadata.tags[0].removeprefix("exercise-")
            cell.source = (ROOT / "tests" / "solutions" / f"{name}.py").read_text("utf-8")
    return notebook
