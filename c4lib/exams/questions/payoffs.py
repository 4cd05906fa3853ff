"""Backing up a tree in which each player has a payoff of their own."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ...games.payoffs import PayoffTree
from ...games.state import Turn
from ...search.events import Return
from ...search.maxn import maxn
from ...support.dice import Dice
from ...tracing.convention import Convention
from ...tracing.trace import Trace, trace
from ..answers import Answer
from ..mistakes import Mistake
from .base import Part, Profile, Question


class Payoffs(Question):
    tree: PayoffTree

    title = "Back up the payoffs"
    intro = (
        "A leaf lists each player's payoff, player 1's first. Each wants only their own to be high."
    )
    task = (
        "A leaf lists each player's payoff, player 1's first. Which child does each mover choose?"
    )
    how = "Under each node, click the child that is chosen."
    click = "choose"

    @classmethod
    def read(
        cls, given: Any, first: Turn | None, convention: Convention, **options: Any
    ) -> Question:
        return cls(given if isinstance(given, PayoffTree) else PayoffTree(given), convention)

    @classmethod
    def generated(cls, dice: Dice, first: Turn, convention: Convention) -> Question:
        """Three players. No player has the same payoff twice, so no choice is a tie."""
        level: list[Any] = list(
            zip(*(dice.shuffled(range(1, 10))[:8] for _ in range(3)), strict=True)
        )
        while len(level) > 2:
            level = [level[i : i + 2] for i in range(0, len(level), 2)]
        return cls(PayoffTree(level), convention)

    @property
    def rules(self) -> str:
        return "On a tie, a player takes the leftmost."

    @cached_property
    def solution(self) -> Trace:
        return trace(maxn, self.tree)

    def parts(self) -> list[Part]:
        scheme = "1 mark for each node; carry an earlier mistake forward."
        move = self.nodes.choice(self.nodes.root.children[self.solution.result.move])
        return [
            Part(
                "Write the payoffs that each node backs up.",
                len(self.inner),
                self.sentences("return"),
                scheme,
                0,
            ),
            Part(
                f"Which move should player {self.tree.player + 1} make?", 1, [f"It chooses {move}."]
            ),
        ]

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        for step, event in enumerate(self.solution.events):
            if isinstance(event, Return):
                player = self.tree.at(event.path).player + 1
                nudge = f"At {self.called(event.path)}, only player {player}'s payoff counts."
                yield from self.choice(
                    answer, (*event.path, event.move), nudge, self.solution.explain(step)
                )

    def profile(self) -> Profile:
        t = self.solution
        choices = tuple(event.move for event in t.events if isinstance(event, Return))
        return Profile(None, self.index(t.result.move), choices, t.result.value)
