"""Naming the likely cause of a fault, in a sentence.

A cause is named only on evidence: something that the function was seen to do on the failing tree,
or a wrong rule that predicts its answer there and on a set of probes. Otherwise the sentence says
what went wrong and no more.
"""

from __future__ import annotations

import inspect
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise, takewhile
from math import inf

from ..games.state import CHANCE, MAX, MIN, Path
from ..search.alphabeta import alphabeta
from ..tracing.words import counted
from .calling import answer_in, number
from .cuts import too_little, too_much
from .rules import wrong_rule
from .samples import Case, Sketch, sketch
from .trial import Trial
from .visits import agree

ON_ITSELF = (
    "It recurses on the node itself and not on its child: pass down state.play(move), which "
    "returns a new state."
)
_DEPTH_RULE = "Each move takes 1 off the depth, and the search stops at 0."


def cause(trial: Trial) -> str:
    match trial.fault:
        case "forbidden":
            return "It calls one of c4lib's own searches; write the recursion yourself."
        case "loop":
            return f"It loops for ever, and was stopped at {trial.seen.line}."
        case "recursion":
            why = ON_ITSELF if _stays_put(trial) else "Each call must move towards a leaf."
            return f"It recurses for ever at {trial.seen.line}. {why}"
        case "error":
            return _error(trial)
        case "return":
            return _no_number(trial)
        case "move":
            return _wrong_move(trial)
        case "cut":
            return too_little(trial)
    return (
        (ON_ITSELF if _stays_put(trial) else None)
        or _finished_game(trial)
        or _wrong_depth(trial)
        or wrong_rule(trial)
        or too_much(trial)
        or _no_leafs_value(trial)
        or "The value is wrong, in a way that matches no common mistake; follow what each call "
        "returns on this tree."
    )


def unwritten(trial: Trial) -> bool:
    """Whether the function is still the stub that the exercise began with."""
    seen, source = trial.seen, ""
    with suppress(OSError, TypeError):
        source = inspect.getsource(trial.examiner.student.function)
    idle = trial.fault == "return" and seen.returned is None and len(seen.lines) <= 1
    return (
        (idle and not trial.asked("moves", "utility", "estimate"))
        or isinstance(seen.error, NotImplementedError)
        or seen.returned is ...
        or "ellipsis" in str(seen.error)
        or bool(re.search(r"(?m)(^|return|=)[ \t]*\.\.\.[ \t]*(#.*)?$", source))
    )


def _stays_put(trial: Trial) -> bool:
    """Whether one function is called on a node once for each move, and starts afresh each time."""
    notes = trial.examiner.run(Case(sketch([[1, 2, 3, 4]] * 4), spare=2)).seen.notes
    calls = Counter((n.path, n.line.code) for n in notes if n.kind == "call" and n.line)
    starts = Counter(note.path for note in notes if note.kind in ("moves", "estimate"))
    return any(count >= 4 and starts[path] >= 4 for (path, _), count in calls.items())


def _no_leafs_value(trial: Trial) -> str | None:
    value = trial.answer.value
    scores = [note.value for note in trial.seen.of("utility", "estimate")]
    if abs(value) == inf:
        return (
            "It returns an infinity, which no leaf holds. Check what the best value starts at "
            "(-inf for MAX, inf for MIN), which way it is compared, and which variable is returned."
        )
    if value not in scores and -value in scores:
        return "It returns a score with the wrong sign; utility() is always as MAX sees it."
    return None


def _error(trial: Trial) -> str:
    error, line = trial.seen.error, trial.seen.line
    text = f"It raises {type(error).__name__}{f' at {line}' if line else ''}: {error}".rstrip(".: ")
    shapes = {answer_in(note.value).has_move for note in trial.seen.of("return")}
    if "NoneType" in text and (forgotten := _forgotten_return(trial)):
        return f"{forgotten} {text}."
    if isinstance(error, TypeError) and (
        "cannot unpack" in text or "not subscriptable" in text or ("tuple" in text and any(shapes))
    ):
        return f"{text}. Every return must have the same shape: a value, or (value, move)."
    return f"{text}. {_finished_game(trial) or ''}".strip()


def _forgotten_return(trial: Trial) -> str | None:
    """None is handed up from call to call, so blame the first of the calls that last gave it."""
    nothing = list(takewhile(lambda note: note.value is None, reversed(trial.seen.of("return"))))
    if not nothing or not (line := nothing[-1].line):
        return None
    return f"A return is missing: {line.code.co_name} ends at {line} and gives None."


