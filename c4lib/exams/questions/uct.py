"""One simulation of Monte Carlo tree search, from a tree of wins and visits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import inf, sqrt
from numbers import Real
from typing import Any

from ...draw.captions import captioned
from ...draw.figure import Figure, tree_figure
from ...draw.scene import Scene
from ...games.state import MAX, LimitError, Path, Turn
from ...games.tree import GameTree, Max, Min
from ...search.mcts import ucb_terms
from ...support.dice import Dice
from ...tracing.convention import Convention
from ...tracing.words import letters, number
from ..answers import Answer
from ..mistakes import Mistake
from .base import MAX_LEAVES, Part, Profile, Question

Counts = Mapping[Path, tuple[int, int]]  # each node's wins and visits
_EXAMPLE = '"60/79 (3/26, 16/53), 1/10, 2/11", where brackets hold a node\'s children'


@dataclass(frozen=True)
class OneSimulation(Question):
    counts: Counts = field(default_factory=dict)
    exploration: float = sqrt(2)

    options = ("exploration",)
    title = "One step of UCT"
    intro = "This is a Monte Carlo search tree."
    task = "Which path does the next simulation of UCT select?"
    how = "Click each edge of it, from the root down."
    click = "choose"

    @classmethod
    def read(
        cls, given: Any, first: Turn | None, convention: Convention, **options: Any
    ) -> Question:
        if not isinstance(c := options.get("exploration", 0), Real) or not 0 <= float(c) < inf:
            raise ValueError(f"exploration={c!r} is no weight; pass a number, 0 or more")
        tree, counts = _lettered(_read_counts(given), first or MAX)
        return cls(tree, convention, counts, **options)

    @classmethod
    def generated(cls, dice: Dice, first: Turn, convention: Convention) -> Question:
        """Each choice is clear at two decimal places, and exploring decides at least one."""
        while True:
            moves = []
            for _ in range(3):
                replies = [(dice.between(0, n), n) for n in (dice.between(1, 6) for _ in range(2))]
                # The move's first playout was its own. In the others, a reply's loss is its win.
                wins = dice.between(0, 1) + sum(n - w for w, n in replies)
                below = ", ".join(f"{w}/{n}" for w, n in replies)
                moves.append(f"{wins}/{1 + sum(n for _, n in replies)} ({below})")
            posed = cls.read(", ".join(moves), first, convention)
            assert isinstance(posed, OneSimulation)
            scores = (sorted(posed._scores(path[:-1]).values()) for path in posed.selected)
            clear = all(each[-1] - each[-2] > 0.05 for each in scores)
            if clear and replace(posed, exploration=0).selected != posed.selected:
                return posed

    def shuffled(self, dice: Dice) -> Question:
        def typed(path: Path) -> str:
            below = dice.shuffled(self._scores(path))
            return "({})".format(
                ",".join("{}/{}".format(*self.counts[p]) + typed(p) for p in below)
            )

        text = typed(()).replace("()", "")[1:-1]
        return self.read(text, self.tree.turn, self.convention, exploration=self.exploration)

    @property
    def rules(self) -> str:
        c = "√2" if self.exploration == sqrt(2) else number(self.exploration)
        return (
            f"{super().rules} The root shows its visits. Each other node shows w/n: in its n "
            "visits, the player who moved into it won w times. Its UCB1 is w/n + C√((ln N)/n), "
            f"where N is its parent's visits and C = {c}. The leftmost wins a tie."
        )

    def _terms(self, path: Path) -> tuple[float, float]:
        return ucb_terms(*self.counts[path], self.counts[path[:-1]][1], self.exploration)

    def _scores(self, parent: Path) -> dict[Path, float]:
        return {
            c.path: sum(self._terms(c.path)) for c in self.nodes.nodes[parent].children.values()
        }

    @property
    def selected(self) -> list[Path]:
        """The nodes below the root that the next simulation goes through."""
        paths: list[Path] = [()]
        while scores := self._scores(paths[-1]):
            paths.append(max(scores, key=scores.__getitem__))
        return paths[1:]

    def _working(self, parent: Path) -> list[str]:
        def line(path: Path) -> str:
            (wins, visits), (mean, bonus) = self.counts[path], self._terms(path)
            formula = f"{wins}/{visits} + C × √(ln {self.counts[parent][1]} / {visits})"
            return (
                f"{self.called(path)}: {formula} = {mean:.3f} + {bonus:.3f} = {mean + bonus:.2f}."
            )

        return [line(path) for path in self._scores(parent)]

    def blank(self, **view: Any) -> Figure:
        labels = {path: f"{w}/{n}" if path else str(n) for path, (w, n) in self.counts.items()}
        return tree_figure(self.tree, labels=labels, **view)

    def solved(self, **view: Any) -> Figure:
        return self.blank(bold=self.selected, **view)

    def worked(self) -> Scene:
        return captioned(
            self.solved().scene, {0: " ".join([*self._working(()), *self.parts()[1].working])}, ""
        )

    def parts(self) -> list[Part]:
        selected, winner = self.selected, self.tree.turn
        deeper = [line for path in selected for line in self._working(path)]
        route = " → ".join(map(self.called, [(), *selected]))
        after = [f"The root has {self.counts[()][1] + 1} visits."]
        for path in selected:
            (wins, visits), mover = self.counts[path], self.tree.at(path[:-1]).turn
            now = f"{wins + (mover is winner)}/{visits + 1}"
            after.append(f"{self.called(path)} becomes {now}, since {mover} moved into it.")
        return [
            Part(
                "Give the UCB1 of each child of the root, to two decimal places.",
                3,
                self._working(()),
                lines=2,
            ),
            Part(
                "Which path does the next simulation select?", 2, [*deeper, f"It selects {route}."]
            ),
            Part(
                f"{winner} wins its playout. Give the new numbers of each node on that path.",
                2,
                after,
            ),
        ]

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        for path in self.selected:
            nudge = f"Work out w/n + C × √(ln N / n) for each child of {self.called(path[:-1])}."
            reason = f"{' '.join(self._working(path[:-1]))} The highest is {self.called(path)}'s."
            yield from self.choice(answer, path, nudge, reason)
        for path in sorted(edge for edge in answer.edges if edge[:-1] not in [(), *self.selected]):
            reason = f"The simulation never reaches {self.called(path[:-1])}."
            yield Mistake(
                None, path, "edge", "An edge is off the path.", "Choose one path only.", reason
            )

    def profile(self) -> Profile:
        last = self.selected[-1]
        return Profile(len(last), self.index(last[0]), last, self.counts[last])


def _read_counts(text: Any) -> Counts:
    """The nodes by their paths of indexes."""
    pair = r"\d{1,9}/\d{1,9}"
    if not isinstance(text, str) or re.sub(rf"{pair}|[(),\s]", "", text) or "/" not in text:
        raise ValueError(f"type the wins/visits of the root's children, as in {_EXAMPLE}")
    if text.count("/") > 2 * MAX_LEAVES:
        raise LimitError(f"a tree to work by hand has at most {MAX_LEAVES} leaves; use part of it")
    counts: dict[Path, tuple[int, int]] = {}
    path = [-1]  # of the node just read, or of the place before a first child
    for token in re.findall(rf"{pair}|[()]", text):
        if token == "(" and path[-1] >= 0 and (*path, 0) not in counts and len(path) < 9:
            path.append(-1)
        elif token == ")" and len(path) > 1:
            path.pop()
        elif token in "()":
            raise ValueError(f"a bracket is out of place, or too deep; type it as in {_EXAMPLE}")
        else:
            path[-1] += 1
            wins, visits = counts[tuple(path)] = int(token.split("/")[0]), int(token.split("/")[1])
            if wins > visits or not visits:
                raise ValueError(
                    f"{token} is no wins/visits; give at least 1 visit, and no more wins"
                )
    if len(path) > 1:
        raise ValueError(f"a bracket is never closed; type it as in {_EXAMPLE}")
    for node, (wins, visits) in counts.items():
        if sum(n for below, (_, n) in counts.items() if below[:-1] == node) > visits:
            raise ValueError(f"the children of {wins}/{visits} have more visits than it has")
    return {(): (0, sum(n for path, (_, n) in counts.items() if len(path) == 1)), **counts}


def _lettered(counts: Counts, first: Turn) -> tuple[GameTree, Counts]:
    """A tree of that shape in which every node has a letter, and the counts by its paths."""
    names = {path: letters(i) for i, path in enumerate(sorted(counts, key=len))}

    def built(path: Path) -> Any:
        below = {names[p]: built(p) for p in counts if p and p[:-1] == path}
        kind = Max if (first is MAX) == (len(path) % 2 == 0) else Min
        return kind(below, name=names[path]) if below else 0

    named = {tuple(names[p[: n + 1]] for n in range(len(p))): pair for p, pair in counts.items()}
    return GameTree(built(())), named
