"""Running a student's function on one tree, and judging what it did against our search."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..games.state import MAX, MIN, Move, Path, Turn
from ..search.alphabeta import alphabeta
from ..search.events import Enter, Event, Leaf, Prune, Update
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from ..search.run import Result, Run
from .calling import Answer, Student
from .guard import Screenful
from .observe import Observation, observe
from .samples import LARGE, Case, Sketch, line, sketch, suite
from .spy import Spy, Watch
from .visits import Visit, agree, visits

PATIENCE, CALLS = 4_000, 150  # far beyond what any search needs on these trees


@dataclass(frozen=True)
class Task:
    """What the function is meant to be, and what it may take for granted."""

    algorithm: Callable[..., Result] = minimax
    firsts: tuple[Turn, ...] = (MAX, MIN)
    scores: tuple[float, float] | None = None
    positions: Sequence[Case] = ()  # of a real game, to use in place of our trees
    own_positions: bool = False  # hand it an adapted game's own positions
    alone: bool = True  # it may not call our searches


@dataclass(eq=False)
class Examiner:
    """Tries one function at one task."""

    student: Student
    task: Task
    quick_wins: bool = False  # it counts the moves to the end, so only win, draw or loss is judged
    stops_at_chance: bool = False  # it estimates a chance node at the depth limit
    rounds: bool = False  # its depth counts a move by each player, so it is given plenty
    effort: int = 0  # lines of the student's code run so far
    trials: list[Trial] = field(default_factory=list)  # on the cases, so far

    def learn_conventions(self) -> Examiner:
        """See whether it differs from our searches in a way that some courses teach."""
        if self.task.positions:
            return self
        if self.task.algorithm is expectiminimax and self.student.takes("depth"):
            self.stops_at_chance = self.run(Case(sketch([(1, 2)]), 1)).reads == [("a",)]
        if self.student.takes("depth"):
            seen = self.run(Case(line(6).alternated(self.task.firsts[0]), 2)).seen
            names = " ".join(name for call in seen.of("call") for name in call.value).lower()
            self.rounds = (
                seen.reach == 3 + (MAX in self.task.firsts) and "agent" in names
            )  # or else it forgot a `- 1`
        if self.task.algorithm in (minimax, alphabeta) and (self.student.horizon or 3) >= 3:
            gains = [self._gain_from_speed(score) for score in (LARGE, -LARGE)]
            self.quick_wins = min(gains) >= 0 and max(gains) > 0
        return self

    def _gain_from_speed(self, score: float) -> float:
        """How much larger a score counts if it comes after two moves, and not later."""
        most = min(self.student.horizon or 4, 4)
        trees = (line(plies, score).alternated(self.task.firsts[0]) for plies in (2, most))
        near, far = (self.run(Case(tree, spare=most - tree.plies)).value for tree in trees)
        return abs(near) - abs(far) if near and far and near * score > 0 < far * score else 0

    def cases(self, first: Turn) -> Iterator[Case]:
        student = self.student
        if self.task.positions:
            yield from (case for case in self.task.positions if case.sketch.turn is first)
            return
        for number, case in enumerate(suite(self.task.algorithm is expectiminimax, first)):
            if (case.limit or case.after) and not student.takes("depth"):
                continue
            if self.quick_wins and case.sketch.plies > 7:  # 10 - depth must stay a win
                continue
            yield case
            if student.value_at is None:  # a move shows the value only against a close rival
                rival = Sketch(self.run(case, call=False).right.value + (-0.5, 0.5)[number % 2])
                tree = case.sketch._replace(children=(*case.sketch.children, rival))
                yield replace(case, sketch=tree)

    def run(self, case: Case, call: bool = True) -> Trial:
        case = case if case.position else self._fitted(case)
        depth = case.depth if self.student.takes("depth") else None
        state, watch = case.tree, Watch(protocol_only=not case.position)
        if case.position and not self.student.own_positions:
            state = case.position.real
        seen, ours = Observation(), Run.start.__code__ if self.task.alone else None
        with quietly() as printed:
            for limit in [*([case.after] if case.after else []), depth] if call else ():
                seen = observe(
                    self.student,
                    state,
                    limit,
                    watch,
                    patience=PATIENCE,
                    calls=CALLS,
                    forbidden=ours,
                )
                self.effort += len(seen.lines)
        return Trial(self, case, depth or case.limit, seen, printed.getvalue())

    def _fitted(self, case: Case) -> Case:
        """The case, changed as little as the promises and the function's conventions need."""
        tree, limit, scores = case.sketch, case.limit, self.task.scores
        if self.student.horizon and tree.plies > self.student.horizon:
            limit = self.student.horizon
        elif self.rounds or not self.student.takes("depth"):
            limit = None
        if self.task.algorithm is not expectiminimax or self.student.takes("side"):
            tree = tree.alternated(tree.turn)
        if self.quick_wins:
            low, high = scores or (-LARGE, LARGE)
            ends = {-1: low, 0: 0, 1: high}
            tree = tree.within(-1, 1, False).mapped(
                lambda node: node._replace(value=0 if node.children else ends[int(node.value)])
            )
        elif scores:
            tree = tree.within(*scores, estimates=limit is not None or bool(case.after))
        if self.stops_at_chance:
            tree = tree.without_last_chance(case.depth if limit is None else limit)
        same = (tree, limit) == (case.sketch, case.limit)  # then its GameTree is built already
        return case if same else replace(case, sketch=tree, limit=limit)

    def probe(self, nested: Any, first: Turn | None = None) -> Trial:
        return self.run(Case(sketch(nested, first or MAX)))

    def skips(self, nested: Any) -> bool:
        """Whether it leaves a leaf unread, in this tree or in its mirror image."""
        tree = sketch(nested) if MAX in self.task.firsts else sketch(nested).flipped()
        mirror = tree.mapped(lambda node: Sketch(node.value, node.turn, node.children[::-1]))
        return any(self.run(Case(each)).skipped for each in (tree, mirror))

    def same(self, a: float | None, b: float | None) -> bool:
        return agree(a, b) or bool(self.by_outcome and a and b and a * b > 0)

    @cached_property
    def cuts_on_equal(self) -> bool:
        trees = ([5, [5, 9]], [[5, [5, 9]]], [[[5, [5, 9]]]])
        return not (self.task.positions or self.quick_wins) and all(map(self.skips, trees))

    @cached_property
    def by_outcome(self) -> bool:
        """Whether only win, draw or loss counts, so that a win may score 1 or 1000."""
        nodes = (node for case in self.task.positions for node in case.sketch.nodes())
        scores = {node.value for node in nodes} or set(self.task.scores or [LARGE])
        plain = self.task.algorithm in (minimax, alphabeta)
        return self.quick_wins or (plain and all(score in (-1, 0, 1) for score in scores))


