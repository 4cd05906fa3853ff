"""Stepping through a search."""

from __future__ import annotations

from typing import Any

from traitlets import Dict, Int, validate

from ..draw.export import first_step
from ..draw.figure import FILE_LEAVES, figure, leaves_for
from ..draw.stepping import SCRIPT, STYLE, fragment, steps_of
from ..games.state import Path
from ..tracing.trace import Trace
from .base import Widget, bundle

_BOARDS = 56  # of a real game's boards, show this many leaves' worth before folding


class Stepper(Widget):
    """A trace, one step at a time. `step` is an index into the trace's events, and can be set."""

    _esm = SCRIPT + bundle("keys.js", "link.js", "stepper-view.js")
    _css = STYLE + bundle("link.css")
    use = "step through it"
    _data = Dict().tag(sync=True)
    step = Int(0).tag(sync=True)

    def __init__(self, t: Trace, *, root: Any = (), max_leaves: int | None = None) -> None:
        if not isinstance(t, Trace):
            raise ValueError("Stepper shows a trace; write Stepper(trace(alphabeta, state))")
        if max_leaves is None:
            max_leaves = FILE_LEAVES if t.tree.written_out else leaves_for(t, _BOARDS)
        self.trace = t
        self._views: list[tuple[Path, int]] = [(t.tree.at(root).path, max_leaves)]
        super().__init__(_data=self._drawn())
        self.on_msg(self._open)

    @validate("step")
    def _known_step(self, proposal: Any) -> int:
        return self.trace.index(proposal.value)

    def _drawn(self) -> dict[str, Any]:
        root, max_leaves = self._views[-1]
        drawn = figure(self.trace, root=root, max_leaves=max_leaves)
        steps = steps_of(self.trace, drawn)
        self._folds = drawn.folds
        tree = self.trace.tree
        names = [f"Under {tree.called(tree.nodes[path])}" for path in drawn.folds.values()]
        return {**steps, "folds": list(drawn.folds), "foldNames": names, "up": len(self._views) > 1}

    def _open(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """Draw from a fold's node down, or more widely if it is already at the top."""
        before, (root, max_leaves) = list(self._views), self._views[-1]
        if message.get("open") is None:
            self._views = before[:-1] or before  # close the fold that was opened last
        elif (parent := self._folds.get(message["open"])) is not None:
            self._views.append((parent, max_leaves * (2 if parent == root else 1)))
        try:
            self._data = self._drawn()
        except ValueError as error:
            self._views, self._data = before, {**self._data, "note": f"Cannot open it: {error}."}

    def still(self) -> str:
        root, max_leaves = self._views[-1]
        return first_step(self.trace, root=root, max_leaves=max_leaves)._repr_svg_()

    def offline_html(self) -> str:
        return fragment(SCRIPT, STYLE, "mountStepper", self._data)

    def __repr__(self) -> str:
        return f"<Stepper for {self.trace.algorithm}>"
