"""Trees to work through by hand, and be marked on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral
from typing import Any

from ..checking.verdict import verdict_svg
from ..draw.captions import captioned
from ..draw.scene import Scene
from ..games.state import MAX, Path, Turn
from ..games.tree import GameTree
from ..support.dice import Dice
from ..tracing.convention import Convention
from ..tracing.trace import Trace
from .answers import Computed, read_answer
from .levels import LEVELS
from .mistakes import Mistake
from .questions import KINDS, own_question
from .questions.base import Question, player

PRACTISED = [name for name, kind in KINDS.items() if kind.task]
UNLEVELLED = "order", "never", "bounds", "payoffs", "uct"  # these have trees of their own
_WEIGHTS = {"edge": 4, "alpha": 6, "value": 1}  # as on a sheet; β counts with α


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
    **options: Any,
) -> Problem:
    """A problem, which is a widget when it is left at the end of a cell.

    Levels: 1 minimax, 2 shallow cuts, 3 deep cutoffs, 4 ties, 5 chance. A seed gives the same tree
    on every machine. Or pass a tree of your own in place of the seed. `ask` is "values", "cuts",
    "windows", "expectations", "order", "never", "bounds", "payoffs" or "uct". With `hints=False`,
    marking says only where the first mistake is. `options` are `bounds=` and `exploration=`.
    """
    convention, turn = Convention(prune_on_equal, update, returns), player(first)
    if ask is not None and ask not in PRACTISED:
        raise ValueError(f"ask={ask!r} is unknown in practice; use one of {', '.join(PRACTISED)}")
    if tree is not None or isinstance(seed, GameTree | list | dict):
        if level is not None:
            raise ValueError("a level is for a generated tree; with your own, choose ask=")
        given = seed if tree is None else tree
        return Problem(own_question(ask, given, turn, convention, options), hints)
    if options:
        raise ValueError(f"{min(options)}= is unknown, or only for a tree of your own")
    seed = read_seed(seed)
    if level is None and ask in UNLEVELLED:
        posed = KINDS[ask].generated(Dice("practice", seed, ask), turn or MAX)
        return Problem(replace(posed, convention=convention), hints, seed)
    level = 1 if level is None else level
    if not isinstance(level, Integral) or level not in LEVELS:
        known = ", ".join(f"{number} ({each.name})" for number, each in LEVELS.items())
        raise ValueError(f"there is no level {level!r}; the levels are {known}")
    tree = LEVELS[level].tree(Dice("practice", seed, int(level)), turn or MAX)
    posed = own_question(ask or LEVELS[level].ask, tree, turn, convention, {})
    return Problem(posed, hints, seed, int(level))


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
    """A question that marks its answers."""

    posed: Question
    hints: bool = True
    seed: int | str | None = None
    level: int | None = None

    @property
    def tree(self) -> GameTree:
        return self.posed.tree

    @property
    def ask(self) -> str:
        return next(name for name, kind in KINDS.items() if type(self.posed) is kind)

    @property
    def solution(self) -> Trace:
        """The right search. Pass it to `Stepper` to watch it."""
        t = self.posed.solution
        return t if self.hints else _Withheld(**{f.name: getattr(t, f.name) for f in fields(t)})

    def mistakes(
        self, value: Any = None, edges: Any = (), values: Any = None, windows: Any = None
    ) -> Iterator[Mistake]:
        """A box that the question asks for may stay blank only if its whole dict is left out."""
        given = {"value": values, "alpha": windows, "beta": windows}
        due = [box for box in self.posed.due if given[box] is not None]
        answer = read_answer(self.posed.nodes, value, edges, values, windows, due)
        if extra := {box for _, box in answer.entries} - {*self.posed.boxes}:
            raise ValueError(f"this question asks for no {min(extra)}; leave it out")
        return self.posed.mistakes(answer)

    def mark(
        self,
        value: Any = None,
        pruned: Iterable[Any] = (),
        *,
        values: Mapping[Any, Any] | None = None,
        windows: Mapping[Any, Any] | None = None,
        chosen: Iterable[Any] | None = None,
    ) -> Mark:
        """Mark the root's value and the edges cut, each given by the path of the node below it.

        `values` has what inner nodes return, such as 2 or "<= 2", and `windows` their last
        (alpha, beta). `chosen` has the nodes to click, in a question that has no cuts. A node's
        letter serves as well as its path.
        """
        given = value, pruned if chosen is None else chosen, values, windows
        try:
            first = next(self.mistakes(*given), None)
            share = 1 if first is None and not self.posed.due else self._share(*given)
        except ValueError as error:
            return Mark(False, f"Cannot mark it. {str(error)[0].upper()}{str(error)[1:]}.")
        if any(each is ... for each in given):
            return Mark(False, "Not answered yet.", share=share)
        return replace(self.verdict(first), share=share)

    def _share(self, value: Any, edges: Any, values: Any, windows: Any) -> float:
        """Each mistake costs as much as one of the blanks of its kind."""

        def tally(*answer: Any) -> Counter[str]:
            return Counter(m.box.replace("beta", "alpha") for m in self.mistakes(*answer))

        # Where α and β are asked for, the root's value is the only one that counts.
        due: Any = None if "alpha" in self.posed.boxes else {}
        blanks = tally(None, (), due, {})
        made = tally(value, edges, due if values in (None, ...) else values, windows or {})
        weights = {box: _WEIGHTS[box] for box in blanks | made}
        earned = (w * max(0, 1 - made[box] / (blanks[box] or 1)) for box, w in weights.items())
        return sum(earned) / sum(weights.values())

    def verdict(self, mistake: Mistake | None) -> Mark:
        if mistake is None:
            return Mark(True, "Correct.")
        if mistake.blank:
            return Mark(False, f"Not finished. {mistake.headline}", mistake.node, mistake.step)
        if self.hints:
            told = f"Not yet. {mistake.headline} {mistake.reason}"
            return Mark(False, told, mistake.path, mistake.step)
        where = f"Not yet. The first mistake is at {self.posed.called(mistake.node)}."
        return Mark(False, where, mistake.node, mistake.step)

    def hint(self, number: int = 1) -> str:
        """Hint 1, 2, 3 and so on. They follow the search: a nudge, then the step itself."""
        if not self.hints:
            return "This problem has no hints."
        blank = self.mistakes(values={}, windows={})
        hints = list(dict.fromkeys(text for each in blank for text in (each.nudge, each.reason)))
        hints = hints or ["It is right as it stands."]
        if not isinstance(number, Integral) or not 1 <= number <= len(hints):
            raise ValueError(f"there is no hint {number!r}; this problem has 1 to {len(hints)}")
        return hints[number - 1]

    def picture(self) -> Scene:
        """The blank tree, with the question."""
        seed = "" if self.seed is None else f" Problem {self.seed}."
        scene = self.posed.blank().scene.at(0)
        return captioned(scene, {0: self.posed.task}, self.posed.rules + seed)

    def __repr__(self) -> str:
        return f"<Problem: {self.picture().title}>"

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
