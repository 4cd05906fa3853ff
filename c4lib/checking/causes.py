"""Naming the likely cause of a fault, in a sentence.

A cause is named only on evidence: something that the function was seen to do on the failing tree,
or a wrong rule that predicts its answer there and on a set of probes. Otherwise the sentence says
what went wrong and no more.
"""

from __future__ import annotations

import ast
import inspect
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile
from math import inf
from textwrap import dedent
from types import CodeType

from ..games.state import CHANCE, MAX, MIN, Path
from ..tracing.words import counted, number
from .calling import parts
from .cuts import narrow_window, too_little, too_much, wrong_update, wrong_window
from .rules import wrong_rule
from .samples import LARGE, OTHER, Case, line, sketch
from .trial import Trial
from .visits import agree

ON_ITSELF = (
    "It recurses on the node itself and not on its child: pass down state.play(move), which "
    "returns a new state."
)
_DEPTH_RULE = "Each move takes 1 off the depth, and the search stops at 0."


_ONE_SIDED = r"(?i)(^|_)(max|min)(i|imi[sz]er?|imum)?_?(val|play|agent|node|move|score|$)"
UNKNOWN = (
    "The answer is wrong, in a way that matches no common mistake; follow what each call returns "
    "on this tree."
)


def cause(trial: Trial) -> str:
    seen = trial.seen
    match trial.fault:
        case "forbidden":
            return "It calls one of c4lib's own searches; write the recursion yourself."
        case _ if trial.examiner.student.samples:
            return (
                "It plays the game out many times, as a Monte Carlo search does. That estimates "
                "the value, and only an exact search can be checked."
            )
        case _ if seen.changed and not seen.stopped:
            return (
                "It changes the position that it is given: undo each move after searching it, or "
                "make it on a deep copy (a list's copy() still shares the rows)."
            )
        case "loop":
            return f"It loops for ever, and was stopped at {seen.line}."
        case "steps":
            return (
                f"It takes too many steps for so small a tree, and was stopped at {seen.line}. "
                "Look for a loop that does far more than it needs to, or that cannot end."
            )
        case "recursion":
            stays = len({note.path for note in seen.of("call")[-10:]}) == 1
            why = ON_ITSELF if stays else "Each call must move towards a leaf."
            return f"It recurses for ever at {seen.line}. {why}"
        case "error":
            return _error(trial)
        case "return":
            return _no_number(trial)
        case "cut":
            return wrong_window(trial) or wrong_update(trial) or too_little(trial)
    # In the order in which a search works: down to a leaf, its score, and back up.
    questions: list[Callable[[Trial], str | None]] = [_table, _stays_put, _finished_game]
    questions += [_wrong_depth, _wrong_score, wrong_window, _calls_itself]
    if trial.fault == "value":
        questions += [_tied_with_bound, wrong_rule, _starts_at_estimate, _wrong_sign]
        questions += [narrow_window, wrong_update, too_much, _infinity]
    questions += [_wrong_move, wrong_update]
    return next(filter(None, (question(trial) for question in questions)), UNKNOWN)


def unwritten(trial: Trial) -> bool:
    """Whether the function is still the stub that the exercise began with."""
    seen = trial.seen
    idle = trial.fault == "return" and seen.returned is None and len(seen.lines) <= 1
    ran = {note.line.code for note in seen.of("call") if note.line}
    return (
        (idle and not trial.asked("moves", "utility", "estimate"))
        or isinstance(seen.error, NotImplementedError)
        or any(part is ... for part in parts(seen.returned).values())
        or "ellipsis" in str(seen.error)
        or any(map(_has_dots, ran))
    )


def _has_dots(code: CodeType) -> bool:
    """Whether `...` stands for missing code, which it does not in `tuple[int, ...]`."""
    with suppress(OSError, SyntaxError):
        nodes = list(ast.walk(ast.parse(dedent(inspect.getsource(code)))))
        typed = {part for n in nodes if isinstance(n, ast.Subscript) for part in ast.walk(n.slice)}
        return any(isinstance(n, ast.Constant) and n.value is ... and n not in typed for n in nodes)
    return False


def remembers(trial: Trial) -> bool:
    """Whether its answer on a tree changes once it has seen other trees."""
    examiner = trial.examiner
    if not trial.case.position:
        examiner.probe([[7 * LARGE], [-7 * LARGE]], trial.case.sketch.turn)
    again = [(t, examiner.run(t.case)) for t in [trial, *examiner.trials[:8]]]
    return any((old.fault, old.value) != (new.fault, new.value) for old, new in again)


