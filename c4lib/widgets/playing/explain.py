"""A search's reasons, in the words and numbers that the board shows."""

from __future__ import annotations

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from functools import partial
from math import inf
from typing import Any

from ...checking.any_search import trace
from ...engine.fast import fast_search
from ...experiments.entrant import name_of
from ...games.connect4 import Connect4
from ...games.heuristic import WIN, Term, board_score, board_terms, heuristic, move_terms
from ...games.state import MAX
from ...games.tuned import tuned_heuristic, tuned_terms
from ...search.alphabeta import alphabeta
from ...search.run import Evaluate
from ...tracing.trace import Trace
from .game import NAMES, side_to_move
from .reasons import Proved, Reasons

MAX_STEPPED = 100_000  # nodes; a larger search would take the stepper too long to open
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
    steps, end = expected(reasons)
    wish = "the highest" if state.turn is MAX else "the lowest"
    facts = (
        f"{reasons.player.name}, depth {reasons.depth}: "
        f"{reasons.nodes:,} nodes in {_duration(reasons.seconds)}"
    )
    if reasons.out_of_time:
        facts += f". Time ran out at depth {reasons.depth + 1}."
    return {
        "title": f"Hint: column {reasons.move}" if hint else f"Why {name} chose {reasons.move}",
        "facts": facts,
        "key": f"Scores are as Red (MAX) sees them, and {name} wants {wish}." + _key(reasons),
        "scores": [score_of(reasons, column) for column in state.grid.columns],
        "lineTitle": "Most likely" if state.slip else "It expects",
        "line": steps,
        "rows": end.rows(),
        "terms": _terms(reasons.player.evaluate, end, reasons),
        "notes": list(reasons.notes),
        "step": _step_label(reasons),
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
    knows_results = _unwrapped(reasons.player.evaluate)[0] in (heuristic, tuned_heuristic)
    if knows_results and (lower > WIN or upper < -WIN):
        winner = NAMES[upper < 0]
        text, full = f"{winner} wins", f"{winner} can force a win"
    elif lower == upper:
        text = _short(lower, ROUND_HALF_EVEN)
        text, full = text if _is_exact(lower) else f"≈{text}", f"exactly {number(lower)}"
    elif lower == -inf or (upper < inf and reasons.state.turn is MAX):
        text, full = f"≤ {_short(upper, ROUND_CEILING)}", f"at most {number(upper)}"
    else:
        text, full = f"≥ {_short(lower, ROUND_FLOOR)}", f"at least {number(lower)}"
    return {"text": text, "full": full, "bound": text[0] in "≤≥", "best": column == reasons.move}


def _key(reasons: Reasons) -> str:
    if not reasons.columns:
        return " This search was too large to watch, so there are none."
    scores = (score_of(reasons, column) for column in reasons.columns)
    signs = sorted({score["text"][0] for score in scores if score and score["bound"]})
    bound = f" {' or '.join(signs)} marks a bound: the search cut that column short."
    average = " Each is an average over all the ways the discs may fall, not the total below."
    return bound * bool(signs) + average * bool(reasons.state.slip)


def number(value: float) -> str:
    return f"{float(value):,.6f}".rstrip("0").rstrip(".").replace("-", "−")


def _rounded(value: float, rounding: str) -> Decimal:
    """Three figures, or a whole number under 10,000."""
    figures = 4 if 1000 <= abs(value) < 10_000 else 3
    return Context(figures, rounding).create_decimal(repr(float(value)))


def _is_exact(value: float) -> bool:
    return float(_rounded(value, ROUND_HALF_EVEN)) == value


def _short(value: float, rounding: str) -> str:
    """A number that fits over a column. A bound is rounded outwards, so that it stays true."""
    if abs(value) == inf:
        return "∞" if value > 0 else "−∞"
    rounded = float(_rounded(value, rounding))
    units = ((1e9, 1e9, "bn"), (1e6, 1e6, "M"), (1e4, 1e3, "k"))
    unit, suffix = next(((u, s) for least, u, s in units if abs(rounded) >= least), (1, ""))
    return f"{rounded / unit + 0.0:g}{suffix}".replace("-", "−")


def _duration(seconds: float) -> str:
    return f"{max(1, 1000 * seconds):.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def _unwrapped(evaluate: Evaluate) -> tuple[Callable[..., float], dict[str, Any]]:
    """`partial(heuristic, weights=...)` is still `heuristic`, and can still be explained."""
    if isinstance(evaluate, partial) and not evaluate.args:
        return evaluate.func, evaluate.keywords
    return evaluate, {}


def terms_of(evaluate: Evaluate, state: Connect4) -> list[Term]:
    """The heuristic's sum for a position, or nothing if it is not one of ours."""
    function, options = _unwrapped(evaluate)
    if function is board_score:
        return board_terms(state, **options)
    if function is heuristic and not state.is_over():
        return board_terms(state, **options) + move_terms(state, **options)
    if function is tuned_heuristic and not state.is_over():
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
    return {"name": name, "text": f"The search came back with {number(reasons.value)}."}


def result_of(state: Connect4) -> str:
    margin, (low, high) = state.utility(), sorted(state.fours())
    counts = state.rules != "first-four"
    if margin == 0:
        return f"A draw, {high} all." if counts else "A draw."
    return f"{NAMES[margin < 0]} wins" + (f" {high}–{low}." if counts else ".")


def steppable_depth(reasons: Reasons) -> int:
    """The depth of the search itself, or else of its deepest round that the stepper can hold."""
    if reasons.player.search is fast_search:
        return min(reasons.depth, 6)
    counts = (*reasons.shallower, reasons.nodes)
    return max((d for d, nodes in enumerate(counts, 1) if nodes <= MAX_STEPPED), default=1)


def _step_label(reasons: Reasons) -> dict[str, str]:
    depth = steppable_depth(reasons)
    if reasons.player.search is fast_search:
        why = "The compiled search keeps no record, so this is the readable one."
        return {"label": f"Step through alpha-beta at depth {depth}", "why": why}
    if depth < reasons.depth:
        why = f"The whole search is too large: the stepper opens up to {MAX_STEPPED:,} nodes."
        return {"label": f"Step through it at depth {depth}", "why": why}
    return {"label": "Step through this search", "why": ""}


def trace_of(reasons: Reasons) -> Trace:
    """The same search again, recorded this time."""
    player = reasons.player
    search = alphabeta if player.search is fast_search else player.search
    depth = steppable_depth(reasons)
    return trace(search, reasons.state, depth, evaluate=player.evaluate, order=player.order)
