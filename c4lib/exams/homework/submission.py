"""What one student handed in. Only the cells' text is read, and never their saved outputs."""

from __future__ import annotations

import ast
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from ..practice import read_seed
from .folders import Found
from .literals import statements, written_out
from .questions import QUESTIONS

_HEADINGS = {f"## {n}. {q.title}": n for n, q in QUESTIONS.items()} | {"## Handing in": 0}
# The first release had no nbgrader metadata, and numbered its cells.
_FIRST_RELEASE = {f"homework-{cell:02}": n for cell, n in ((4, 1), (8, 2), (13, 3), (18, 4))} | {
    f"homework-{cell}": n for cell, n in ((10, 2), (15, 3), (20, 4), (27, 7))
}
_NUMBER = re.compile(r"""(?m)^me\s*=\s*(["']?)([^"'#\n]*?)\1\s*(?:#.*)?$""")
_PROMPT = re.compile(r"(?s)^.*?(?:\*Your answer:\*|YOUR ANSWER HERE)")
_OUR_CALL = re.compile(r"(check|\w+\.(check|mark|picture|tree))\(")
_DEFINITION = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign


class Statement(NamedTuple):
    cell: int  # counted from 1
    question: int
    source: str
    defines: bool  # a function or a variable, which an answer may need


@dataclass
class Submission:
    """`answers` are by variable, and the `written` parts by question."""

    file: str
    digest: str = ""  # of the content
    student: str = ""
    answers: dict[str, Any] = field(default_factory=dict)
    written: dict[int, str] = field(default_factory=dict)
    code: list[Statement] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read(found: Found) -> Submission:
    if found.fault:
        return Submission(found.name, notes=[found.fault])
    work = Submission(found.name, sha256(found.content).hexdigest())
    try:
        return _read(work, _cells(found.content, work.notes))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return Submission(found.name, notes=["the file is damaged: its cells cannot be read"])


def _read(work: Submission, cells: list[Any]) -> Submission:
    parts: dict[int, list[ast.stmt]] = defaultdict(list)
    question, everything = 0, []
    for place, cell in enumerate(cells, 1):
        source, grading = "".join(cell["source"]), cell.get("metadata", {}).get("nbgrader", {})
        identity = str(cell.get("id") or cell.get("metadata", {}).get("id"))
        numbered = re.search(r"\d", grading.get("grade_id", ""))
        question = int(numbered[0]) if numbered else _FIRST_RELEASE.get(identity, question)
        question = _HEADINGS.get(source.partition("\n")[0].strip(), question)
        if cell["cell_type"] != "code":
            asked = question in QUESTIONS and QUESTIONS[question].written_marks
            if asked and (
                grading.get("solution") or _PROMPT.match(source) or question in work.written
            ):
                so_far = work.written.get(question, "")
                work.written[question] = f"{so_far}\n\n{_PROMPT.sub('', source).strip()}".strip()
        elif grading.get("grade"):
            if not re.fullmatch(r"homework\.check\([\w, ]+\)", source.strip()):
                work.notes.append(f"the check in cell {place} was edited, and was not run")
        else:
            work.student = [work.student, *(m[2] for m in _NUMBER.finditer(source))][-1]
            if (code := statements(source)) is None:
                work.notes.append(f"cell {place} has a syntax error")
            for each in code or []:
                parts[question].append(each)
                everything.append(each)
                text, defines = ast.unparse(each), isinstance(each, _DEFINITION)
                if not _OUR_CALL.match(text):  # pictures and checks take time, and earn nothing
                    work.code.append(Statement(place, question, text, defines))
    work.answers = written_out(everything)
    for number, code in parts.items():  # the first release called them `cuts`, and not `cuts_2`
        for name, answer in written_out(code).items():
            work.answers.setdefault(f"{name}_{number}", answer)
    return _checked(work)


def _checked(work: Submission) -> Submission:
    lost = [n for n, q in QUESTIONS.items() if q.names and not work.answers.keys() & q.names]
    if not (work.student or any(q.names and n not in lost for n, q in QUESTIONS.items())):
        return Submission(work.file, notes=[*work.notes[:1], "no homework was found in it"])
    work.notes += [f"the answer to question {number} is missing" for number in lost]
    try:
        work.student = str(read_seed(work.student))
    except ValueError:
        work.notes.append("no student number could be read, so questions 1 to 4 have no trees")
        work.student = ""
    if work.student == "0":
        work.notes.append("the student number is still 0")
    return work


def _cells(content: bytes, notes: list[str]) -> list[Any]:
    """Of a file that is cut off, the cells that are whole."""
    text, cells = content.decode("utf-8-sig", errors="replace"), []
    with suppress(ValueError, KeyError, TypeError):
        return list(json.loads(text)["cells"])
    at = start.end() if (start := re.search(r'"cells"\s*:\s*\[', text)) else len(text)
    with suppress(ValueError):
        while True:
            cell, at = json.JSONDecoder().raw_decode(text, text.index("{", at))
            cells += [cell] if "source" in cell else []
    notes.append(f"the file is cut off or damaged; {len(cells)} cells could be read")
    return cells
