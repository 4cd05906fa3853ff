"""A tournament's results, and how far they can be trusted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from statistics import fmean, stdev
from typing import Any

from ..draw.tables import ShownAsTable, Table
from ..games.connect4 import Connect4


@dataclass(frozen=True)
class Played:
    """One game. `first` played MAX from opening number `opening`. `end` is the final position."""

    first: str
    second: str
    opening: int
    end: Connect4

    def points(self, name: str) -> float:
        """1 for a win, a half for a draw and 0 for a loss."""
        margin = self.end.utility() if name == self.first else -self.end.utility()
        return 0.5 if margin == 0 else float(margin > 0)


@dataclass(frozen=True, repr=False)
class Score:
    """The share of the points won, and a 95% confidence interval from `low` to `high`."""

    share: float
    low: float
    high: float
    won: int
    drawn: int
    lost: int

    @property
    def interval(self) -> str:
        return f"{floor(100 * self.low)}–{ceil(100 * self.high)}"

    def __repr__(self) -> str:
        games = f"won {self.won}, drew {self.drawn}, lost {self.lost}"
        return f"{self.share:.0%} ({self.interval}): {games}"


def confidence_interval(shares: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of independent shares, each from 0 to 1.

    Two imaginary wins and two losses are added first, as Agresti and Coull do for a proportion.
    Without them, five wins out of five would have no spread, and so would pass for certainty.
    """
    padded = [*shares, 0, 0, 1, 1]
    t = 1.96 + 2.5 / (len(padded) - 1)  # close to Student's t for 95%
    middle, reach = fmean(padded), t * stdev(padded) / len(padded) ** 0.5
    return max(0, middle - reach), min(1, middle + reach)


@dataclass(frozen=True, repr=False)
class Standings(ShownAsTable):
    """Shows as a cross-table. `against` names the one opponent, if everybody had the same."""

    names: tuple[str, ...]
    games: tuple[Played, ...]
    against: str | None = None

    def score(self, name: str, opponent: str | None = None) -> Score:
        """How one player did against another, or against all."""
        for given in (name, opponent):
            if given is not None and given not in self.names:
                raise ValueError(f"no player is called {given!r}; they are {list(self.names)}")
        # Games from one opening rise and fall together, so the opening is the unit of evidence.
        by_opening = defaultdict(list)
        for game in self.games:
            other = {game.first: game.second, game.second: game.first}.get(name)
            if other and opponent in (None, other):
                by_opening[game.opening].append(game.points(name))
        if not by_opening:
            raise ValueError(f"{name!r} never played {opponent!r}; name a pair that met")
        points = [each for games in by_opening.values() for each in games]
        low, high = confidence_interval([fmean(games) for games in by_opening.values()])
        return Score(fmean(points), low, high, *map(points.count, (1, 0.5, 0)))

    def plot(self, title: str = "Tournament", pairs: Sequence[tuple[str, str]] = ()) -> Any:
        """Each player's share of the points, with its interval; or just the matches in `pairs`."""
        from ..draw.standings import plot_shares

        scores = {f"{a} v {b}": self.score(a, b) for a, b in pairs}
        scores = scores or {name: self.score(name) for name in self._rows}
        shares = {name: (s.share, s.low, s.high) for name, s in scores.items()}
        whose = "for the first named" if pairs else f"against {self.against or 'all the others'}"
        return plot_shares(shares, title, f"share of the points {whose}")

    @property
    def _rows(self) -> list[str]:
        return [name for name in self.names if name != self.against]

    def _table(self) -> Table:
        rivals: list[str | None] = [self.against] if self.against else [*self.names]
        if len(rivals) > 2:
            rivals.append(None)
        rows = []
        for name in self._rows:
            scores = [None if rival == name else self.score(name, rival) for rival in rivals]
            total = self.score(name)
            cells = [f"{s.share:.0%}\n({s.interval})" if s else "·" for s in scores]
            rows.append([name, *cells, *map(str, (total.won, total.drawn, total.lost))])
        count = len({game.opening for game in self.games})
        return Table(
            ["", *(f"v {rival or 'all'}" for rival in rivals), "won", "drawn", "lost"],
            rows,
            "The row's share of the points (95% interval). "
            f"Each pair played {count} opening{'s' * (count > 1)} with both colours.",
        )
