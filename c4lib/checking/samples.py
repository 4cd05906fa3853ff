"""The trees that a student's function is tried on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count
from string import ascii_lowercase
from typing import Any, NamedTuple

from ..games.state import CHANCE, MAX, MIN, Path, Turn
from ..games.tree import Chance, GameTree, Max, Min
from ..support.dice import Dice

OTHER = {MAX: MIN, MIN: MAX, CHANCE: CHANCE}
ODDS = {1: (1,), 2: (0.25, 0.75), 3: (0.5, 0.125, 0.375), 4: (0.125, 0.5, 0.125, 0.25)}


class Sketch(NamedTuple):
    """A tree that is cheap to take apart. `value` is a leaf's score, or an estimate."""

    value: float
    turn: Turn = MAX
    children: tuple[Sketch, ...] = ()

    def nodes(self) -> Iterator[Sketch]:
        yield self
        for child in self.children:
            yield from child.nodes()

    def mapped(self, change: Callable[[Sketch], Sketch]) -> Sketch:
        return change(self._replace(children=tuple(c.mapped(change) for c in self.children)))

    def flipped(self) -> Sketch:
        """The same game with the players' roles exchanged."""
        return self.mapped(lambda node: Sketch(-node.value, OTHER[node.turn], node.children))

    def alternated(self, turn: Turn) -> Sketch:
        """With the players taking turns, and `turn` first."""
        mine, below = (CHANCE, turn) if self.turn is CHANCE else (turn, OTHER[turn])
        return Sketch(self.value, mine, tuple(child.alternated(below) for child in self.children))

    def within(self, low: float, high: float, estimates: bool) -> Sketch:
        """With its scores squeezed into a range, in the same order as far as there is room."""
        scores = sorted({node.value for node in self.nodes() if estimates or not node.children})
        last = len(scores) - 1
        step = min(1, (high - low) / max(last, 1))
        new = {
            score: min(max(score, low + rank * step), high - (last - rank) * step)
            for rank, score in enumerate(scores)
        }
        if isinstance(low, int) and isinstance(high, int):
            new = {score: round(each) for score, each in new.items()}
        return self.mapped(lambda node: node._replace(value=new.get(node.value, low)))

    def without_last_chance(self, depth: int) -> Sketch:
        """With a leaf in place of each chance node at the depth limit."""
        if depth == 0:
            return Sketch(self.value) if self.turn is CHANCE else self
        below = depth - (self.turn is not CHANCE)
        return self._replace(children=tuple(c.without_last_chance(below) for c in self.children))

    @property
    def has_twins(self) -> bool:
        inner = [node for node in self.nodes() if node.children]
        return len(set(inner)) < len(inner)

    @property
    def plies(self) -> int:
        below = [child.plies + (self.turn is not CHANCE) for child in self.children]
        return max(below, default=0)


