"""Choosing which nodes of a large tree to draw, and folding the rest away."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain, count, groupby, takewhile

from ..games.state import LimitError
from ..tracing.nodes import SKIPPED, UNREAD, Node

MAX_DRAWN = 20_000
NODE, FOLD, STUB = "node", "fold", "stub"
_FOLDED_WIDTH = 2.5  # a node with its labels and a fold below it is about this many leaves wide


@dataclass(eq=False, slots=True)
class Slot:
    """A place in the picture: one node, a fold of siblings, or a stub for moves never played."""

    kind: str
    nodes: list[Node]
    children: list[Slot] = field(default_factory=list)

    def walk(self) -> Iterator[Slot]:
        waiting = [self]
        while waiting:
            yield (slot := waiting.pop())
            waiting += reversed(slot.children)

    @property
    def hidden(self) -> int:
        """How many nodes a fold hides. A move never played made no node."""
        return sum(below.state is not None for node in self.nodes for below in node.walk())


def foldings(root: Node, max_leaves: int, *, blank: bool = False) -> Iterator[Slot]:
    """The whole tree if it fits. Then its best line and its rows from the top, ever narrower."""
    played = [node for node in root.walk() if node.state is not None]
    whole = [set(played)] * (sum(not node.children for node in played) <= max_leaves)
    rooms = takewhile(lambda room: room > 0.5, (0.8 * max_leaves * 0.97**n for n in count()))
    for shown, _ in groupby(chain(whole, (_chosen(root, room, blank) for room in rooms))):
        if len(shown) > MAX_DRAWN:
            raise LimitError(
                f"this picture would have {len(shown):,} nodes, and the limit is {MAX_DRAWN:,}; "
                "pass a smaller max_leaves, or root= to draw from one node down"
            )
        yield _slot(root, shown, blank)


def _slot(node: Node, shown: set[Node], blank: bool) -> Slot:
    def kind(child: Node) -> tuple[str, bool]:
        if child.state is None:
            return STUB, True
        return NODE if child in shown else FOLD, not blank and child.last.status == SKIPPED

    slot = Slot(NODE, [node])
    for (which, _), group in groupby(node.children.values(), kind):
        run = list(group)
        if which == NODE or (which == FOLD and len(run) == 1 and not run[0].children):
            slot.children += [_slot(child, shown, blank) for child in run]
        else:
            slot.children.append(Slot(which, run))
    return slot


def _chosen(root: Node, room: float, blank: bool) -> set[Node]:
    def width(nodes: list[Node]) -> float:
        return sum(_FOLDED_WIDTH if node.children else 1 for node in nodes)

    def best(node: Node) -> Node | None:
        return None if blank else node.children.get(node.last.move)

    shown, order = {root}, count()
    line = {root}  # the best line, as far as it has been followed
    queue, room = [(0, 0, next(order), root)], room - _FOLDED_WIDTH
    while queue:
        node = heappop(queue)[-1]
        children = [child for child in node.children.values() if child.state is not None]
        if max(width(children) - _FOLDED_WIDTH, 0) > max(room, 0):
            if node not in line or room < -3 * _FOLDED_WIDTH:
                continue
            # Too many to show them all: as many as fit from the left, and the best.
            fit = max(int((room - 1) * len(children) / width(children)), node is root)
            children = [c for i, c in enumerate(children) if i < fit or c is best(node)]
            room -= 1
        room -= max(width(children) - _FOLDED_WIDTH, 0)
        shown.update(children)
        for child in filter(lambda child: child.children, children):
            if node in line and child is best(node):
                line.add(child)
            unread = not blank and child.last.status in (SKIPPED, UNREAD)
            rank = 0 if child in line else 2 if unread else 1
            heappush(queue, (rank, len(child.path), next(order), child))
    return shown
