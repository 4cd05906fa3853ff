"""The public `trace`: it records one of our searches, and watches anybody else's."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ..games.state import State
from ..tracing.trace import Trace
from ..tracing.trace import trace as record
from .calling import is_search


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
    if not callable(search) or isinstance(search, type):
        raise ValueError("trace takes the search first, uncalled: trace(alphabeta, state)")
    search = getattr(search, "student", search)
    if isinstance(search, partial) and not search.args:
        options, search = {**search.keywords, **options}, search.func
    if is_search(search):
        return record(search, state, depth, update=update, returns=returns, **options)
    if (update, returns) != ("before", "value"):
        name = getattr(search, "__name__", "search")
        raise ValueError(f"{name} has no conventions to choose; they belong to alphabeta")
    from .watched import watch  # only a student's function needs the checker loaded

    return watch(search, state, depth, **options)
