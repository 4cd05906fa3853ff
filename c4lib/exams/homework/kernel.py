"""Marking the questions that ask for code, in a new kernel in a scratch folder. It is no sandbox.

Each statement runs as a cell of its own. So one that loops or kills the kernel can be left out,
and the functions in the same cell still earn their marks.
"""

from __future__ import annotations

from itertools import groupby
from math import ceil
from operator import itemgetter
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from ...support.kernels import client_for
from .questions import QUESTIONS
from .submission import Statement

CHECK_SECONDS = 20  # more for each of our checks, which calls the function hundreds of times
CODING = [number for number, question in QUESTIONS.items() if question.search]
_PRELUDE = f"""
import os, sys
sys.path.append({str(Path(__file__).parents[3])!r})
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
exit = quit = sys.exit  # IPython's own would end the kernel during some later statement
from math import inf
from c4lib import CHANCE, MAX, MIN
from c4lib.exams.homework.questions import QUESTIONS as _QUESTIONS
from IPython.display import JSON as _JSON

def _c4lib_marks(number, names=globals()):
    grade = _QUESTIONS[number].mark_code(names.get(_QUESTIONS[number].names[0]))
    return _JSON([grade.marks, grade.feedback])
"""

Marks = dict[int, tuple[float, str]]  # by question: the marks and a line of feedback


def mark_code(code: list[Statement], seconds: float) -> tuple[Marks, list[str]]:
    """The marks, and notes on what went wrong in the student's cells.

    A question is checked where the notebook checks it, since a later one may use the same names.
    It gets another try at the end, in case its answer is in the wrong place.
    """
    steps: list[Statement | int] = []
    for number, part in groupby(code, lambda statement: statement.question):
        steps += part
        if number in CODING:
            steps.append(number)
    steps += CODING
    marks: Marks = {}
    notes: list[str] = []
    while True:
        step: Statement | int | None = None
        try:
            with TemporaryDirectory(prefix="c4lib-", ignore_cleanup_errors=True) as scratch:
                client = client_for(new_notebook(), allow_errors=True, shutdown_kernel="immediate")
                silence = {"stdin": DEVNULL, "stdout": DEVNULL, "stderr": DEVNULL}
                with client.setup_kernel(cwd=scratch, cleanup_kc=True, **silence):
                    _run(client, _PRELUDE, client.startup_timeout)
                    for step in steps:
                        if isinstance(step, Statement):
                            if error := _run(client, step.source, seconds).get("ename"):
                                notes.append(f"cell {step.cell} raised {error}")
                        elif (best := marks.get(step, (-1, "")))[0] < QUESTIONS[step].marks:
                            marks[step] = max(
                                best, _check(client, step, seconds), key=itemgetter(0)
                            )
            return marks, list(dict.fromkeys(notes))
        except (CellTimeoutError, DeadKernelError) as stop:
            fault = "ran out of time" if isinstance(stop, TimeoutError) else "killed the kernel"
            if isinstance(step, Statement):
                notes.append(f"cell {step.cell} {fault}")
                at = steps.index(step)  # one loop is enough to wait for: go on with definitions
                steps[at:] = [s for s in steps[at + 1 :] if isinstance(s, int) or s.defines]
            elif step:
                notes.append(f"question {step} {fault}")
                marks.setdefault(step, (0, f"No marks. Your function {fault}."))
                steps = [other for other in steps if other != step]
            else:
                raise


def _check(client: NotebookClient, number: int, seconds: float) -> tuple[float, str]:
    last = _run(client, f"_c4lib_marks({number})", seconds + CHECK_SECONDS)
    failed = 0, f"No marks. Its check raised {last.get('ename')}."
    return tuple(last.get("data", {}).get("application/json", failed))


def _run(client: NotebookClient, source: str, seconds: float) -> Any:
    """The last output, if there is any."""
    client.nb.cells, client.timeout = [new_code_cell(source)], ceil(seconds)
    return ([{}, *client.execute_cell(client.nb.cells[0], 0).outputs])[-1]
