"""Choosing which nodes of a large tree to draw, and folding the rest away."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby

from ..tracing.nodes import SKIPPED, UNREAD, Node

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


def folded(root: Node, max_leaves: int, blank: bool, fits: Callable[[Slot], bool]) -> Slot:
    """The best line, and as much more as `max_leaves` and `fits` allow, what matters most first."""
    line = [root]
    while (best := line[-1].children.get(line[-1].last.move)) and not blank:
        line.append(best)
    del line[max_leaves + 1 :]  # each of its nodes takes about a column, for the fold beside it
    # Next come the moves beside that line, one at a time. Then come whole families, row by row,
    # and last those that the search never read.
    parents = [node for node in root.walk() if node.children and node not in line]
    parents.sort(key=lambda n: (not blank and n.last.status in (SKIPPED, UNREAD), len(n.path)))
    groups = [[child] for node in line for child in node.children.values()]
    groups += [[*node.children.values()] for node in parents]

    def first(count: int) -> Slot:
        return slots(root, {*line, *chain(*groups[:count])}, blank)

    room = _columns(first(0)) + 0.8 * max_leaves - _FOLDED_WIDTH
    count = bisect_left(range(1, len(groups) + 1), True, key=lambda n: _columns(first(n)) > room)
    if not fits(first(count)):
        count = bisect_left(range(1, count), True, key=lambda n: not fits(first(n)))
    return first(max(count, 1))


def _columns(slot: Slot) -> float:
    """About how many leaves wide it is."""
    return max(sum(map(_columns, slot.children)), _FOLDED_WIDTH) if slot.children else 1


def slots(node: Node, shown: set[Node], blank: bool) -> Slot:
    """From this node down, with each run of siblings that are not `shown` made into one fold."""

    def kind(child: Node) -> tuple[str, bool]:
        if child.state is None:
            return STUB, True
        return NODE if child in shown else FOLD, not blank and child.last.status == SKIPPED

    slot = Slot(NODE, [node])
    for (which, _), group in groupby(node.children.values(), kind):
        run = list(group)
        if which == NODE or (which == FOLD and len(run) == 1 and not run[0].children):
            slot.children += [slots(child, shown, blank) for child in run]
        else:
            slot.children.append(Slot(which, run))
    return slot
