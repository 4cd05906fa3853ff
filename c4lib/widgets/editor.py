"""A tree to type in, and the search of it, side by side."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from typing import Any

from traitlets import Dict, Unicode, observe

from ..checking.any_search import trace
from ..draw.figure import figure
from ..draw.stepping import SCRIPT, STYLE, fragment, steps_of
from ..games.tree import GameTree
from ..search.alphabeta import alphabeta
from ..search.deepening import iterative_deepening
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from ..search.star1 import star1
from ..search.table import table_search
from ..tracing.trace import Trace
from .base import Widget, bundle

_OURS = minimax, alphabeta, expectimax, expectiminimax, star1, table_search, iterative_deepening
_EXAMPLE = "Safe -> [4, 4]\nRisky -> [0, 10]"


class TreeEditor(Widget):
    """Type a tree or click a leaf, and the drawing follows.

    `tree` and `trace` are the last good ones, and `error` says why the text is not. `options` go
    to `trace`, for as long as `search` is the algorithm chosen.
    """

    use = "edit the tree"
    _esm = SCRIPT + bundle("keys.js", "link.js", "editor.js")
    _css = STYLE + bundle("link.css", "editor.css")
    _data = Dict().tag(sync=True)
    text = Unicode().tag(sync=True)
    algorithm = Unicode().tag(sync=True)
    error = Unicode().tag(sync=True)

    def __init__(
        self, tree: Any = _EXAMPLE, search: Callable[..., Any] = alphabeta, **options: Any
    ) -> None:
        given = GameTree(tree)
        start = trace(search, given, **_with_bounds(search, given, options))
        self._searches = {each.__name__: each for each in _OURS} | {start.algorithm: search}
        self._options = {start.algorithm: options}
        text = tree if isinstance(tree, str) else str(given)
        super().__init__(given=f"{start.algorithm} {text}", text=text, algorithm=start.algorithm)
        self.on_msg(self._change_leaf)

    @observe("text", "algorithm")
    def _redraw(self, _: object) -> None:
        try:
            if self.algorithm not in self._searches:
                raise ValueError(f"choose an algorithm from: {', '.join(self._searches)}")
            tree, search = GameTree(self.text), self._searches[self.algorithm]
            options = _with_bounds(search, tree, self._options.get(self.algorithm, {}))
            self._show(tree, trace(search, tree, **options))
        except ValueError as error:
            self.error = str(error)

    def _show(self, tree: GameTree, t: Trace) -> None:
        drawn = figure(t)
        leaves = {o: path for o, path in drawn.nodes.items() if tree.at(path).is_over()}
        data = steps_of(t, drawn) | {"algorithms": list(self._searches)}
        data["leaves"] = {str(o): str(tree.at(path).utility()) for o, path in leaves.items()}
        with self.hold_sync():
            self.tree, self.trace, self._leaves = tree, t, leaves
            self._data, self.error = data, ""

    def _change_leaf(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if self.error and self._text_is_broken():
            return  # rewriting the text would lose what is being typed
        try:
            leaf = GameTree(f"[{message['value']}]")
            if leaf.size != 2:
                raise ValueError
        except ValueError:
            self.error = (
                f"a leaf holds one number, such as 3, -2.5 or 1/2, not {message['value']!r}"
            )
            return
        if (path := self._leaves.get(int(message["leaf"]))) is not None:
            self.error = ""
            self.text = str(self.tree.with_leaf(path, leaf.leaves()[0]))

    def _text_is_broken(self) -> bool:
        try:
            return GameTree(self.text) != self.tree
        except ValueError:
            return True

    def still(self) -> str:
        return self.trace._repr_svg_()

    def offline_html(self) -> str:
        """Editing needs a kernel, but stepping through the tree as it stands does not."""
        data = {**self._data, "start": self._data["steps"][-1]}
        data["note"] += " In Jupyter, you can also edit this tree."
        return fragment(SCRIPT, STYLE, "mountStepper", data)

    def __repr__(self) -> str:
        return f"<TreeEditor with {self.trace.summary()}>"


def _with_bounds(search: object, tree: GameTree, options: dict[str, Any]) -> dict[str, Any]:
    """Star1 must be told how far scores can range. Unless told, take that from the leaves."""
    if search is not star1 or "bounds" in options:
        return options
    if not all(map(isfinite, leaves := tree.leaves())):
        raise ValueError(
            "star1 needs every leaf to be finite; replace inf, or choose another search"
        )
    return {"bounds": (min(leaves), max(leaves)), **options}
