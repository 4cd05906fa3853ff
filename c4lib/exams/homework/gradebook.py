"""Marking a whole class, and saving the gradebook and the written answers."""

from __future__ import annotations

import csv
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from ...support.files import write_whole
from ...support.progress import progress
from .kernel import mark_code
from .questions import QUESTIONS
from .roster import Roster, listed_as
from .submission import Submission

MARKED = [number for number, question in QUESTIONS.items() if question.marks]
Row = dict[str, Any]


def mark_one(work: Submission, seconds: float) -> Row:
    """Each question's marks and feedback, and the notes from running the code."""
    marks, notes = mark_code(work.code, seconds) if work.code else ({}, [])
    for number, question in QUESTIONS.items():
        if question.tree and work.student:
            grade = question.mark_tree(work.student, work.answers)
            marks[number] = grade.marks, grade.feedback
    row: Row = {"total": f"{sum(earned for earned, _ in marks.values()):g}", "notes": notes}
    for number in MARKED:
        earned, row[f"feedback {number}"] = marks.get(number, (0, "Nothing to mark."))
        row[f"q{number}"] = f"{earned:g}"
    return row


class Gradebook:
    """Until the last notebook is marked, a journal beside the gradebook lets a new run go on."""

    def __init__(self, path: Path, handed_in: list[Submission], roster: Roster, missing: list[str]):
        self.path, self.handed_in, self.roster, self.missing = path, handed_in, roster, missing
        self.journal = path.with_name(f"{path.name}.unfinished")
        self.rows: dict[str, Row] = {}  # by file

    def mark(self, seconds: float) -> None:
        journal: dict[str, Row] = {}
        with suppress(OSError, ValueError):
            journal = json.loads(self.journal.read_bytes())
        keys = {work.file: f"{work.digest} {seconds}" for work in self.handed_in}
        self.rows = {file: journal[key] for file, key in keys.items() if key in journal}
        self.save()
        pool = ThreadPoolExecutor(os.cpu_count())  # each thread waits on a kernel of its own
        try:
            due = (work for work in self.handed_in if work.file not in self.rows)
            jobs = {pool.submit(mark_one, work, seconds): work for work in due}
            with progress(len(jobs), "Marking") as report:
                for done, job in enumerate(as_completed(jobs), 1):
                    work = jobs[job]
                    if error := job.exception():  # one notebook must not stop the others
                        work.notes.append(f"marking failed: {error!r:.200}")
                    else:
                        self.rows[work.file] = journal[keys[work.file]] = job.result()
                    write_whole(self.journal, json.dumps(journal))
                    self.save()
                    report(done, "")
        finally:
            pool.shutdown(cancel_futures=True)
        if len(self.rows) == len(self.handed_in):
            self.journal.unlink(missing_ok=True)

    def table(self) -> list[Row]:
        table = []
        for work in self.handed_in:
            row = self.rows.get(work.file, {"notes": ["not marked yet; run the command again"]})
            note = "; ".join([*work.notes, *row["notes"]])
            student = listed_as(work.student, self.roster)
            table.append({**row, "file": work.file, "student": student, "note": note})
        table += [
            {"student": n, "note": "missing: no notebook has this number"} for n in self.missing
        ]
        return [{**row, "name": self.roster.get(row["student"])} for row in table]

    def save(self) -> None:
        header = ["file", "student", *["name"] * bool(self.roster), *(f"q{n}" for n in MARKED)]
        header += ["total", "note", *(f"feedback {n}" for n in MARKED)]
        text = io.StringIO()
        rows = ([_as_text(row.get(column) or "") for column in header] for row in self.table())
        csv.writer(text).writerows([header, *rows])
        # The byte order mark tells Excel that this is UTF-8.
        write_whole(self.path, text.getvalue().encode("utf-8-sig", errors="replace"))


def written_page(handed_in: list[Submission]) -> bytes:
    """A web page of the answers in words, question by question."""
    parts = ['<!doctype html><html lang="en"><meta charset="utf-8"><title>Written answers</title>']
    parts += ["<style>body{font-family:sans-serif;max-width:45em;margin:auto}"]
    parts += ["p{white-space:pre-wrap;overflow-wrap:anywhere}</style><h1>Written answers</h1>"]
    for number, question in QUESTIONS.items():
        if question.written_marks:
            parts.append(f"<h2>{number}. {question.title} ({question.written_marks} marks)</h2>")
            for work in handed_in:
                answer = escape(work.written.get(number, "")) or "<i>No answer.</i>"
                parts.append(f"<h3>{escape(f'{work.student} {work.file}')}</h3><p>{answer}</p>")
    return "\n".join(parts).encode(errors="replace")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
