"""The tuned heuristic's terms against a plain grid, and its strength against board_score."""

import oracles
import pytest
from hypothesis import given

from c4lib import (
    WIN,
    Connect4,
    Player,
    board_score,
    expectiminimax,
    fast_search,
    tournament,
    tuned_heuristic,
)
from c4lib.games.tuned import TERMS, tuned_terms


def plain_counts(state, who):
    """Each term for one player, from its name, cell by cell."""
    grid, width, height = oracles.grid_after(state.history), state.width, state.height
    lines = oracles.lines_of_four(width, height)
    empty = {(c, r) for c in range(1, width + 1) for r in range(1, height + 1)} - set(grid)
    free = {(c, r) for c, r in empty if (c, r - 1) not in empty}
    # If the other columns fill first, row r is move number (width - 1) * height + r.
    due = {(c, r) for c, r in empty if ((width - 1) * height + r) % 2 == who % 2}

    def discs(line, player=who):
        return sum(grid.get(cell) == player for cell in line)

    def threats(player):
        return {cell for line in lines if discs(line, player) == 3 for cell in line} & empty

    wins, roofs = threats(who), threats(3 - who) - due - free
    live = {(c, r) for c, r in empty if not any((c, below) in roofs for below in range(r))}
    across = [line for line in lines if line[0][0] != line[1][0]]
    possible = [line for line in across if discs(line) + len(live.intersection(line)) == 4]
    likely = [line for line in possible if empty.intersection(line) <= due]
    to_move = len(grid) % 2 != who % 2
    return [
        sum(map(discs, lines)),
        len(possible),
        sum(discs(line) >= 2 for line in possible),
        sum(discs(line) >= 2 for line in likely),
        bool(likely),
        len(wins & live - free),
        len(wins & live & due - free),
        sum((c, r + 1) in wins for c, r in wins),
        len(wins & free) * to_move,
        len(wins & free) > 1 and not to_move,
        sum(discs(line) == 4 for line in lines),
    ]


@given(oracles.positions())
def test_each_term_counts_what_its_name_says(state):
    expected = dict(
        zip(TERMS, zip(*(plain_counts(state, who) for who in (1, 2)), strict=True), strict=True)
    )
    terms = tuned_terms(state)
    assert [(t.for_max, t.for_min) for t in terms] == [expected[t.name] for t in terms]
    if not state.is_over():
        assert tuned_heuristic(state) == sum(term.score for term in terms)
        assert abs(tuned_heuristic(state)) < WIN


def test_a_finished_game_outranks_every_estimate():
    quick, slow = (Connect4(moves, rules="first-four") for moves in ("4455667", "114455667"))
    assert tuned_heuristic(quick) > tuned_heuristic(slow) > WIN
    assert tuned_heuristic(Connect4("12", width=2, height=1)) == 0


def test_it_serves_a_slipping_disc():
    assert expectiminimax(Connect4(slip=0.2), 1, evaluate=tuned_heuristic).move == 4


@pytest.mark.filterwarnings("ignore:.*the same answers, but slow")
@pytest.mark.parametrize("rules", ["first-four", "most-fours"])
def test_it_scores_85_per_cent_against_board_score(rules):
    tuned = Player("tuned", fast_search, evaluate=tuned_heuristic, depth=4)
    plain = Player("plain", fast_search, evaluate=board_score, depth=4)
    standings = tournament([tuned, plain], 100, rules=rules, bar=False)
    assert standings.score("tuned").share >= 0.85