@contextmanager
def quietly() -> Iterator[Screenful]:
    """Catch what is printed. Make random choices the same each time, and leave no trace of them."""
    earlier, printed = random.getstate(), Screenful()
    random.seed(0)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield printed
    finally:
        random.setstate(earlier)


class MissedCut(NamedTuple):
    read: Path  # a leaf that it read in spite of the cut
    turn: Turn  # at the node that should have stopped
    source: Path  # the nearest ancestor whose bound is enough for the cut
    deep: bool  # that is not the node's parent
    passed_over: bool  # a node in between has a weaker bound for the same player


@dataclass(frozen=True)
class Trial:
    examiner: Examiner
    case: Case
    depth: int | None
    seen: Observation
    printed: str

    @cached_property
    def fault(self) -> str | None:
        """A Guard's verdict, "error", "return", "value", "move", "cut", or None if all is well."""
        student = self.examiner.student
        if self.seen.stopped or self.seen.error:
            return self.seen.stopped or "error"
        if student.value_at is not None and self.answer.value is None:
            return "return"
        if student.value_at is not None and not self.is_right(self.answer.value):
            return "value"
        if student.move_at is not None and not self.is_best(self.answer.move):
            return "value" if student.value_at is None else "move"
        return "cut" if self.examiner.task.algorithm is alphabeta and self.missed_cut else None

    @cached_property
    def answer(self) -> Answer:
        return self.examiner.student.answer(self.seen.returned, self.case.tree)

    @cached_property
    def root(self) -> Visit:
        return visits(self.case.tree, self.seen, None, self.examiner.student)[0]

    @property
    def value(self) -> float | None:
        """Its value or, if it returns only a move, what it found that move to be worth."""
        if self.examiner.student.value_at is not None or not self.is_legal(self.answer.move):
            return self.answer.value  # type: ignore[no-any-return]
        chosen = self.root.children.get(self.answer.move)
        return chosen.returned if chosen else None

    @cached_property
    def right(self) -> Result:
        return self.examiner.task.algorithm(self.case.tree, self.depth)

    def is_right(self, value: float) -> bool:
        return self.examiner.same(value, self.right.value)

    def is_legal(self, move: Any) -> bool:
        return any(type(move) is type(each) and move == each for each in self.case.tree.moves())

    def is_best(self, move: Any) -> bool:
        if self.right.move is None:  # expectimax chooses nothing for MIN
            return True
        return self.is_legal(move) and agree(self.worth(move), self.right.value)

    def worth(self, move: Move) -> float:
        below = None if self.depth is None else self.depth - 1
        return self.examiner.task.algorithm(self.case.tree.play(move), below).value

    def asked(self, *members: str) -> list[Path]:
        """The nodes that were asked for one of these, in order."""
        return list(dict.fromkeys(note.path for note in self.seen.of(*members)))

    @cached_property
    def reads(self) -> list[Path]:
        return list(self.seen.last_pass().reads())

    @property
    def skipped(self) -> bool:
        """Whether it left some move untried, at a node that it searched."""
        return any(len(visit.children) < len(visit.moves) for visit in self.root.walk())

    def order(self, spy: Spy) -> list[Move]:
        """The order in which it tried a node's moves, with any that it skipped last."""
        path = spy._path
        tried = [r[len(path)] for r in self.reads if len(r) > len(path) and r[: len(path)] == path]
        return list(dict.fromkeys([*tried, *spy.moves()]))

    def ours(self, **options: Any) -> list[Event]:
        """What our search does, given the moves in the student's order."""
        events: list[Event] = []
        root = Spy(self.case.tree, Watch())  # a Spy knows its path; equal subtrees do not
        self.examiner.task.algorithm(
            root, self.depth, order=self.order, hook=events.append, **options
        )
        return events

    @cached_property
    def missed_cut(self) -> MissedCut | None:
        """The first cut that it did not make, of those that every correct version makes.

        A version that returns the bound and does not cut on equal is correct, but it can cut only
        straight after a leaf. So only those cuts are demanded of a function that lets ties pass.
        """
        if self.seen.of("twin") or self.case.after:  # a table changes what has to be read
            return None
        sharp, turns, best = self.examiner.cuts_on_equal, {}, {}
        events = self.ours(prune_on_equal=sharp)
        for index, event in enumerate(events):
            if isinstance(event, Enter):
                turns[event.path] = event.state.turn
            elif isinstance(event, Update):
                best[event.path] = event.best
            elif isinstance(event, Prune) and (sharp or isinstance(events[index - 2], Leaf)):
                skipped = [(*event.path, move) for move in event.skipped]
                for read in self.reads:
                    if read[: len(event.path) + 1] in skipped:
                        return _missed(read, event.path, turns, best, sharp)
        return None


def _missed(
    read: Path, node: Path, turns: dict[Path, Turn], best: dict[Path, Any], sharp: bool
) -> MissedCut:
    above = [node[:length] for length in reversed(range(len(node)))]
    rivals = [path for path in above if turns[path] != turns[node] and path in best]
    sign = 1 if turns[node] == MIN else -1
    leads = {path: sign * (best[path] - best[node]) for path in rivals}
    source = next(path for path in rivals if leads[path] > 0 or (sharp and leads[path] == 0))
    return MissedCut(read, turns[node], source, source != above[0], source != rivals[0])
