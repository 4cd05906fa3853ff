"""Time limits, stopping, progress, refusals, and life without numba."""

import re
import subprocess
import sys
import threading
from contextlib import suppress
from math import inf
from unittest.mock import Mock

import pytest

from c4lib import (
    Connect4,
    LimitError,
    TicTacToe,
    alphabeta,
    centre_first,
    fast_search,
    heuristic,
    solve,
    tuned_heuristic,
)
from c4lib.engine import choose, readable, watch
from c4lib.engine.review import losing_move
from c4lib.search.deadline import TimeUp

LOST = Connect4("1212121", rules="first-four", width=8, height=7)
ENDLESS = Connect4(width=8, height=7)  # no machine solves this during a test

pytestmark = pytest.mark.filterwarnings("ignore:.*the same answers, but slow")


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done


def stop_once_shown(watch):
    if watch.binding and watch._reported >= 0:
        raise TimeUp


def test_solve_stops_at_its_limit_and_says_what_to_do(engine):
    with pytest.raises(
        LimitError, match=r"0\.05 s: 56 cells are empty.*more seconds=.*fast_search"
    ):
        solve(ENDLESS, seconds=0.05)


def test_solve_has_a_limit_by_default(engine, monkeypatch):
    monkeypatch.setattr(sys.modules[solve.__module__], "DEFAULT_SECONDS", 0.01)
    with pytest.raises(LimitError, match="time limit of 0.01 s"):
        solve(ENDLESS)


@pytest.mark.parametrize(
    "search, words",
    [
        (solve, "Solving: 00:00, [\\d,]+ positions; the limit is 0.05 s"),
        (fast_search, "Searching: 00:00, depth \\d+, [\\d,]+ positions"),
        (lambda _, seconds: losing_move(LOST, seconds=seconds), "Solving: 00:00, back to move"),
    ],
)
def test_a_long_search_shows_progress_and_wipes_it(engine, monkeypatch, capsys, search, words):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    solve(Connect4(width=3, height=3))
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(watch, "QUIET_FOR", 0)
    monkeypatch.setattr(watch.Watch, "check", stop_once_shown)
    with suppress(LimitError):
        search(ENDLESS, seconds=0.05)
    *_, line, wiped, _ = capsys.readouterr().err.split("\r")
    assert re.match(words, line) and wiped == " " * len(line)


def test_a_timed_search_answers_with_its_last_whole_round(engine):
    state = Connect4("4453")
    assert fast_search(state, seconds=0).depth == 1
    timed = fast_search(state, seconds=0.05)
    again = fast_search(state, timed.depth)
    assert (timed.value, timed.move) == (again.value, again.move)
    assert fast_search(state, 3, seconds=600).depth == 3


def test_a_search_with_no_limit_at_all_gives_up(engine, monkeypatch):
    kind = type(choose.engine_for(ENDLESS, watch.Watch(None, None, ""), "to_depth"))
    monkeypatch.setattr(kind, "patience", 999)
    with pytest.raises(LimitError, match="after 999 nodes; pass a depth or a time limit"):
        fast_search(ENDLESS)


@pytest.mark.parametrize("search", [solve, fast_search])
def test_progress_counts_up_and_can_stop_the_search(engine, search):
    counts = []

    def progress(nodes):
        counts.append(nodes)
        if len(counts) == 3:
            raise KeyError("enough")

    with pytest.raises(KeyError, match="enough"):
        search(ENDLESS, seconds=inf, progress=progress)
    assert 0 < counts[0] < counts[1] < counts[2]


def test_ctrl_c_stops_a_search_and_the_next_one_works():
    python("""
import _thread, signal, threading
from c4lib import Connect4, solve
signal.signal(signal.SIGINT, signal.default_int_handler)
small = Connect4(width=4, height=4)
solve(small)
try:
    threading.Timer(0.2, _thread.interrupt_main).start()
    solve(Connect4(width=8, height=7), seconds=120)
except KeyboardInterrupt:
    assert solve(small).value == 0
else:
    raise SystemExit("it was not interrupted")
""")


