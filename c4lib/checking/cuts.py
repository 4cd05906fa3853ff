"""Why an alpha-beta prunes too little, or too much."""

from __future__ import annotations

import dis
from itertools import pairwise, takewhile
from math import inf

from ..games.state import MAX, MIN
from ..search.alphabeta import alphabeta
from ..search.events import Leaf
from ..tracing.words import number
from .trial import Trial
from .visits import agree

_BOUND = {MIN: "alpha", MAX: "beta"}  # the one that ends the search at each kind of node


def too_little(trial: Trial) -> str:
    """Name the narrowest kind of cut that takes in all those that it missed, on all the trees."""
    trials = [t for t in trial.examiner.trials if t.case.sketch.turn is trial.case.sketch.turn]
    missed = [t.missed_cut for t in trials if t.missed_cut]
    turns = {cut.turn for cut in missed}
    bound = " and ".join(sorted(_BOUND[turn] for turn in turns)).capitalize()
    if not any(t.skipped for t in trials if not t.seen.of("twin")):
        return (
            "It never prunes: update alpha or beta after each child, pass both down, and leave "
            "the loop once beta <= alpha."
        )
    if all(cut.source == () for cut in missed):
        change = "raise it" if MIN in turns else "when MIN starts, lower it"
        return (
            f"{bound} is not carried from one root move to the next: {change} after each move at "
            "the root too, and pass it to the next."
        )
    if all(cut.passed_over for cut in missed):
        return (
            "A node overwrites the bound that was passed down, so deep cutoffs are lost: use "
            "alpha = max(alpha, best) and beta = min(beta, best)."
        )
    if all(cut.deep for cut in missed):
        return (
            f"{bound} {'are' if len(turns) == 2 else 'is'} not passed down, so deep cutoffs are "
            "lost: a child needs the bounds of all its ancestors, not only its parent's."
        )
    if turns == {MIN}:
        return "It never cuts at a MIN node: alpha is not raised, not passed down or not tested."
    if turns == {MAX}:
        return "It never cuts at a MAX node: beta is not lowered, not passed down or not tested."
    return "It prunes too little: it makes some cuts, but misses the one in this tree."


def wrong_window(trial: Trial) -> str | None:
    """Read from its own α and β: what each call was given, and what it did to them."""
    negamax = any(visit.sign < 0 and visit.state.turn == MIN for visit in trial.root.walk())
    negamax &= all(visit.sign > 0 for visit in trial.root.walk() if visit.state.turn == MAX)
    turn_round = "A negamax must swap alpha and beta and negate both: pass -beta, -alpha."
    for note in takewhile(lambda note: note.kind not in ("utility", "estimate"), trial.seen.notes):
        alpha, beta = note.window  # before any score is read, the window must be wide open
        if note.kind != "call" or alpha is None or beta is None or alpha < beta:
            continue
        given = f"alpha = {number(alpha)} and beta = {number(beta)}"
        if None in note.outer:
            how = "The infinities are swapped" if alpha > beta else "The first window is empty"
            return f"{how}: it starts with {given}. Start alpha at -inf and beta at inf."
        if negamax:
            return f"The child is given {given}. {turn_round}"
        how = "Alpha and beta are swapped" if alpha > beta else "One bound is passed for both"
        return f"{how} in the recursive call: the child is given {given}. Pass alpha, then beta."
    for note in trial.seen.of("call"):
        alpha, beta = note.window
        if (
            negamax
            and note.path
            and alpha
            and beta
            and note.window == note.outer != (-beta, -alpha)
        ):
            return f"The child is given its parent's alpha and beta as they are. {turn_round}"
    return None


def wrong_update(trial: Trial) -> str | None:
    """If a player moves the other player's bound."""
    turn = trial.case.sketch.turn
    probe = trial if trial.case.position else trial.examiner.probe([[[1]]], turn)
    for visit in (*trial.root.walk(), *probe.root.walk()):
        other = 0 if visit.state.turn == MIN else 1  # the bound that is not this player's to move
        before, after = visit.window("call")[other], visit.window("return")[other]
        if before is not None and after is not None and before != after and abs(after) < inf:
            return (
                "The wrong one of alpha and beta is updated: MAX raises alpha, and MIN lowers beta."
            )
    return None


def why_only_first(trial: Trial) -> str:
    """For a function that returns the first child's value."""
    for code in {note.line.code for note in trial.seen.of("moves") if note.line}:
        for before, op in pairwise(dis.get_instructions(code)):
            if op.opname == "FOR_ITER" and not (op.is_jump_target or before.is_jump_target):
                return "a return or a break always ends the loop, so check its indentation"
    for visit in trial.root.walk():
        alpha, beta = visit.window("return")
        if len(visit.children) < len(visit.moves) and alpha is not None and beta is not None:
            if alpha >= beta:
                return "its update closes the window; use max(alpha, best) and min(beta, best)"
            return (
                "the cut test is reversed, or compares the wrong things. It cuts while "
                "alpha < beta; cut only when beta <= alpha"
            )
    return "a return or a break ends the loop too soon, or the best value is never replaced"


def narrow_window(trial: Trial) -> str | None:
    scores = [note.value for note in trial.seen.of("utility", "estimate")]
    windows = (note.window for note in trial.seen.of("call") if None not in note.window)
    alpha, beta = next(windows, (None, None))
    if alpha is not None and beta is not None and not all(alpha < s < beta for s in scores):
        return (
            f"The window starts at alpha = {number(alpha)} and beta = {number(beta)}. Scores go "
            "beyond that, so it prunes too much: start alpha at -inf and beta at inf."
        )
    return None


def too_much(trial: Trial) -> str | None:
    """If the value is wrong because of a leaf that was skipped."""
    scores = [note.value for note in trial.seen.of("utility", "estimate")]
    needed = {event.path for event in trial.ours() if isinstance(event, Leaf)}
    examiner, row = trial.examiner, [*range(1, 10)]
    explained = not scores or trial.value is None or any(agree(s, trial.value) for s in scores)
    if needed <= set(trial.reads) or (examiner.task.algorithm is alphabeta and not explained):
        return None
    if not trial.case.position and (examiner.skips(row) or examiner.skips([row])):
        return (
            "It prunes too much: it leaves moves out before any ancestor has a bound. Look at "
            "what the loop runs over, and at what ends it."
        )
    if examiner.task.algorithm is not alphabeta and None in trial.root.window("call"):
        return "It leaves moves out, and that changes the answer; this search must try every move."
    return (
        "It prunes too much: it skips a leaf that changes the answer. Cut only when beta <= alpha, "
        "with bounds that come down from the node's own ancestors."
    )