def _table(trial: Trial) -> str | None:
    """If it is right once the states stop being equal to ones that it has seen before."""
    case, examiner = trial.case, trial.examiner
    if case.after and not examiner.run(replace(case, after=None)).fault:
        return (
            "The table outlives the call and ignores the depth, so a deeper search gets a "
            "shallower one's answer: put the depth in the key, or use a new table for each search."
        )
    if trial.seen.of("twin") and not examiner.run(replace(case, named=True)).fault:
        return (
            "The table keeps a bound as if it were the value. A node that was cut has only a "
            "bound: store which kind it is, and use it only if it lies outside the new window."
        )
    return None


def _stays_put(trial: Trial) -> str | None:
    """If one function is called on a node once for each move, and starts afresh each time."""
    wide = Case(sketch([[1, 2, 3, 4]] * 4), spare=2)
    notes = (trial if trial.case.position else trial.examiner.run(wide)).seen.notes
    calls = Counter((n.path, n.line.code) for n in notes if n.kind == "call" and n.line)
    starts = Counter(note.path for note in notes if note.kind in ("moves", "estimate"))
    return (
        ON_ITSELF if any(n >= 4 and starts[path] >= 4 for (path, _), n in calls.items()) else None
    )


def _calls_itself(trial: Trial) -> str | None:
    """If a function that is named for one player also chooses for the other."""
    searchers = {note.path: note for note in trial.seen.of("moves")}
    for path, note in searchers.items():
        above = searchers.get(path[:-1], note)
        if note.line and above.line and {note.state.turn, above.state.turn} == {MAX, MIN}:
            name = note.line.code.co_name
            if above.line.code is note.line.code and re.search(_ONE_SIDED, name):
                return f"{name} calls itself, where it must call the other player's function."
    return None


def _wrong_score(trial: Trial) -> str | None:
    """If the call on a finished game does not return that game's score."""
    for visit in trial.root.walk():
        score, said = visit.worth, visit.returned
        if (
            not visit.state.is_over()
            or score is None
            or said is None
            or agree(abs(score), abs(said))
        ):
            continue
        if trial.examiner.by_outcome and score and said:
            continue
        if not trial.case.position:
            near, far, won, lost = (
                next(trial.examiner.run(Case(line(n, s), spare=4 - n)).root.walk()).returned
                for n, s in ((1, score), (3, score), (1, 1), (1, -1))
            )
            if near != far and (score or near not in (won, lost)):
                return (
                    "It adds the depth to the score. To prefer quick wins is another convention, "
                    "and passes if a win stays a win, a draw 0 and a loss a loss; here they do not."
                )
        if score == 0:
            return f"A draw is scored as a {'win' if said > 0 else 'loss'}; it is worth 0."
        return f"A finished game worth {number(score)} is scored {number(said)}; return utility()."
    return None


def _starts_at_estimate(trial: Trial) -> str | None:
    leaves = [note.value for note in trial.seen.reads().values()]
    guesses = [note.value for note in trial.seen.of("estimate") if note.value not in leaves]
    if any(agree(visit.returned, guess) for visit in trial.root.walk() for guess in guesses):
        return (
            "The best value starts at an estimate, of the node or of a child, and that can beat "
            "every searched value; start it at -inf for MAX and at inf for MIN."
        )
    return None


def _infinity(trial: Trial) -> str | None:
    """Go by the lowest node that returns one."""
    visit = next((v for v in trial.root.walk() if v.returned in (inf, -inf)), None)
    if visit is None or visit.state.turn is CHANCE:
        return None
    turn = visit.state.turn
    ideal, own, other = (inf, "alpha", "beta") if turn == MAX else (-inf, "beta", "alpha")
    said = f"A {turn} node returns {number(visit.returned or 0)}, which no leaf holds."
    if visit.returned != ideal:
        return (
            f"{said} Its best value, or {own}, stays as it started: {turn} must keep the "
            f"{'highest' if turn == MAX else 'lowest'} value, so look at how it is compared."
        )
    if not trial.case.position:  # try such a node where the other player has a bound already
        for lower in trial.examiner.probe([5, [5]], OTHER[turn]).root.children.values():
            if lower.moves and lower.returned == lower.window("call")[turn == MAX] != ideal:
                return (
                    f"{said} It returns {other} though no child reached that bound: the cut test "
                    "is reversed or compares the wrong things, or the wrong variable is returned."
                )
    return f"{said} The infinities are swapped: the best value starts at -inf for MAX, inf for MIN."


def _wrong_sign(trial: Trial) -> str | None:
    scores = [note.value for note in trial.seen.of("utility", "estimate")]
    if trial.value is not None and trial.value not in scores and -trial.value in scores:
        return (
            "It returns a score with the wrong sign. utility() is always as MAX sees it; a negamax "
            "negates it where MIN is to move, and negates each child's value."
        )
    return None