def test_searches_in_two_threads_do_not_meet(engine):
    states = [Connect4("44"), Connect4("1", rules="first-four", width=6)]
    expected, found = {state: fast_search(state, 7) for state in states}, {}
    threads = [
        threading.Thread(target=lambda s=state: found.update({s: fast_search(s, 7)}))
        for state in states
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == expected


def test_kernels_are_cached_and_let_other_threads_run():
    pytest.importorskip("numba")
    fast_search(Connect4(), 2)
    python("""
from c4lib.engine.kernels.to_depth import value
assert value.stats.cache_hits and not value.stats.cache_misses
assert value.targetoptions["nogil"]
""")


def test_without_numba_or_threads_it_says_once_that_it_will_be_slow():
    done = python("""
import sys, threading, warnings
sys.modules["numba"] = threading.Thread.start = None
warnings.simplefilter("always")
from c4lib import Connect4, fast_search, solve
for _ in range(2):
    print(solve(Connect4(width=4, height=4)).value, fast_search(Connect4(), 3).value)
""")
    value = alphabeta(Connect4(), 3, evaluate=tuned_heuristic, order=centre_first).value
    assert done.stdout.splitlines() == [f"0 {value}"] * 2
    assert done.stderr.count("numba is not available") == 1


def test_after_an_interrupt_in_numbas_import_it_falls_back_and_says_so():
    pytest.importorskip("numba")
    done = python("""
import sys
from c4lib import Connect4, solve
class Interrupt:
    def find_spec(self, name, *_):
        if name == "numba.core.decorators":
            sys.meta_path.remove(self)
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
try:
    solve(Connect4(width=4, height=3))
except KeyboardInterrupt:
    print(solve(Connect4(width=4, height=3)).value)
""")
    assert done.stdout == "0\n" and "restarting Python may help" in done.stderr


@pytest.mark.parametrize("step, error", [("load", EOFError()), ("save", OSError(28, "Disk full"))])
def test_a_damaged_cache_or_a_full_disk_costs_only_time(monkeypatch, step, error):
    caching = pytest.importorskip("numba.core.caching")
    from c4lib.engine.kernels.machine import kernel

    monkeypatch.setattr(caching.Cache, f"{step}_overload", Mock(side_effect=error))
    with pytest.warns(RuntimeWarning, match="could not use its cache"):
        assert kernel("int64(int64)")(lambda n: n + 1)(2) == 3


def test_the_readable_table_is_bounded(monkeypatch):
    monkeypatch.setattr(readable, "MAX_TABLE", 1000)
    large = Connect4(width=9, height=7)
    assert "64 bits" in choose.why_slow(large)
    with pytest.raises(LimitError, match="table of 1,000 positions; pass a later position"):
        solve(large)
    assert fast_search(large, seconds=600).depth >= 3


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: solve(Connect4(slip=0.2)), "slip=0.2; use expectiminimax"),
        (lambda: fast_search(Connect4(slip=0.2).play(4), 2), "slip=0.2; use expectiminimax"),
        (lambda: solve(TicTacToe()), "not for a TicTacToe.*alphabeta"),
        (lambda: solve("4453"), r'not for a str.*Connect4\("4453"\)'),
        (lambda: fast_search(Connect4(), 2, evaluate=heuristic), "=heuristic.*iterative_deepening"),
        (lambda: fast_search(Connect4(), -1), "depth=-1"),
        (lambda: fast_search(Connect4(), 2.5), "depth=2.5"),
        (lambda: fast_search(Connect4(), seconds=-1), "seconds=-1"),
        (lambda: solve(Connect4(), seconds="1"), "seconds='1'"),
        (lambda: solve(Connect4(), progress=True), "progress=True"),
    ],
)
def test_bad_requests_are_refused_with_a_way_out(call, words):
    with pytest.raises(ValueError, match=words):
        call()
