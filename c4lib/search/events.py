"""What a search tells its hook. `path` is always the tuple of moves from the root.

Every node gives exactly one Enter, Leaf or MemoHit. An Enter is followed by an Update after each
child, perhaps a Prune, and a Return. Searches that have no window leave alpha and beta as None.

Monte Carlo tree search starts with an Enter and ends with a Return. Between them, each simulation
is any number of Selects, perhaps an Expand, a Playout and a BackUp.
"""

from dataclasses import dataclass
from typing import ClassVar

from ..games.state import Move, Path, State


@dataclass(frozen=True, slots=True)
class Enter:
    """The search starts on an inner node, and will try `moves` in this order."""

    kind: ClassVar[str] = "enter"
    path: Path
    state: State
    moves: tuple[Move, ...]
    alpha: float | None = None
    beta: float | None = None


@dataclass(frozen=True, slots=True)
class Leaf:
    """A finished game, or a position at the depth limit, is scored."""

    kind: ClassVar[str] = "leaf"
    path: Path
    state: State
    value: float


@dataclass(frozen=True, slots=True)
class MemoHit:
    """The position was searched before. Its worth lies from `lower` to `upper`."""

    kind: ClassVar[str] = "memo hit"
    path: Path
    state: State
    value: float
    lower: float
    upper: float


@dataclass(frozen=True, slots=True)
class Deeper(MemoHit):
    """Stands for all the events below a node, where only the top of a large search is kept."""

    kind: ClassVar[str] = "deeper"


@dataclass(frozen=True, slots=True)
class Update:
    """`move` came back with `score`. `best` is the best so far, or None at a chance node."""

    kind: ClassVar[str] = "update"
    path: Path
    move: Move
    score: float
    best: float | None
    alpha: float | None = None
    beta: float | None = None


@dataclass(frozen=True, slots=True)
class Prune:
    """The node's remaining moves, `skipped`, cannot matter."""

    kind: ClassVar[str] = "prune"
    path: Path
    skipped: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Return:
    """An inner node is done. With pruning, `value` may be only a bound."""

    kind: ClassVar[str] = "return"
    path: Path
    value: float
    move: Move | None


@dataclass(frozen=True, slots=True)
class Select:
    """A simulation goes on by `move`. `terms` has each move's UCB terms, unless chance chose."""

    kind: ClassVar[str] = "select"
    path: Path
    move: Move
    terms: tuple[tuple[Move, float, float], ...]


@dataclass(frozen=True, slots=True)
class Expand:
    """A new node joins the search tree."""

    kind: ClassVar[str] = "expand"
    path: Path
    state: State


@dataclass(frozen=True, slots=True)
class Playout:
    """`moves` lead from the node to the end of the game, `state`. A playout= shows no moves."""

    kind: ClassVar[str] = "playout"
    path: Path
    moves: tuple[Move, ...]
    state: State
    value: float


@dataclass(frozen=True, slots=True)
class BackUp:
    """Every node from the root down the moves of `line` gains a visit and the score."""

    kind: ClassVar[str] = "back up"
    path: Path
    line: Path
    value: float


Event = Enter | Leaf | MemoHit | Update | Prune | Return | Select | Expand | Playout | BackUp
