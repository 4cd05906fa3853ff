"""Why an alpha-beta prunes too little, or too much."""

from __future__ import annotations

from math import inf

from ..games.state import MIN
from ..search.alphabeta import alphabeta
from ..search.events import Leaf
from .samples import CUTS
from .trial import Examiner, Trial
from .visits import agree

WRONG_ONE = "The wrong one of alpha and beta is updated: MAX raises alpha, and MIN lowers beta."


def too_little(trial: Trial) -> str:
    examiner = trial.examiner
    missing = {name for name, tree in CUTS.items() if not examiner.skips(tree)}
    if _updates_wrong_one(examiner):
        return WRONG_ONE
    if missing == set(CUTS):
        return (
            "It never prunes: update alpha or beta after each child, pass both down, and leave "
            "the loop once beta <= alpha."
        )
    if missing == {"root"}:
        return (
            "Alpha is not carried from one root move to the next: raise it after each move at the "
            "root too, and pass it to the next."
        )
    if missing and missing <= {"kept alpha", "kept beta"}:
        return (
            "A node overwrites the bound that was passed down, so deep cutoffs are lost: use "
            "alpha = max(alpha, best) and beta = min(beta, best)."
        )
    if missing and not missing & {"root", "alpha", "beta"}:
        bounds = {name.split()[1] for name in missing}
        lost = "Alpha and beta are" if len(bounds) == 2 else f"{min(bounds).title()} is"
        return (
            f"{lost} not passed down, so deep cutoffs are lost: a child needs the bounds of all "
            "its ancestors, not only its parent's."
        )
    if missing == {"root", "alpha", "deep alpha", "kept alpha"}:
        return "It never cuts at a MIN node: alpha is not raised, not passed down or not tested."
    if missing == {"beta", "deep beta", "kept beta"}:
        return "It never cuts at a MAX node: beta is not lowered, not passed down or not tested."
    if not missing and trial.case.sketch.turn is MIN and not examiner.skips([3, [5, 9]], MIN):
        return (
            "Beta is not carried from one root move to the next when MIN starts: lower it after "
            "each move at the root too."
        )
    return "It prunes too little: it makes some cuts, but misses the one in this tree."


def too_much(trial: Trial) -> str | None:
    """If the value is wrong because of a leaf that was skipped."""
    examiner = trial.examiner
    needed = {event.path for event in trial.ours() if isinstance(event, Leaf)}
    if needed <= set(trial.reads) or not _right_for_what_it_read(trial):
        return None
    if examiner.algorithm is not alphabeta:
        return "It skips a leaf that changes the answer; this search must try every move."
    if _updates_wrong_one(examiner):
        return f"{WRONG_ONE} So it prunes too much."
    if examiner.skips(row := [*range(1, 10)]) or examiner.skips([row]):
        return (
            "It prunes too much: it leaves moves out before any ancestor has a bound. Look at "
            "what the loop runs over, and at the alpha and beta that each call is given."
        )
    return (
        "It prunes too much: it skips a leaf that changes the answer. Cut only when beta <= alpha, "
        "with bounds that come down from the node's own ancestors."
    )


def _right_for_what_it_read(trial: Trial) -> bool:
    """Whether skipping explains it: its value is one that it read, and it takes the right side."""
    scores = [note.value for note in trial.seen.of("utility", "estimate")]
    return not scores or any(agree(score, trial.answer.value) for score in scores)


def _updates_wrong_one(examiner: Examiner) -> bool:
    """Read from its own variables: a call moved the bound that belongs to the other player.

    Every score here is positive, which tells it from negamax, whose alpha at MIN is negative.
    """
    notes = examiner.probe([[[5, 3], [4, 7]], [[2, 6], [8, 1]]]).seen.notes
    given = {note.path: note.window for note in notes if note.kind == "call"}
    for note in notes:
        if note.kind == "return" and not note.state.is_over():
            other = 0 if note.state.turn is MIN else 1
            before, after = given[note.path][other], note.window[other]
            if before is not None and after is not None and after != before and 0 < after < inf:
                return True
    return False
