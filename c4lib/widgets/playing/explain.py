"""A search's reasons, in the words and numbers that the board shows."""

from __future__ import annotations

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from math import inf, isnan
from typing import Any

from ...experiments.entrant import name_of
from ...games.connect4 import Connect4
from ...games.heuristic import WIN, Term, board_score, board_terms, heuristic, move_terms
from ...games.state import MAX
from ...games.tuned import tuned_heuristic, tuned_terms
from ...search.run import Evaluate
from ...tracing.words import number
from .history import NAMES, side_to_move
from .reasons import Proved, Reasons
from .recording import offer
from .settings import unwrapped

NO_BETTER = "no better"  # a column that the search cut short, having found a win in another
GLOSSARY = {
    "line": "A line is four cells in a row.",
    "open": "It is open while the player could still fill it.",
    "run": "A run is an unbroken row of one player's discs.",
    "threat": "A threat is an empty cell that would complete a four.",
    "waiting": "It waits while the cell below it is empty.",
    "own rows": "As the board fills, each player tends to get every other row: their own rows.",
}


def explained(reasons: Reasons, hint: bool) -> dict[str, Any]:
    state, name = reasons.state, NAMES[side_to_move(reasons.state)]
    facts = f"{reasons.player.name}, {reasons.effort}: "
    facts += f"{reasons.nodes:,} nodes in {_duration(reasons.seconds)}"
    if reasons.out_of_time:
        facts += f". Time ran out at depth {reasons.depth + 1}."
    return {
        "title": f"Hint: column {reasons.move}" if hint else f"Why {name} chose {reasons.move}",
        "facts": facts,
        "scores": [score_of(reasons, column) for column in state.grid.columns],
        "notes": list(reasons.notes),
        "step": offer(reasons),
        **(_sampled if reasons.visits else _searched)(reasons, name),
    }


def _searched(reasons: Reasons, name: str) -> dict[str, Any]:
    steps, end = expected(reasons)
    wish = "the highest" if reasons.state.turn is MAX else "the lowest"
    return {
        "key": f"Scores are as Red (MAX) sees them, and {name} wants {wish}." + _key(reasons),
        "lineTitle": "Most likely" if reasons.state.slip else "It expects",
        "line": steps,
        "rows": end.rows(),
        "terms": _terms(reasons.player.evaluate, end, reasons),
    }


def _sampled(reasons: Reasons, name: str) -> dict[str, Any]:
    columns = sorted(reasons.visits)
    return {
        "key": f"Over each column are its visits: the simulations that began there. {name} plays "
        "the most visited column. The mean score of those games is as Red (MAX) sees it. "
        "No heuristic is used.",
        "visits": [
            ["column", *map(str, columns)],
            ["visits", *(number(reasons.visits[column]) for column in columns)],
            ["mean score", *(number(round(reasons.columns[c].lower, 2)) for c in columns)],
        ],
    }


def expected(reasons: Reasons) -> tuple[list[dict[str, Any]], Connect4]:
    """The discs of the expected line, and the position at its end."""
    state, steps, aim = reasons.state, [], None
    for move in reasons.line:
        side, state = side_to_move(state), state.play(move)
        if not state.aim:
            steps.append({"side": side, "aim": aim or move, "cell": state.last_cell})
        aim = state.aim
    return steps, state


def score_of(reasons: Reasons, column: int) -> dict[str, Any] | None:
    """What the search proved of one column: short, for over the board, and in full."""
    lower, upper, _ = reasons.columns.get(column, Proved())
    if (lower, upper) == (-inf, inf):
        return None
    best = column == reasons.move
    if visits := reasons.visits.get(column):
        text, full = _short(visits, ROUND_HALF_EVEN), f"{number(visits)} visits"
    elif lower > WIN or upper < -WIN:
        winner = NAMES[upper < 0]
        text, full = f"{winner} wins", f"{winner} can force a win"
    elif WIN < (upper if reasons.state.turn is MAX else -lower) < inf:
        text, full = NO_BETTER, f"no better than column {reasons.move}, which wins"
    elif lower == upper:
        text, full = _short(lower, ROUND_HALF_EVEN), f"exactly {number(lower)}"
    elif lower == -inf or (upper < inf and reasons.state.turn is MAX):
        text, full = f"≤ {_short(upper, ROUND_CEILING)}", f"at most {number(upper)}"
    else:
        text, full = f"≥ {_short(lower, ROUND_FLOOR)}", f"at least {number(lower)}"
    return {"text": text, "full": full, "bound": text[0] in "≤≥" or text == NO_BETTER, "best": best}


def _key(reasons: Reasons) -> str:
    if not reasons.columns:
        return " This search could not be followed, so there are none."
    scores = (score_of(reasons, column) for column in reasons.columns)
    signs = sorted({score["text"][0] for score in scores if score} & {"≤", "≥"})
    bound = f" {' or '.join(signs)} marks a bound: the search cut that column short."
    average = " Each is an average over all the ways the discs may fall, not the total below."
    return bound * bool(signs) + average * bool(reasons.state.slip)


def _short(value: float, rounding: str) -> str:
    """Three figures, to fit over a column. A bound is rounded outwards, so that it stays true."""
    figures = 4 if 1000 <= abs(value) < 10_000 else 3
    rounded = float(Context(figures, rounding).create_decimal(repr(float(value))))
    units = ((1e9, 1e9, "bn"), (1e6, 1e6, "M"), (1e4, 1e3, "k"))
    unit, suffix = next(((u, s) for least, u, s in units if abs(rounded) >= least), (1, ""))
    about = "≈" * (rounding == ROUND_HALF_EVEN and rounded != value)
    return f"{about}{rounded / unit + 0.0:g}{suffix}".replace("-", "−")


def _duration(seconds: float) -> str:
    return f"{max(1, 1000 * seconds):.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def terms_of(evaluate: Evaluate, state: Connect4) -> list[Term]:
    """The heuristic's sum, or nothing if it is not one of ours or if the rules give the score."""
    function, options = unwrapped(evaluate)
    if state.is_over():
        return []
    if function is board_score:
        return board_terms(state, **options)
    if function is heuristic:
        return board_terms(state, **options) + move_terms(state, **options)
    if function is tuned_heuristic:
        return tuned_terms(state, **options)
    return []


def _terms(evaluate: Evaluate, end: Connect4, reasons: Reasons) -> dict[str, Any]:
    """Only our own heuristics are called here: a student's might fail, or never return."""
    terms, name = terms_of(evaluate, end), name_of(evaluate)
    rows = [
        [term.name, *map(number, (term.for_max, term.for_min, term.weight, term.score))]
        for term in terms
        if term.for_max or term.for_min
    ]
    if terms:
        tips = [" ".join(tip for word, tip in GLOSSARY.items() if word in row[0]) for row in rows]
        return {"name": name, "rows": rows, "tips": tips, "total": number(evaluate(end))}
    if end.is_over():
        return {"name": name, "text": f"That ends the game. {result_of(end)}"}
    proved = reasons.columns.get(reasons.move, Proved())
    if proved.lower == proved.upper and not end.slip:
        return {"name": name, "text": f"{name} gives that position {number(proved.lower)}."}
    found = "only a move" if isnan(reasons.value) else number(reasons.value)
    return {"name": name, "text": f"The search came back with {found}."}


def result_of(state: Connect4) -> str:
    margin, (low, high) = state.utility(), sorted(state.fours())
    counts = state.rules != "first-four"
    if margin == 0:
        return f"A draw, {high} all." if counts else "A draw."
    return f"{NAMES[margin < 0]} wins" + (f" {high}–{low}." if counts else ".")
