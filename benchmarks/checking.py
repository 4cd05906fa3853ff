"""check on right programs, and on every slip of the pen in them"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .harness import Report, duration

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # the programs are the tests' own

from mutants import PROGRAMS, outcomes  # noqa: E402

NAMED, SECONDS = 0.9, 2  # the targets, besides catching every wrong program and no right one


def run(options: Namespace) -> Iterator[Report]:
    found = {name: list(outcomes(name)) for name in PROGRAMS}
    found["all"] = every = [outcome for each in found.values() for outcome in each]
    rows = []
    for name, each in found.items():
        wrong = [outcome for outcome in each if outcome.wrong]
        caught, named = sum(not o.passed for o in wrong), sum(o.named for o in wrong)
        blamed, slowest = sum(not (o.wrong or o.passed) for o in each), max(o.seconds for o in each)
        shares = (f"{count} ({count / len(wrong):.0%})" for count in (caught, named))
        rows.append([name, len(each), len(wrong), *shares, blamed, duration(slowest)])
    header = [
        "program",
        "mutants",
        "wrong",
        "caught",
        "rightly named",
        "right but failed",
        "slowest",
    ]
    exact = all(outcome.passed != outcome.wrong for outcome in every)
    yield Report(header, rows, exact and named >= NAMED * len(wrong) and slowest < SECONDS)
