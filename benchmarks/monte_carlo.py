"""Monte Carlo tree search against OpenSpiel's, on first-four"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from c4lib import Connect4
from c4lib.experiments.standings import confidence_interval
from c4lib.search.mcts import mcts

from .harness import Report, race

GAME = pyspiel.load_game("connect_four")
TIMED, PER_MOVE, GAMES = 5_000, 200, 100  # simulations, simulations, and games
# OpenSpiel averages scores from -1 to 1, and we average wins from 0 to 1. So this is our sqrt(2).
EXPLORATION = 2 * sqrt(2)
SPEED_TARGET = 3


def run(options: Namespace) -> Iterator[Report]:
    (ours, _), (python, _), (compiled, _) = race(
        lambda: mcts(Connect4(rules="first-four"), TIMED, seed=1),
        lambda: python_bot(TIMED, 1).step(GAME.new_initial_state()),
        lambda: compiled_bot(TIMED, 1).step(GAME.new_initial_state()),
        rounds=options.rounds,
    )
    rows = [
        [name, f"{TIMED / theirs:,.0f}", f"{TIMED / ours:,.0f}", f"{theirs / ours:.2f}", target]
        for name, theirs, target in (("Python", python, SPEED_TARGET), ("C++", compiled, "none"))
    ]
    header = ["OpenSpiel's MCTSBot", "its simulations a second", "ours", "ratio", "target"]
    yield Report(header, rows, python / ours >= SPEED_TARGET)

    rows, met = [], True
    for name, weight in ("2√2, which equals ours", EXPLORATION), ("√2", sqrt(2)):
        points = [our_points(game, weight) for game in range(GAMES)]
        low, high = confidence_interval(points)
        share = f"{sum(points) / GAMES:.0%}"
        rows.append([name, PER_MOVE, GAMES, share, f"{low:.0%} to {high:.0%}", "reaches 50%"])
        met &= high >= 0.5
    header = ["C++ bot's uct_c", "simulations a move", "games", "our points", "95% interval"]
    yield Report([*header, "target"], rows, met)


def our_points(game: int, weight: float) -> float:
    """1 for a win and a half for a draw. We start in every other game."""
    ours, theirs = Connect4(rules="first-four"), GAME.new_initial_state()
    bot, side = compiled_bot(PER_MOVE, game, weight), game % 2
    while not theirs.is_terminal():
        if theirs.current_player() == side:
            column: Any = mcts(ours, PER_MOVE, seed=100 * game + theirs.move_number()).move
        else:
            column = bot.step(theirs) + 1
        ours = ours.play(column)
        theirs.apply_action(column - 1)
    return float(theirs.returns()[side] + 1) / 2


# Both bots have solve=False: like ours, they are then plain UCT, and prove no wins. But they give a
# finished game no exploration bonus, so a high uct_c makes them slow to revisit a winning move.


def python_bot(simulations: int, seed: int) -> MCTSBot:
    random = np.random.RandomState(seed)
    playout = RandomRolloutEvaluator(1, random)
    return MCTSBot(GAME, EXPLORATION, simulations, playout, solve=False, random_state=random)


def compiled_bot(simulations: int, seed: int, weight: float = EXPLORATION) -> pyspiel.MCTSBot:
    playout, megabytes = pyspiel.RandomRolloutEvaluator(1, seed), 1000
    return pyspiel.MCTSBot(GAME, playout, weight, simulations, megabytes, False, seed, False)