def _no_number(trial: Trial) -> str:
    returned = trial.seen.returned
    if returned is None and (forgotten := _forgotten_return(trial)):
        return forgotten
    if trial.answer.has_move and isinstance(returned, tuple) and number(returned[1]) is not None:
        return "It returns (move, value); the value comes first, as in (value, move)."
    if inspect.ismethod(returned):
        return f"It returns the method {returned.__name__} itself; call it, with brackets."
    if isinstance(returned, float):
        return "It returns NaN, which is no number; inf - inf and 0 * inf both give it."
    if isinstance(returned, str):
        return "It returns only a move; return the value, or (value, move)."
    return f"It returns a {type(returned).__name__} with no value in it; return a number."


def _finished_game(trial: Trial) -> str | None:
    tree = trial.case.tree
    for read, after in pairwise(trial.seen.notes):
        if read.kind == "utility" and after.kind == "moves" and after.path == read.path:
            return f"It searches on from a finished game: the score at {read.line} is not returned."
    if any(tree.at(path).is_over() and path not in trial.reads for path in trial.asked("moves")):
        return (
            "It searches on from a finished game: test state.is_over() at every node, not only at "
            "the depth limit, and return state.utility() there."
        )
    return None


def _wrong_depth(trial: Trial) -> str | None:
    tree, depth = trial.case.tree, trial.depth

    def plies(path: Path) -> int:
        return sum(tree.at(path[:length]).turn is not CHANCE for length in range(len(path)))

    guessed = [path for path in trial.reads if not tree.at(path).is_over()]
    if depth is None:
        return "It estimates a game that it should search to the end." if guessed else None
    if any(plies(path) == depth and tree.at(path).turn is CHANCE for path in guessed):
        return "It estimates a chance node at the depth limit, where it should still average it."
    early = [path for path in guessed if plies(path) < depth]
    if not early and not any(plies(path) > depth for path in trial.reads):
        return None
    reach = [_reach(trial, limit) for limit in (2, 3, 4)]
    if reach == [3, 4, 5]:
        return f"The depth is off by one: it looks a move too far. {_DEPTH_RULE}"
    if reach == [1, 2, 3]:
        return f"The depth is off by one: it stops a move too soon. {_DEPTH_RULE}"
    if reach == [12, 12, 12]:
        return "It ignores the depth: pass depth - 1 down, and return state.estimate() at 0."
    for limit, seen in zip((2, 3, 4), reach, strict=True):
        if seen not in (limit, None):
            far = "does not stop" if seen == 12 else f"looks {counted(seen or 0, 'move')} ahead"
            return f"Given depth {limit}, it {far}. {_DEPTH_RULE}"
    if any(plies(path) < len(path) for path in early):
        return "A chance node uses up depth; only the players' moves should."
    return f"It stops at the wrong depth in this tree. {_DEPTH_RULE}"


def _reach(trial: Trial, limit: int) -> int | None:
    """How far it looks down a game that has one move at each turn."""
    line = Sketch(1)
    for ply in reversed(range(12)):
        line = Sketch(1, MIN if ply % 2 else MAX, (line,))
    return max(map(len, trial.examiner.run(Case(line, limit)).reads), default=None)


def _wrong_move(trial: Trial) -> str:
    move, tree, examiner = trial.answer.move, trial.case.tree, trial.examiner
    if not trial.move_is_legal:
        below = {path[-1] for path in trial.asked("call", "moves", "utility", "estimate") if path}
        if isinstance(move, str) and move in below:
            return (
                "The recursion overwrites the best move: this one belongs to a node further down. "
                "Keep each call's best move to itself."
            )
        if move is None:
            return (
                "It returns no move: the best move is never recorded, or the recursion overwrites "
                "it with a leaf's None."
            )
        return "It returns something other than a move; return one of state.moves() itself."

    def picks(*scores: int) -> int | None:
        sign = 1 if tree.turn is MAX else -1
        probe = examiner.probe([sign * score for score in scores], tree.turn)
        return probe.case.tree.moves().index(probe.answer.move) if probe.move_is_legal else None

    picked = picks(3, 1, 2), picks(1, 3, 2), picks(2, 1, 3)
    if picked == (2, 2, 2):
        return "It keeps the last move tried: change the best move only when the best value does."
    if picked == (0, 0, 0):
        return "It keeps the first move: change the best move whenever the best value does."
    if picked == (0, 1, 2) and examiner.algorithm is alphabeta and _tied_with_bound(trial):
        return (
            "A cut child's bound is taken for a tie, which picks a worse move: replace the best "
            "move only on a strictly better value (> and not >= at the root)."
        )
    return "The value is right, but the move returned is not the one that gives that value."


def _tied_with_bound(trial: Trial) -> bool:
    """Whether the chosen child came back level with the best value, which it is not worth."""
    chosen = (trial.answer.move,)
    values = [
        answer_in(note.value).value for note in trial.seen.of("return") if note.path == chosen
    ]
    return any(v is not None and agree(abs(v), abs(trial.right.value)) for v in values[-1:])
