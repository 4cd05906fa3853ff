"""A browser's own Python has no threads, no processes, no numba and no Jupyter server."""

import subprocess
import sys

SCRIPT = """
import matplotlib.font_manager  # Its first import starts a timer.
import os, subprocess, sys, threading

def refuse(*arguments, **options):
    raise RuntimeError("can't start new thread")

threading.Thread.start = os.fork = subprocess.Popen.__init__ = refuse
for module in ("numba", "llvmlite", "zmq", "jupyterlab", "nbformat", "nbclient"):
    sys.modules[module] = None

from c4lib import *

traced = trace(alphabeta, GameTree([[4, 4], [0, 10]]))
for widget in (Stepper(traced), TreeEditor(), Play()):
    assert widget.still().startswith("<svg")
assert len(Play(depth=2).drop(4).history) == 2
start = Connect4("4453")
assert fast_search(start, 3).value == alphabeta(start, 3, evaluate=tuned_heuristic).value
assert solve(Connect4(width=4, height=4)).value == 0
assert mcts(TicTacToe("XX. OO. ..."), 200, seed=1).move == 3
assert cases(alphabeta, "[[3, 12], [x, 4]]").at(2).pruned == [(1, 1)]
assert not practice(seed=7, level=2).mark(value=-999, pruned=[]).correct

def endless(state):
    while True:
        pass

assert not check(endless).passed
for name in ("tree.svg", "tree.png", "tree.html"):
    traced.save(name)
"""


def test_the_library_needs_none_of_them(tmp_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    assert len(list(tmp_path.glob("tree.*"))) == 3
