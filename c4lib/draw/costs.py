"""Plots of what searches cost."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .palette import COLOURS, GREY
from .plots import guide, line, plot

# A search keeps its colour and marker from plot to plot.
SERIES = {
    "alpha-beta": 0,
    "centre first": 0,
    "minimax": 5,
    "minimax + memo": 1,
    "alpha-beta + table": 2,
    "expectiminimax": 3,
    "expectiminimax + memo": 4,
}
SOURCE = "published by Bassam, Osama and Youssef"
DEPTH = "depth (plies)"


class Measured(Protocol):
    """What `experiments.costs.measure` returns."""

    @property
    def name(self) -> str: ...
    @property
    def nodes(self) -> Mapping[int, int]: ...
    @property
    def seconds(self) -> Mapping[int, float]: ...
    @property
    def published(self) -> bool: ...
    def branching_factor(self) -> float: ...


def plot_nodes(*searches: Measured, b: int = 7, title: str = "Nodes searched") -> Any:
    """Nodes against depth on a log axis, with b^d and b^(d/2). Published counts are rings."""
    series, ours = _series(searches), {s.name for s in searches if not s.published}
    note = f"Rings: counts {SOURCE}." if any(s.published for s in searches) else ""
    with plot(title, x=DEPTH, y="nodes", log=True, note=note, size=(10, 5.5)) as ax:
        for s in searches:
            if not s.published:
                line(ax, s.nodes, s.nodes.values(), s.name, series[s.name])
                continue
            label = "" if s.name in ours else f"{s.name} (published)"
            ring = {"marker": "o", "markersize": 13, "fillstyle": "none", "linestyle": ""}
            line(ax, s.nodes, s.nodes.values(), label, series[s.name], **ring)
        depths = range(1, max(max(s.nodes) for s in searches) + 1)
        guide(ax, depths, [float(b) ** d for d in depths], f"$b^d$, with b = {b}")
        guide(ax, depths, [b ** (d / 2) for d in depths], "$b^{d/2}$")
    return ax.figure


def plot_seconds(*searches: Measured, title: str = "Seconds taken") -> Any:
    """Seconds against depth on a log axis. Published times are dotted, and marked as such."""
    series = _series(searches)
    note = f"Dotted: times {SOURCE}, from another program on another machine."
    note = note if any(s.published for s in searches) else ""
    with plot(title, x=DEPTH, y="seconds", log=True, note=note, size=(10, 5.5)) as ax:
        for s in searches:
            times = {d: t for d, t in s.seconds.items() if t > 0}  # a log axis has no zero
            dotted = {"linestyle": ":", "linewidth": 1.4, "fillstyle": "none"}
            label, look = (f"{s.name} (published)", dotted) if s.published else (s.name, {})
            line(ax, times, times.values(), label, series[s.name], **look)
    return ax.figure


def plot_branching(*searches: Measured, b: int = 7) -> Any:
    """Each search's fitted branching factor, against b and its square root."""
    series = _series(searches)
    ranked = sorted(searches, key=lambda s: s.branching_factor())
    factors, size = [s.branching_factor() for s in ranked], (9, 2 + 0.5 * len(ranked))
    with plot("Effective branching factor", x="nodes multiply by this each ply", size=size) as ax:
        colours = [COLOURS[series[s.name] % len(COLOURS)] for s in ranked]
        bars = ax.barh(range(len(ranked)), factors, 0.62, color=colours)
        ax.set_yticks(range(len(ranked)), [s.name for s in ranked])
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        ax.bar_label(bars, fmt="%.1f", padding=5, bbox=backing)
        ax.grid(False)
        ax.margins(x=0.08)
        _upright(ax, b, f"b = {b}")
        _upright(ax, b**0.5, "√b")
    return ax.figure


def plot_pruned(full: Measured, *searches: Measured) -> Any:
    """The share of the full search's nodes that each of the others never generates."""
    series = _series(searches)
    with plot("The share pruned", x=DEPTH, y=f"of {full.name}'s nodes", percent=True) as ax:
        for s in searches:
            depths = [d for d in s.nodes if d in full.nodes]
            shares = [1 - s.nodes[d] / full.nodes[d] for d in depths]
            label = f"{s.name}: {shares[-1]:.1%}" if shares else s.name
            line(ax, depths, shares, label, series[s.name])
    return ax.figure


def _upright(ax: Any, x: float, label: str) -> None:
    ax.axvline(x, color=GREY, linestyle="--", linewidth=1.2, zorder=0)
    ax.text(x, 1, label, color=GREY, ha="center", va="bottom", transform=ax.get_xaxis_transform())
    ax.set_title(ax.get_title("left"), pad=26)


def _series(searches: Sequence[Measured]) -> dict[str, int]:
    """A colour for each name: its usual one, or else the first that is free."""
    if not searches or not all(hasattr(s, "branching_factor") for s in searches):
        raise ValueError("pass one or more results of measure(...), separated by commas")
    chosen = {s.name: SERIES[s.name] for s in searches if s.name in SERIES}
    for s in searches:
        free = (n for n in range(len(SERIES) + len(searches)) if n not in chosen.values())
        chosen.setdefault(s.name, next(free))
    return chosen