@dataclass(frozen=True)
class Case:
    """`limit` is None where the search is meant to reach every leaf."""

    sketch: Sketch
    limit: int | None = None
    spare: int = 0  # without a limit, how much more depth to pass than is needed
    named: bool = True  # every move has a letter of its own; otherwise moves are 0, 1, ...
    after: int | None = None  # the depth of an earlier call on the very same states
    position: Any = None  # of a real game; `sketch` is then that game written out

    @property
    def depth(self) -> int:
        return self.sketch.plies + self.spare if self.limit is None else self.limit

    @cached_property
    def tree(self) -> Any:
        return self.position or self.with_estimates(lambda path: True)

    def with_estimates(self, keep: Callable[[Path], bool]) -> GameTree:
        letters = (ascii_lowercase[n % 26] + "'" * (n // 26) for n in count())

        def build(node: Sketch, path: Path) -> Any:
            if not node.children:
                return node.value
            moves = [next(letters) if self.named else i for i in range(len(node.children))]
            below = [build(c, (*path, m)) for m, c in zip(moves, node.children, strict=True)]
            if node.turn is CHANCE:
                below = list(zip(ODDS[len(below)], below, strict=True))
            kind = {MAX: Max, MIN: Min, CHANCE: Chance}[node.turn]
            estimate = node.value if keep(path) else None
            if self.named:
                return kind(**dict(zip(map(str, moves), below, strict=True)), estimate=estimate)
            return kind(*below, estimate=estimate)

        return GameTree(build(self.sketch, ()))


def sketch(nested: Any, turn: Turn = MAX) -> Sketch:
    """From nested lists, in which turns alternate. A tuple is a chance node."""
    if isinstance(nested, tuple):
        return Sketch(6, CHANCE, tuple(sketch(child, turn) for child in nested))
    if isinstance(nested, list):
        return Sketch(6, turn, tuple(sketch(child, OTHER[turn]) for child in nested))
    return Sketch(nested)


# Trees whose last leaf, 9, must be skipped. The bound comes from the root, from the parent, from
# further up, and from further up past a node that has a weaker bound of its own.
_CUTS = [
    *([5, [3, 9]], [5, [[[3, 9]]]]),
    *([[[5, [3, 9]]]], [[5, [7, 9]]]),
    *([[[5, [[[3, 9]]]]]], [[5, [[[7, 9]]]]]),
    *([[[5, [[1, [3, 9]]]]]], [[5, [[8, [7, 9]]]]]),
]
_SCORES: list[list[float]] = [
    [1, 2, 3],
    list(range(-9, 10)),
    list(range(-9, 0)),
    [-1, 0, 1],
    list(range(1, 30)),
    [n / 4 for n in range(-8, 9)],
]
LARGE = 3_000_000  # Connect 4's scores reach millions


@cache
def suite(chance: bool, first: Turn) -> tuple[Case, ...]:
    """Small trees first. The root is always a player's, with a move to make."""
    dice = Dice("check", first)
    by_hand = [[1], [1, 2], [2, 1], [[1]], *_CUTS]
    by_hand += [[*range(1, 10)], [[*range(9, 0, -1)]], [[[[[[[[[[[[1, 2]]]]]]]]]]]]]
    sketches = [sketch(nested) for nested in by_hand]
    for number in range(90 if first is MAX else 30):
        height = dice.pick([1, 2, 2, 3, 3, 3, 4, 4, 5, 6])
        sketches.append(_random(dice, _SCORES[number % len(_SCORES)], height, MAX, chance))
    sketches.sort(key=lambda tree: len(list(tree.nodes())))
    for row in [2_000_000, LARGE], [LARGE, 2_000_000], [70 * LARGE, 100 * LARGE]:
        for signed in row, [-score for score in row]:
            sketches += map(sketch, (signed, [signed], [[signed]], [[score] for score in signed]))
    cases = []
    for number, tree in enumerate(sketches):
        case = Case(tree, None, number % 3, number % 5 < 4)
        cases.append(case)
        if tree.plies > 1 and number % 2:
            cases.append(replace(case, limit=dice.between(1, tree.plies - 1)))
    # Positions that come up twice. A table must not take the first visit's bound for the value.
    for twins in [[3, [4, 8], 1], [[4, 8]]], [[[5, [3, 1]], [[3, 1]]]]:
        cases.append(Case(sketch(twins), named=False))
    uncut = [[3, [[8]]], [[[8]]]]  # a node that reads all its children can return a bound too
    cases += [
        Case(sketch(uncut), named=False),
        Case(sketch([uncut]).flipped().alternated(MAX), named=False),
    ]
    cases += [Case(_transposing(dice), named=False) for _ in range(24)]
    # A table that outlives the call must not answer a deeper search from a shallower one.
    for after in (1, 2, 3):
        cases += [Case(line(after + 1, estimate=5), after=after)]
    return tuple(c if first is MAX else replace(c, sketch=c.sketch.flipped()) for c in cases)


def line(plies: int, score: float = 1, estimate: float | None = None) -> Sketch:
    """A game with one move at each turn."""
    node = Sketch(score)
    for ply in reversed(range(plies)):
        node = Sketch(score if estimate is None else estimate, MIN if ply % 2 else MAX, (node,))
    return node


def _transposing(dice: Dice) -> Sketch:
    """Each row is built from the same few nodes of the row below."""
    row: list[Any] = list(range(1, 10))
    for _ in range(dice.pick([3, 4])):
        row = [dice.shuffled([*row, dice.between(1, 9)])[: dice.pick([2, 2, 3])] for _ in range(3)]
    return sketch(row[0])


def _random(dice: Dice, scores: list[float], height: int, turn: Turn, chance: bool) -> Sketch:
    def grow(height: int, turn: Turn, room: int) -> Sketch:
        width = min(dice.pick([1, 2, 2, 2, 2, 3, 3, 4]), max(room, 1))
        children = []
        for _ in range(width):
            below = dice.pick([CHANCE, CHANCE, MAX, MIN, MIN]) if chance else OTHER[turn]
            if height == 1 or dice.roll() < 0.2:
                children.append(Sketch(dice.pick(scores)))
            else:
                children.append(grow(height - 1, below, -(-room // width)))
        return Sketch(dice.pick(scores), turn, tuple(children))

    return grow(height, turn, 12)
