"""The list of searches. Menus, the command line, `check` and `trace` all read it."""

from __future__ import annotations

from dataclasses import replace

from ..games.state import State
from ..search.alphabeta import alphabeta
from ..search.deepening import iterative_deepening
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from ..search.table import table_search
from . import pseudocode as code
from .maxn import MAXN
from .mcts import MCTS
from .negamax import NEGAMAX
from .nodes import Tree
from .record import Search
from .star1 import STAR1

_ROUNDS = (
    "A round tries the last round's best move first, so that move wins a tie. In the early rounds, "
    "a position that has no estimate counts as 0."
)

SEARCHES = {
    search.name: search
    for search in (
        Search(minimax, "minimax", code.MINIMAX, checked_as=minimax),
        Search(alphabeta, "alpha-beta", code.ALPHABETA, checked_as=alphabeta),
        NEGAMAX,
        Search(expectimax, "expectimax", code.EXPECTIMAX, chance=True, checked_as=expectimax),
        Search(
            expectiminimax,
            "expectiminimax",
            code.EXPECTIMINIMAX,
            chance=True,
            checked_as=expectiminimax,
        ),
        STAR1,
        Search(table_search, "alpha-beta with a table", code.TABLE_SEARCH),
        Search(iterative_deepening, "iterative deepening", code.TABLE_SEARCH, note=_ROUNDS),
        MCTS,
        MAXN,
    )
}
UNLISTED = replace(SEARCHES["expectiminimax"], title="your search", pseudocode="")


def suited(state: State) -> list[Search]:
    """The searches that can be run on this game."""
    return [search for search in SEARCHES.values() if search.suits(state)]


def unsolved(state: State) -> Tree:
    """A GameTree or a PayoffTree that no search has touched."""
    return next(search for search in SEARCHES.values() if search.suits(state)).unsolved(state)
