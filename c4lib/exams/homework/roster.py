"""The class list: who is missing, and whose number is repeated or belongs to somebody else."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from pathlib import Path

from ...support.files import decoded
from .submission import Submission

Roster = dict[str, str]  # names, by student number


def read_roster(path: Path, handed_in: list[Submission]) -> Roster:
    """The numbers are in the column that has most of those handed in, whatever its heading."""
    text = decoded(path.read_bytes(), str(path))
    separator = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    table = [[cell.strip() for cell in row] for row in rows if any(row)]
    numbers = {_plain(work.student) for work in handed_in} - {""}
    hits = Counter(i for row in table for i, cell in enumerate(row) if _plain(cell) in numbers)
    if not hits:
        raise ValueError(
            f"{path} has none of the student numbers that were handed in; "
            "pass a CSV file with a row for each student and a column of their numbers"
        )
    [(column, _)] = hits.most_common(1)
    table = [row for row in table if row[column:] and row[column]]
    first = table[0][column]
    if _plain(first) in numbers or re.search(r"\d", first):  # no headings
        names = list(range(len(table[0])))
    else:
        names = [i for i, h in enumerate(table.pop(0)) if re.search("(?i)name|^student$", h)]
    return {
        row[column]: " ".join(
            cell for i, cell in enumerate(row) if i in names and i != column
        ).strip()
        for row in table
    }


def compare(handed_in: list[Submission], roster: Roster) -> list[str]:
    """Add to each submission's notes, and return the numbers that nobody used."""
    listed = {_plain(number): number for number in roster}
    uses = Counter(_plain(work.student) for work in handed_in)
    for work in handed_in:
        number = _plain(work.student)
        if number and uses[number] > 1:
            work.notes.append(f"repeated student number: it is in {uses[number]} notebooks")
        if number and roster and number not in listed:
            work.notes.append("mismatched student number: it is not on the roster")
        words = _words(work.file)
        named = [n for n in roster if _words(n) <= words or set() < _words(roster[n]) <= words]
        if named and listed.get(number) not in named:
            work.notes.append(f"mismatched student number: the file's name suggests {named[0]}")
    return [number for plain, number in listed.items() if plain not in uses]


def listed_as(student: str, roster: Roster) -> str:
    """The number as the roster writes it."""
    return next((n for n in roster if student and _plain(n) == _plain(student)), student)


def _plain(number: str) -> str:
    """A spreadsheet drops leading zeros, and the first release's homework asked for none."""
    return number.upper().lstrip("0")


def _words(text: str) -> set[str]:
    return {_plain(word) for word in re.findall(r"[^\W_]+", text)}
