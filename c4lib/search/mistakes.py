"""Naming the mistake in a game that is slightly wrong, in place of a wrong value or a TypeError."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, cast

from ..games.state import CHANCE, LimitError, State

METHODS = ("moves", "play", "is_over", "utility")
# Members of the games and positions of python-chess, OpenSpiel, AIMA and CS50.
_FOREIGN = ("legal_moves", "legal_actions", "new_initial_state", "actions", "to_move")
_OUR_GAMES = State.__module__.rpartition(".")[0]  # they are known to be sound, so are not watched


def check_request(state: Any, depth: object = None) -> None:
    """Refuse what is no state, or no depth."""
    if isinstance(state, type):
        raise ValueError(f"{state.__name__} is a class; pass a state, such as {state.__name__}()")
    kind = type(state).__name__
    for name in METHODS:
        member = getattr(type(state), name, None)
        if isinstance(member, property) or not callable(getattr(state, name, print)):
            raise ValueError(
                f"{kind}.{name} is a property or a plain value, but a search calls {name}(); "
                f"make it a method: def {name}(self), with no @property"
            )
    if missing := [name for name in ("turn", *METHODS) if not hasattr(state, name)]:
        if any(hasattr(state, name) for name in _FOREIGN):
            way_out = "for python-chess, OpenSpiel, AIMA's Game or CS50's module, pass adapt(...)"
        elif len(missing) < len(METHODS):
            way_out = "add what is missing"
        else:
            way_out = (
                "to search a list, a dict or text, wrap it in GameTree(...), or for maxn in "
                "PayoffTree(...); for a position from elsewhere, pass adapt(game, position)"
            )
        raise ValueError(
            f"a {kind} is not a game state (it has no {', '.join(missing)}); {way_out}"
        )
    if callable(state.turn):
        raise ValueError(f"{kind}.turn is a method, but a search reads state.turn; add @property")
    if depth is not None and (not isinstance(depth, Integral) or depth < 0):
        raise ValueError(f"depth={depth!r} is no number of moves; pass 0 or more, or None")


def check_functions(**options: object) -> None:
    for name, given in options.items():
        if given is not None and not callable(given):
            raise ValueError(f"{name}={given!r} is no function; pass one, without calling it")


def checked_score(value: Any, state: State) -> float:
    if type(value) is not float and not isinstance(value, Real) or value != value:
        if isinstance(value, tuple) and hasattr(state, "player"):
            raise ValueError(f"a leaf holds a payoff for each player, {value}; search it with maxn")
        raise ValueError(f"the score of {state!r} came out as {value!r}; it must be a number")
    return cast(float, value.item() if hasattr(value, "item") else value)


def wrong_turn(state: State) -> ValueError:
    if state.turn == CHANCE:
        return ValueError(
            "this game has chance nodes, and this search knows only players; "
            "use expectiminimax (or star1, which also prunes)"
        )
    return ValueError(f"turn is {state.turn!r} in {state!r}; use c4lib's MAX, MIN or CHANCE")


def no_moves(state: State) -> ValueError:
    return ValueError(f"{state!r} has no moves, so its is_over() must return True")


class Witness:
    """Remembers how some states looked, to see afterwards whether play() has changed them."""

    def __init__(self) -> None:
        self.seen: list[tuple[State, object]] = []

    def note(self, state: State) -> None:
        if not type(state).__module__.startswith(_OUR_GAMES):
            self.seen.append((state, _appearance(state)))

    @contextmanager
    def watching(self, root: State) -> Iterator[None]:
        """Run a search in this block. A mistake in the game replaces its result or its error."""
        self.note(root)
        try:
            yield
        except RecursionError as error:
            self._check_unchanged()
            raise LimitError(
                "the game goes on for hundreds of moves, or in a circle; pass a smaller depth"
            ) from error
        except Exception as error:
            self._explain(error)
            self._check_unchanged()
            raise
        else:
            self._check_unchanged()
        finally:
            self.seen.clear()

    def _check_unchanged(self) -> None:
        for state, before in self.seen:
            if _appearance(state) != before:
                raise ValueError(
                    f"{type(state).__name__}.play() changed the state that it was called on, and "
                    "a search needs that state again for the next move; leave self unchanged "
                    "(copy any list in it), and return a new state"
                )

    def _explain(self, error: Exception) -> None:
        if not self.seen:
            return
        state = self.seen[-1][0]
        kind = type(state).__name__
        lacks = isinstance(error, AttributeError) and error.name in ("turn", *METHODS)
        if lacks and not hasattr(given := getattr(error, "obj", state), "play"):
            raise ValueError(
                f"{kind}.play() returned {given!r}; it must return the next state, a new {kind}"
            ) from error
        if isinstance(error, TypeError) and "unhashable" in str(error):
            for move in (move for state, _ in self.seen for move in state.moves()):
                if _hash(move) is None:
                    raise ValueError(
                        f"the move {move!r} is not hashable, so it cannot be a key in a dict; "
                        "use a number, text or a tuple"
                    ) from error
            if any(_hash(state) is None for state, _ in self.seen):
                raise ValueError(
                    f"a {kind} is not hashable, so it cannot be a key in a table; use "
                    "@dataclass(frozen=True), with tuples in place of lists"
                ) from error


def _appearance(state: State) -> object:
    """What can be seen of a state. A cache inside it may fill up without changing this."""
    if (moves := () if state.is_over() else state.moves()) is None:
        raise ValueError(f"{type(state).__name__}.moves() returned None; return a list of moves")
    contents = None if type(state).__hash__ is object.__hash__ else _hash(state)
    return state.turn, len(tuple(moves)), contents or str(state)


def _hash(thing: object) -> int | None:
    try:
        return hash(thing)
    except TypeError:
        return None
