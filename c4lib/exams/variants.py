"""Several trees for one question: equally hard, but with answers that cannot be copied."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, islice

from ..support.dice import Dice
from .questions.base import Profile, Question

_TRIES = 1000  # trees, after which the best set so far will do
Profiled = tuple[Profile, Question]


def alike(draw: Callable[[], Question], wanted: int, dice: Dice) -> list[Question]:
    """Generated questions that take the same work."""
    groups: dict[object, list[Profiled]] = defaultdict(list)
    turns = dice.shuffled(range(3))  # no generated tree has more moves at its root
    drawn = 0
    while True:
        for _ in range(batch := max(wanted, drawn // 4)):
            profile = (question := draw()).profile()
            groups[profile.work].append((profile, question))
        drawn += batch
        # An early choice can block a later one, so each group is tried in several orders.
        full = [group for group in groups.values() if len(group) >= wanted]
        tries = [_spread(dice.shuffled(group), wanted, turns) for group in full * 8]
        faults, best = min(tries, key=lambda found: found[0], default=([], []))
        if best and (drawn >= _TRIES or not any(faults[: 3 if wanted <= 4 else 2])):
            return dice.shuffled(best)


def like(own: Question, wanted: int, dice: Dice) -> list[Question]:
    """One's own question, then shuffles of it that take the same work."""
    first = own.profile()
    found = {first: own}
    for _ in range(min(500, 100 * (wanted - 1))):
        if (profile := (other := own.shuffled(dice)).profile()).work == first.work:
            found.setdefault(profile, other)
    raised = [(first, own.raised(rise)) for rise in range(1, wanted - len(found) + 1)]
    moves = own.tree.moves()
    turns = sorted(range(len(moves)), key=lambda index: moves[index] != first.move)
    return _spread([*found.items(), *raised], wanted, turns)[1]


def _spread(
    group: Sequence[Profiled], wanted: int, turns: Sequence[int]
) -> tuple[list[int], list[Question]]:
    """Let the root's moves be best in these turns, and repeat as little as can be.

    With the questions come their faults, the worst kind first: moves out of turn, patterns
    repeated, values repeated. Of equal choices it takes the earliest.
    """
    left, picked, faults = list(group), [], [0, 0, 0]
    patterns, values = Counter[object](), Counter[object]()
    moves = group[0][1].tree.moves()
    for move in islice(cycle(moves[turn] for turn in turns if turn < len(moves)), wanted):
        costs = [
            (p.move not in (None, move), patterns[p.pattern], values[p.value]) for p, _ in left
        ]
        profile, question = left.pop(costs.index(least := min(costs)))
        faults = [sum(pair) for pair in zip(faults, least, strict=True)]
        patterns[profile.pattern] += 1
        values[profile.value] += profile.value is not None
        picked.append(question)
    return faults, picked
