"""The kinds of question. Sheets, practice and the command line all read this one list."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...games.payoffs import PayoffTree
from ...games.state import Turn
from ...tracing.convention import Convention
from .base import Question, has_chance, own_tree
from .never import NeverPruned
from .order import BestOrder
from .payoffs import Payoffs
from .traced import Bounds, Cuts, Expectations, Values, Windows
from .uct import OneSimulation
from .unknown import UnknownLeaf

KINDS: dict[str, type[Question]] = {
    "values": Values,
    "cuts": Cuts,
    "windows": Windows,
    "order": BestOrder,
    "expectations": Expectations,
    "unknown": UnknownLeaf,
    "never": NeverPruned,
    "bounds": Bounds,
    "payoffs": Payoffs,
    "uct": OneSimulation,
}
USUAL = tuple(KINDS)[:5]  # what a sheet asks unless it is told


def own_question(
    kind: str | None,
    tree: Any,
    first: Turn | None,
    convention: Convention,
    options: Mapping[str, Any],
) -> Question:
    """A question on a given tree. Where no kind is named, or only "values", the tree decides."""
    if kind in (None, "values"):
        if isinstance(tree, PayoffTree):
            kind = "payoffs"
        elif has_chance(tree := own_tree(tree, first)):
            kind = "expectations"
    chosen = KINDS[kind or "cuts"]
    if unknown := options.keys() - set(chosen.options):
        known = ", ".join(chosen.options) or "none"
        raise ValueError(f"{min(unknown)!r} is unknown; the options of {kind or 'cuts'}: {known}")
    return chosen.read(tree, first, convention=convention, **options)
