"""Recording a search, to look at it afterwards one step at a time."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ..games.state import CHANCE, LimitError, Path, State
from ..search.events import Enter, Event, Leaf, Prune, Return
from ..search.run import Result
from .convention import Convention
from .nodes import Tree
from .pseudocode import listing, moments
from .replay import replay
from .sentences import sentence
from .views import graph, outline
from .words import counted

if TYPE_CHECKING:
    from ..draw.scene import Scene

MAX_EVENTS = 500_000


def trace(
    search: Callable[..., Any],
    state: State,
    depth: int | None = None,
    *,
    update: str = "before",
    returns: str = "value",
    **options: Any,
) -> Trace:
    """Run `search(state, depth, **options)` and keep all that it did.

    For alpha-beta, `update="after"` and `returns="bound"` show it as some other courses write it.
    """
    name, takes = getattr(search, "__name__", "search"), inspect.signature(search).parameters
    convention = Convention(options.get("prune_on_equal", True), update, returns)
    if convention != Convention() and "prune_on_equal" not in takes:
        raise ValueError(f"{name} has no conventions to choose; they belong to alphabeta")
    if "hook" not in takes:
        raise ValueError(f"{name} is compiled and reports no steps; use trace(alphabeta, ...)")
    try:
        inspect.signature(search).bind(state, depth, **options)
    except TypeError as error:
        known = ", ".join(f"{option}=" for option in list(takes)[2:])
        raise ValueError(f"cannot run {name}: {error}; its options are {known}") from None
    events: list[Event] = []
    also = options.pop("hook", None)

    def record(event: Event) -> None:
        if len(events) == MAX_EVENTS:
            raise LimitError(
                f"this search takes more than {MAX_EVENTS:,} steps, too many to keep; pass a "
                f"smaller depth or a later position, or call {name} itself for the result alone"
            )
        events.append(event)
        if also:
            also(event)

    try:
        result = search(state, depth, hook=record, **options)
        return Trace(name, state, tuple(events), result, convention, options)
    finally:
        events.clear()  # a notebook keeps a failed cell's frames, and would keep these with them


@dataclass(frozen=True)
class Script:
    """A function's own source and, for each step, the lines that it ran."""

    lines: Sequence[str]
    lit: Sequence[Sequence[int]]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A recorded search. A step is an index into `events`; None means the end.

    Every picture takes `root`, the path of the node to draw from; `max_leaves`, how many columns to
    draw before folding; and `blank=True`, for the tree with nothing filled in.
    """

    algorithm: str
    state: State
    events: Sequence[Event]
    result: Result
    convention: Convention = Convention()
    options: Mapping[str, Any] = field(default_factory=dict)
    script: Script | None = None

    @property
    def evaluated(self) -> list[Path]:
        """The paths of the leaves scored, in order."""
        return [event.path for event in self.events if isinstance(event, Leaf)]

    @property
    def pruned(self) -> list[Path]:
        """The paths of the children skipped, in order."""
        cuts = (event for event in self.events if isinstance(event, Prune))
        return [(*cut.path, move) for cut in cuts for move in cut.skipped]

    @cached_property
    def steps(self) -> range:
        """All the steps, less those of a round of deepening that ran out of time."""
        ends = (i for i, e in enumerate(self.events) if not e.path and isinstance(e, Return))
        return range(max(ends, default=len(self.events) - 1) + 1)

    @cached_property
    def tree(self) -> Tree:
        """Every node, with how it looks at each step."""
        events, bounds = self.events[: len(self.steps)], self.options.get("bounds", (-inf, inf))
        return replay(self.state, self.result.depth, events, self.convention, tuple(bounds))

    @property
    def has_windows(self) -> bool:
        """Whether the search keeps an α and a β."""
        return any(isinstance(e, Enter) and e.alpha is not None for e in self.events[:1])

    def index(self, step: int | None) -> int:
        """A step as an index from 0. Negative steps count from the end."""
        count = len(self.steps)
        if step is not None and not (isinstance(step, Integral) and -count <= step < count):
            raise ValueError(f"there is no step {step!r}; this search has steps 0 to {count - 1}")
        return count - 1 if step is None else self.steps[step]

    # In words

    def explain(self, step: int | None = None) -> str:
        """One sentence on what happens at a step."""
        step = self.index(step)
        return sentence(self.tree, self.events[step], step)

    @cached_property
    def _listing(self) -> list[tuple[str, list[str]]]:
        return listing(self.algorithm, self.convention, bool(self.options.get("memo")))

    @property
    def listing(self) -> list[str]:
        """The algorithm, line by line."""
        return list(self.script.lines) if self.script else [code for code, _ in self._listing]

    def lines_at(self, step: int) -> list[int]:
        """The indexes of the listing's lines that a step runs."""
        if self.script:
            return list(self.script.lit[step])
        now = moments(self.tree, self.events[step], step)
        return [index for index, (_, when) in enumerate(self._listing) if now.intersection(when)]

    def summary(self) -> str:
        """The outcome, in one line."""
        tree, result = self.tree, self.result
        chosen = tree.root.children.get(result.move) if self.state.turn is not CHANCE else None
        known = isinstance(result.value, int) or result.value == result.value
        facts = [f"value {tree.number(result.value)}"] if known else []
        facts += [f"{self.state.turn} chooses {tree.choice(chosen)}"] if chosen else []
        read = counted(result.leaves, "leaf", "leaves")
        if tree.written_out and self.algorithm != "iterative_deepening":
            total = sum(not node.children for node in tree.nodes.values())
            read = f"{len(set(self.evaluated)):,} of {counted(total, 'leaf', 'leaves')}"
        depth = "" if result.depth is None else f" to depth {result.depth}"
        return f"{self.algorithm}{depth}: {', '.join(facts)}{'; ' * bool(facts)}{read} read"

    def to_text(self, step: int | None = None, *, max_lines: int = 500) -> str:
        """The tree as an indented outline, with its lowest levels folded if it is too long."""
        heading = self.summary() if step is None else self.explain(step)
        rules = [f"Convention: {self.convention}"] if self.algorithm == "alphabeta" else []
        return "\n".join([heading, outline(self.tree, self.index(step), max_lines), *rules])

    def to_networkx(self, step: int | None = None) -> Any:
        """A DiGraph of paths, with `value`, `bound`, `alpha`, `beta` and `status` on its nodes."""
        return graph(self.tree, self.index(step))

    def __repr__(self) -> str:
        return f"<Trace of {self.summary()}>"

    # In pictures

    def picture(self, step: int | None = None, **view: Any) -> Scene:
        """A picture that shows itself in a notebook, such as `t.picture(root=(4, 3))`."""
        from ..draw.export import cell_scene

        return cell_scene(self, step, **view)

    def to_svg(self, step: int | None = None, **view: Any) -> str:
        from ..draw.export import to_svg

        return to_svg(self, step, **view)

    def to_tikz(self, step: int | None = None, **view: Any) -> str:
        """A tikzpicture. With `steps=True`, one Beamer overlay a step."""
        from ..draw.export import to_tikz

        return to_tikz(self, step, **view)

    def to_html(self, **view: Any) -> str:
        """A page with a stepper that needs no kernel and no network."""
        from ..draw.export import to_html

        return to_html(self, **view)

    def draw(self, ax: Any = None, step: int | None = None, **view: Any) -> Any:
        """Draw on matplotlib axes, or on new ones, and return them."""
        from ..draw.export import to_axes

        return to_axes(self, ax, step, **view)

    def save(self, path: str | os.PathLike[str], step: int | None = None, **view: Any) -> None:
        """Write .svg, .png, .pdf, .tex, .gif or .html. `steps=True` gives a page for each step."""
        from ..draw.export import save

        save(self, path, step, **view)

    def _repr_svg_(self) -> str:
        return self.picture()._repr_svg_()