def _error(trial: Trial) -> str:
    error, line = trial.seen.error, trial.seen.line
    text = f"It raises {type(error).__name__}{f' at {line}' if line else ''}: {error}".rstrip(".: ")
    if "NoneType" in text and (forgotten := _forgotten_return(trial)):
        return f"{forgotten} {text}."
    if isinstance(error, TypeError):
        if re.search("'method'|is a method|method object", str(error)):
            return f"{text}. Call it with brackets, as in state.is_over() and state.moves()."
        if "'Turn' object is not callable" in text:
            return f"{text}. Write state.turn without brackets."
        if re.search("cannot unpack|values to unpack|not subscriptable|tuple", str(error)):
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
    if callable(returned):
        return "It returns a method itself; call it, with brackets."
    if isinstance(returned, float):
        return "It returns NaN, which is no number; inf - inf and 0 * inf both give it."
    return f"It returns {returned!r:.60}, with no number where the value belongs."


def _finished_game(trial: Trial) -> str | None:
    for read, after in pairwise(trial.seen.notes):
        if read.kind == "utility" and after.kind == "moves" and after.path == read.path:
            return f"It searches on from a finished game: the score at {read.line} is not returned."
    if any(n.state.is_over() and n.path not in trial.reads for n in trial.seen.of("moves")):
        return (
            "It searches on from a finished game: test state.is_over() at every node, not only at "
            "the depth limit, and return state.utility() there."
        )
    return None


def _wrong_depth(trial: Trial) -> str | None:
    tree, depth = trial.case.tree, trial.depth
    if trial.case.position:
        return None

    def plies(path: Path) -> int:
        return sum(tree.at(path[:length]).turn is not CHANCE for length in range(len(path)))

    guessed = [path for path in trial.reads if not tree.at(path).is_over()]
    if depth is None:
        return "It estimates a game that it should search to the end." if guessed else None
    if trial.examiner.student.horizon:
        return None
    early = [path for path in guessed if plies(path) < depth]
    if not early and not any(plies(path) > depth for path in trial.reads):
        return None
    reach = [_reach(trial, limit) for limit in (2, 3, 4)]
    if reach == [3, 4, 5]:
        return f"The depth is off by one: it looks a move too far. {_DEPTH_RULE}"
    if reach == [1, 2, 3]:
        return f"The depth is off by one: it stops a move too soon. {_DEPTH_RULE}"
    if reach == [4, 6, 8]:
        return (
            f"Only one player's moves use up depth, as in CS188: another convention. {_DEPTH_RULE}"
        )
    if reach == [12, 12, 12]:
        return "It ignores the depth: pass depth - 1 down, and return state.estimate() at 0."
    for limit, seen in zip((2, 3, 4), reach, strict=True):
        if seen not in (limit, None):
            far = "does not stop" if seen == 12 else f"looks {counted(seen or 0, 'move')} ahead"
            return f"Given depth {limit}, it {far}. {_DEPTH_RULE}"
    if any(plies(path) < len(path) for path in early):
        return "A chance node uses up depth. That is another convention: here only moves do."
    return f"It stops at the wrong depth in this tree. {_DEPTH_RULE}"


def _reach(trial: Trial, limit: int) -> int | None:
    """How far it looks down a game that has one move at each turn."""
    deep = line(12).alternated(trial.case.sketch.turn)
    return max(map(len, trial.examiner.run(Case(deep, limit)).reads), default=None)


def _wrong_move(trial: Trial) -> str | None:
    move, tree, examiner = trial.answer.move, trial.case.tree, trial.examiner
    if examiner.student.move_at is None or trial.is_best(move):
        return None
    if not trial.is_legal(move):
        if any(move == note.path[-1] for note in trial.seen.notes if note.path[1:]):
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
        move = probe.answer.move
        return probe.case.tree.moves().index(move) if probe.is_legal(move) else None

    picked = () if trial.case.position else (picks(3, 1, 2), picks(1, 3, 2), picks(2, 1, 3))
    if picked == (2, 2, 2):
        return "It keeps the last move tried: change the best move only when the best value does."
    if picked == (0, 0, 0):
        return "It keeps the first move: change the best move whenever the best value does."
    if trial.fault != "move":
        return None
    return (picked in ((), (0, 1, 2)) and _tied_with_bound(trial)) or (
        "The value is right, but the move returned is not the one that gives that value."
    )


def _tied_with_bound(trial: Trial) -> str | None:
    """If the chosen child came back level with the best move, which it is not worth."""
    children, move = trial.root.children, trial.answer.move
    tied = [m for m, child in children.items() if agree(child.returned, trial.right.value)]
    if trial.skipped and move in tied[1:] and trial.is_best(tied[0]) and not trial.is_best(move):
        return (
            "A cut child's bound is taken for a tie, which picks a worse move: replace the best "
            "move only on a strictly better value (> and not >= at the root)."
        )
    return None
