"""Trees to work through by hand, and be marked on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from numbers import Integral
from typing import Any

from ..checking.verdict import verdict_svg
from ..draw.captions import captioned
from ..draw.figure import Figure, figure
from ..draw.scene import Scene
from ..games.readers.scalars import turn_called
from ..games.state import CHANCE, MAX, MIN, LimitError, Path, Turn
from ..games.tree import GameTree
from ..search.alphabeta import alphabeta
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from ..support.dice import Dice
from ..tracing.convention import Convention
from ..tracing.nodes import Tree
from ..tracing.trace import Trace, trace
from .answers import Computed, read_answer
from .levels import LEVELS
from .mistakes import Mistake, mistakes

MAX_LEAVES = 64
QUESTIONS = {
    "values": "Back up the values: give every node its minimax value.",
    "cuts": "Run alpha-beta from left to right. Cut each edge that it skips, and give the root's "
    "value.",
    "windows": "Run alpha-beta from left to right. Cut each edge that it skips. At each node that "
    "it reaches, give the value returned, and α and β as they stand then.",
    "expectations": "Give every node its value. A circle takes the expected value of its children.",
}


def practice(
    seed: Any = 0,
    level: int | None = None,
    *,
    tree: Any = None,
    ask: str | None = None,
    first: Turn | str | None = None,
    prune_on_equal: bool = True,
    update: str = "before",
    returns: str = "value",
    hints: bool = True,
) -> Problem:
    """A problem, which is a widget when it is left at the end of a cell.

    Levels: 1 minimax, 2 shallow cuts, 3 deep cutoffs, 4 ties, 5 chance. A seed gives the same tree
    on every machine. Or pass a tree of your own in place of the seed. `ask` is "values", "cuts",
    "windows" or "expectations". With `hints=False`, marking says only where the first mistake is.
    """
    convention = Convention(prune_on_equal, update, returns)
    if tree is not None or isinstance(seed, GameTree | list | dict):
        if level is not None:
            raise ValueError("a level is for a generated tree; with your own, choose ask=")
        tree = own_tree(seed if tree is None else tree, first)
        return Problem(
            tree, ask or ("expectations" if has_chance(tree) else "cuts"), convention, hints
        )
    level = 1 if level is None else level
    seed = read_seed(seed)
    if not isinstance(level, Integral) or level not in LEVELS:
        known = ", ".join(f"{number} ({each.name})" for number, each in LEVELS.items())
        raise ValueError(f"there is no level {level!r}; the levels are {known}")
    tree = next(LEVELS[level].trees(Dice("practice", seed, int(level)), player(first)))
    return Problem(tree, ask or LEVELS[level].ask, convention, hints, seed, int(level))


@dataclass(frozen=True, repr=False)
class Mark:
    """True if the answer is right. If not, `path` and `step` are those of the first mistake.

    `share`, from 0 to 1, is how much of the whole question was answered rightly.
    """

    correct: bool
    message: str
    path: Path | None = None
    step: int | None = None
    share: float = 0

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message

    def _repr_svg_(self) -> str:
        heading, _, rest = self.message.partition(". ")
        return verdict_svg(self.correct, heading.rstrip(".") + ".", [rest] if rest else [])


@dataclass(frozen=True, repr=False)
class Problem:
    tree: GameTree
    ask: str = "cuts"
    convention: Convention = Convention()
    hints: bool = True
    seed: int | str | None = None
    level: int | None = None

    def __post_init__(self) -> None:
        if self.ask not in QUESTIONS:
            raise ValueError(f"ask={self.ask!r} is unknown; use one of {', '.join(QUESTIONS)}")
        if self.prunes and has_chance(self.tree):
            raise ValueError('alpha-beta cannot search chance nodes; ask for "expectations"')

    @property
    def prunes(self) -> bool:
        return self.ask in ("cuts", "windows")

    @property
    def question(self) -> str:
        return QUESTIONS["expectations" if has_chance(self.tree) else self.ask]

    @property
    def small_print(self) -> str:
        rules = f" Convention: {self.convention}." if self.prunes else ""
        return f"{self.solution.tree.turn(self.solution.tree.root)} moves first.{rules}"

    @cached_property
    def solution(self) -> Trace:
        """The right search. Pass it to `Stepper` to watch it."""
        t = self.search
        return t if self.hints else _Withheld(*(getattr(t, field.name) for field in fields(t)))

    @cached_property
    def search(self) -> Trace:
        if self.prunes:
            return trace(alphabeta, self.tree, **asdict(self.convention))
        if has_chance(self.tree):
            return trace(expectiminimax, self.tree)
        return trace(expectimax if self.ask == "expectations" else minimax, self.tree)

    def mistakes(
        self, value: Any = None, pruned: Any = (), values: Any = None, windows: Any = None
    ) -> Iterable[Mistake]:
        due = ["value"] * (values is not None and self.ask != "cuts")
        due += ["alpha", "beta"] * (windows is not None and self.ask == "windows")
        if windows and windows is not ... and not self.prunes:
            raise ValueError("this search has no α and β; leave out windows=")
        t = self.solution
        return mistakes(t, read_answer(t.tree, value, pruned, values, windows, due))

    def mark(
        self,
        value: Any = None,
        pruned: Iterable[Any] = (),
        *,
        values: Mapping[Any, Any] | None = None,
        windows: Mapping[Any, Any] | None = None,
    ) -> Mark:
        """Mark the root's value and the edges cut, each given by the path of the node below it.

        `values` has what inner nodes return, such as 2 or "<= 2", and `windows` their last
        (alpha, beta). A node's letter serves as well as its path.
        """
        given = value, pruned, values, windows
        try:
            first = next(iter(self.mistakes(*given)), None)
            share = self._share(*given)
        except ValueError as error:
            return Mark(False, f"Cannot mark it. {str(error)[0].upper()}{str(error)[1:]}.")
        if any(each is ... for each in given):
            return Mark(False, "Not answered yet.", share=share)
        return replace(self.verdict(first), share=share)

    def _share(self, value: Any, pruned: Any, values: Any, windows: Any) -> float:
        """Each mistake costs as much as one of the blanks of its kind."""

        def tally(*answer: Any) -> Counter[str]:
            return Counter(m.box.replace("beta", "alpha") for m in self.mistakes(*answer))

        due = None if self.prunes else {}
        blanks = tally(None, (), due, {})
        made = tally(value, pruned, due if values in (None, ...) else values, windows or {})
        weights = {box: {"edge": 4, "alpha": 6, "value": 1}[box] for box in blanks | made}
        earned = (w * max(0, 1 - made[box] / (blanks[box] or 1)) for box, w in weights.items())
        return sum(earned) / sum(weights.values())

    def verdict(self, mistake: Mistake | None) -> Mark:
        if mistake is None:
            return Mark(True, "Correct.")
        if mistake.blank:
            return Mark(False, f"Not finished. {mistake.headline}", mistake.path, mistake.step)
        if self.hints:
            return Mark(
                False, f"Not yet. {mistake.headline} {mistake.reason}", mistake.path, mistake.step
            )
        tree = self.solution.tree
        where = tree.called(tree.nodes[mistake.node])
        return Mark(False, f"Not yet. The first mistake is at {where}.", mistake.node, mistake.step)

    def hint(self, number: int = 1) -> str:
        """Hint 1, 2, 3 and so on. They follow the search: a nudge, then the step itself."""
        if not self.hints:
            return "This problem has no hints."
        blank = self.mistakes(values={}, windows={})
        hints = list(
            dict.fromkeys(text for mistake in blank for text in (mistake.nudge, mistake.reason))
        )
        if not isinstance(number, Integral) or not 1 <= number <= len(hints):
            raise ValueError(f"there is no hint {number!r}; this problem has 1 to {len(hints)}")
        return hints[number - 1]

    def blank(self, windows: bool | None = None) -> Figure:
        return figure(
            self.solution, blank=True, windows=self.prunes if windows is None else windows
        )

    def picture(self) -> Scene:
        """The blank tree, with the question."""
        return captioned(self.blank().scene.at(0), {0: self.question}, self.small_print)

    def __repr__(self) -> str:
        which = f" {self.seed} of level {self.level}" if self.level else ""
        return f"<Problem{which}: {self.question}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widgets.practice import Practice

        return Practice(self)._repr_mimebundle_(**options)


class _Withheld(Trace):
    """The solution of a problem that counts for marks. Its cuts cannot be handed in as they are."""

    @property
    def pruned(self) -> list[Path]:
        return [Computed(path) for path in super().pruned]


def read_seed(seed: Any) -> int | str:
    """A whole number, or a student number such as "s0012345". "12" is 12, and "012" is not."""
    if isinstance(seed, Integral):
        return int(seed)
    if not isinstance(seed, str) or not re.fullmatch(r"[\w/-]{1,40}", text := seed.strip().upper()):
        raise ValueError(
            f"seed={seed!r} is no whole number, and no student number such as 's0012345'; "
            "for a tree of your own, pass tree="
        )
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]*", text) else text


def player(first: Turn | str | None) -> Turn:
    turn = MAX if first is None else turn_called(first)
    if turn is not MAX and turn is not MIN:
        raise ValueError(f"first={first!r} is no player; pass MAX or MIN")
    return turn


def own_tree(given: Any, first: Turn | str | None) -> GameTree:
    """`first` settles the turns of a tree that does not state them."""
    layers = (MIN, MAX) if player(first) is MIN else None
    tree = given if isinstance(given, GameTree) else GameTree(given, layers=layers)
    if tree.is_over():
        raise ValueError("a single leaf makes no problem; pass a tree such as [[1, 4], [2, 9]]")
    if first is not None and tree.turn is not player(first):
        raise ValueError(
            f"this tree says that {tree.turn} moves first; edit it, or leave out first"
        )
    if len(tree.leaves()) > MAX_LEAVES:
        raise LimitError(f"a tree to work by hand has at most {MAX_LEAVES} leaves; use part of it")
    return tree


def has_chance(tree: GameTree) -> bool:
    return any(node.children and node.state.turn is CHANCE for node in Tree(tree).nodes.values())
