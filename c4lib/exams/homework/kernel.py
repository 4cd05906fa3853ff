"""Marking the questions that ask for code, in a new kernel in a scratch folder. It is no sandbox.

Each statement runs as a cell of its own. So one that loops or kills the kernel can be left out,
and the functions in the same cell still earn their marks.
"""

from __future__ import annotations

from math import ceil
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
_PRELUDE = f"""
import os, sys
sys.path.append({str(Path(__file__).parents[3])!r})
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
import c4lib.exams.homework
from math import inf
from c4lib import CHANCE, MAX, MIN
"""
_CHECK = """
from IPython.display import display as _display
from c4lib.exams.homework.questions import QUESTIONS as _QUESTIONS
_grade = _QUESTIONS[{number}].mark_code(globals().get({name!r}))
_display({{"application/json": [_grade.marks, _grade.feedback]}}, raw=True)
"""

Marks = dict[int, tuple[float, str]]  # by question: the marks and a line of feedback


def mark_code(code: list[Statement], seconds: float) -> tuple[Marks, list[str]]:
    """The marks, and notes on what went wrong in the student's cells."""
    marks: Marks = {}
    notes: list[str] = []
    while due := [n for n, q in QUESTIONS.items() if q.search and n not in marks]:
        step: Statement | int | None = None
        try:
            with TemporaryDirectory(prefix="c4lib-", ignore_cleanup_errors=True) as scratch:
                client = client_for(new_notebook(), allow_errors=True, shutdown_kernel="immediate")
                silence = {"stdin": DEVNULL, "stdout": DEVNULL, "stderr": DEVNULL}
                with client.setup_kernel(cwd=scratch, cleanup_kc=True, **silence):
                    _run(client, _PRELUDE, client.startup_timeout)
                    for step in code:
                        if error := _run(client, step.source, seconds).get("ename"):
                            notes.append(f"cell {step.cell} raised {error}")
                    for step in due:
                        check = _CHECK.format(number=step, name=QUESTIONS[step].names[0])
                        last = _run(client, check, seconds + CHECK_SECONDS)
                        failed = 0, f"No marks. Its check raised {last.get('ename')}."
                        marks[step] = tuple(last.get("data", {}).get("application/json", failed))
        except (CellTimeoutError, DeadKernelError) as stop:
            fault = "ran out of time" if isinstance(stop, TimeoutError) else "killed the kernel"
            if isinstance(step, Statement):
                notes.append(f"cell {step.cell} {fault}")
                at = code.index(step)  # one loop is enough to wait for: go on with definitions only
                code = code[:at] + [later for later in code[at + 1 :] if later.defines]
            elif step:
                notes.append(f"question {step} {fault}")
                marks[step] = 0, f"No marks. Your function {fault}."
            else:
                raise
    return marks, list(dict.fromkeys(notes))


def _run(client: NotebookClient, source: str, seconds: float) -> Any:
    """The last output, if there is any."""
    client.nb.cells, client.timeout = [new_code_cell(source)], ceil(seconds)
    return ([{}, *client.execute_cell(client.nb.cells[0], 0).outputs])[-1]
