"""Following a trace step by step, to find where a student's answer first leaves it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from ..games.state import CHANCE, MAX, Path
from ..search.events import Enter, Leaf, Prune, Return
from ..search.minimax import minimax
from ..tracing.nodes import Node
from ..tracing.trace import Trace
from .answers import Answer, Entry

_LETTERS = {"alpha": "α", "beta": "β"}


@dataclass(frozen=True)
class Mistake:
    """One wrong or missing part. `nudge` helps without telling; `reason` gives the answer."""

    step: int | None
    path: Path
    box: str  # "value", "alpha", "beta", or "edge" for the edge above the node
    headline: str
    nudge: str
    reason: str
    blank: bool = False

    @property
    def node(self) -> Path:
        """Where the search is at the time: for an edge, at its upper end."""
        return self.path[:-1] if self.box == "edge" else self.path


def mistakes(t: Trace, answer: Answer) -> Iterator[Mistake]:
    """In search order. Only the first is sure to be a mistake of its own."""
    marker = _Marker(t, answer)
    for step, event in enumerate(t.events):
        node = t.tree.nodes[event.path]
        own, inherited = ("alpha", "beta") if t.tree.turn(node) is MAX else ("beta", "alpha")
        if isinstance(event, Enter | Leaf) and event.path in answer.edges:
            yield marker.needless_cut(node, step)
        if isinstance(event, Enter):
            yield from marker.inherited_bound(node, inherited, step)
        # The last update of a node settles its own bound, before any cut.
        if event.kind == "update" and isinstance(t.events[step + 1], Prune | Return):
            yield from marker.own_bound(node, own, step)
        if isinstance(event, Prune):
            yield from marker.missed_cuts(node, event, step)
        if isinstance(event, Return):
            yield from marker.value(node, step)


class _Marker:
    def __init__(self, t: Trace, answer: Answer) -> None:
        self.t, self.answer, self.tree = t, answer, t.tree
        self.name, self.n = t.tree.called, t.tree.number

    def _wrong(self, node: Node, box: str, right: float | None) -> tuple[bool, Entry | None]:
        """Whether a box is wrong, or blank when it is due, and what it holds."""
        entry = self.answer.entries.get((node.path, box))
        if right is None:
            return False, entry
        due = box in self.answer.due or (box == "value" and not node.path)
        return not entry.matches(right) if entry else due, entry

    def _mistake(self, step: int, node: Node, box: str, nudge: str, reason: str) -> Mistake:
        what = f"{_LETTERS.get(box, 'The value')} at {self.name(node)}"
        blank = (node.path, box) not in self.answer.entries
        headline = f"{what} is {'still blank' if blank else 'wrong'}."
        return Mistake(step, node.path, box, headline, nudge, reason, blank)

    def needless_cut(self, node: Node, step: int) -> Mistake:
        assert node.parent
        look, parent = node.parent.at(step), self.name(node.parent)
        if look.alpha is None or look.beta is None:
            nudge = reason = "This search reads every leaf, so nothing is cut."
        elif node is next(iter(node.parent.children.values())):
            nudge = f"What does the search know about {parent} at that moment?"
            reason = f"Nothing is known about {parent} yet: a node always reads its first child."
        elif self.tree.turn(node.parent) is CHANCE:
            nudge = f"How low, and how high, can the average at {parent} still be?"
            window = f"α = {self.n(look.alpha)} and β = {self.n(look.beta)}"
            reason = f"At that moment the average at {parent} can still land between {window}."
        else:
            nudge = f"Work out α and β at {parent} just before that edge."
            window = f"α = {self.n(look.alpha)} and β = {self.n(look.beta)}"
            tie = look.alpha == look.beta
            why = "equal is not enough under this convention" if tie else "α is still below β"
            reason = f"At that moment {parent} has {window}: {why}, so the search must read on."
        headline = f"The edge to {self.name(node)} is not cut by the search."
        return Mistake(step, node.path, "edge", headline, nudge, reason)

    def missed_cuts(self, node: Node, cut: Prune, step: int) -> Iterator[Mistake]:
        name = self.name(node)
        for child in (node.children[move] for move in cut.skipped):
            if child.path not in self.answer.edges:
                lower = any(below.path in self.answer.edges for below in child.walk())
                moral = (
                    f"Cut the edge to {self.name(child)} itself, not those below it."
                    if lower
                    else "Whatever the unread leaves hold, they cannot change the answer."
                )
                nudge = f"Compare what {name} can still be worth with the bounds it was given."
                reason = f"{self.t.explain(step).removeprefix('Cut: ')} {moral}"
                headline = f"A cut is missing at {name}."
                yield Mistake(step, child.path, "edge", headline, nudge, _capital(reason))
            for below in child.walk():
                for box in ("value", "alpha", "beta"):
                    if (below.path, box) in self.answer.entries:
                        reason = f"The search never reaches {self.name(below)}; leave it blank."
                        yield self._mistake(step, below, box, "Does the search get there?", reason)

    def inherited_bound(self, node: Node, box: str, step: int) -> Iterator[Mistake]:
        right = getattr(node.at(step), box)
        wrong, entry = self._wrong(node, box, right)
        if not wrong:
            return
        letter, name, turn = _LETTERS[box], self.name(node), self.tree.turn(node)
        source = f"takes from {self.name(node.parent)}" if node.parent else "starts with"
        reason = f"{name} {source} {letter} = {self.n(right)}, and {turn} never changes {letter}."
        if entry and any(_is(entry, getattr(n.last, box)) for n in list(node.walk())[1:]):
            reason += " α and β only travel down the tree: a child hands back only its value."
        yield self._mistake(step, node, box, f"Which player can change {letter}?", _capital(reason))

    def own_bound(self, node: Node, box: str, step: int) -> Iterator[Mistake]:
        look, given = node.at(step), getattr(node.looks[0], box)
        wrong, entry = self._wrong(node, box, right := getattr(look, box))
        if not wrong:
            return
        letter, name = _LETTERS[box], self.name(node)
        counted = self._returned(node)
        after = look.stopped and self.t.convention.update == "after"
        counted = counted[:-1] if after else counted
        terms = ", ".join(map(self.n, [given, *counted]))
        pick = "max" if box == "alpha" else "min"
        reason = f"{name} is given {letter} = {self.n(given)} and ends with "
        reason += f"{pick}({terms}) = {self.n(right)}." if counted else "the same."
        if after:
            reason += f" Under this convention the test for a cut comes before {letter} changes."
        if entry and not any(map(entry.matches, self._returned(node))):
            deeper = [n for child in node.children.values() for n in list(child.walk())[1:]]
            if any(_is(entry, n.last.value) for n in deeper):
                reason += " A node changes only when a child returns, not when a leaf is read."
        nudge = f"Start from the {letter} that {name} is given, then take each child as it returns."
        yield self._mistake(step, node, box, nudge, _capital(reason))

    def value(self, node: Node, step: int) -> Iterator[Mistake]:
        look, turn, name = node.at(step), self.tree.turn(node), self.name(node)
        wrong, entry = self._wrong(node, "value", look.value)
        if not wrong and (entry is None or self._sign_is_right(node, entry)):
            return
        rule = {MAX: "the highest of", CHANCE: "probability times value, added over"}
        nudge = f"{name} takes {rule.get(turn, 'the lowest of')} the children that it reads."
        reason = self.t.explain(step)
        if entry and wrong:
            reason += self._likely_cause(node, entry)
        yield self._mistake(step, node, "value", _capital(nudge), reason)

    def _sign_is_right(self, node: Node, entry: Entry) -> bool:
        """A sign may be left out. One that is written must be that of the bound that was passed."""
        first, value = node.looks[0], node.last.value
        if not entry.sign or first.alpha is None or first.beta is None or value is None:
            return not entry.sign
        return value <= first.alpha if entry.sign == "≤" else value >= first.beta

    def _likely_cause(self, node: Node, entry: Entry) -> str:
        turn, look, scores = self.tree.turn(node), node.last, self._returned(node)
        if turn is CHANCE:
            if entry.matches(fmean(scores)):
                return " Yours is the average without the probabilities."
            return " Yours is the sum, without the probabilities." * entry.matches(sum(scores))
        if self.t.has_windows and not _is(entry, look.best):
            if look.sign and entry.matches(minimax(node.state).value):
                return " Yours uses a leaf that the search never reads."
        elif self.t.has_windows:
            return " Under this convention a node returns the bound, not its best value."
        if entry.matches((min if turn is MAX else max)(scores)):
            return f" Yours is what the other player would take, but {turn} moves here."
        return ""

    def _returned(self, node: Node) -> list[float]:
        looks = (child.last for child in node.children.values())
        return [look.value for look in looks if look.value is not None]


def _is(entry: Entry, value: float | None) -> bool:
    return value is not None and entry.matches(value)


def _capital(text: str) -> str:
    """A user's name for a node keeps its own case."""
    return text[0].upper() + text[1:] if text.startswith("the ") else text
