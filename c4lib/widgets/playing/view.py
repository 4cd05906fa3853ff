"""Everything that the page shows of a game, as plain data."""

from __future__ import annotations

from typing import Any

from ...games.connect4 import FIRST_FOUR
from .explain import explained, result_of
from .history import NAMES, History, side_to_move
from .session import Session
from .settings import COMPUTER, HUMAN, menus


def view_of(session: Session) -> dict[str, Any]:
    game, state, reasons = session.game, session.game.state, session.reasons
    over, idle = state.is_over(), session.job is None
    fresh = reasons and (session.hint or game.played[-1].reasons)
    return {
        "stamp": session.stamp,
        "rows": state.rows(),
        "side": None if over else side_to_move(state),
        "open": over or session.humans_turn,
        "players": _players(session),
        "status": _status(session),
        "goal": _goal(game),
        "said": _said(game),
        "slippery": state.slip > 0,
        "slips": [{"side": s, "aim": a, "fell": f} for s, a, f in _recent(game) if a != f],
        "last": {"cell": state.last_cell, "aim": game.played[-1].aim} if game.played else None,
        "odds": _odds(game),
        "fours": state.four_lines(),
        "moves": state.move_string,
        "message": session.message,
        "printed": session.printed.text,
        "review": session.review and _by_colour(session.review.message),
        "blunder": _blunder(session),
        "reasons": reasons and explained(reasons, hint=reasons is session.hint),
        "scoresShown": bool(fresh),
        "hint": session.hint and session.hint.move,
        "paused": session.paused if (session.watching or session.paused) and not over else None,
        "can": {
            "undo": bool(session.next_stop(-1)),
            "redo": bool(session.next_stop(1)),
            "ask": idle and not over,
        },
        "stoppable": bool(session.job and session.job.threaded),
        "menus": _menus(session),
    }


def work_of(session: Session) -> dict[str, Any]:
    """The game and the menus, in the form that the browser stores."""
    return {
        "discs": session.game.discs,
        "fromEmpty": not any(session.game.start.bitboards()),
        "menus": {menu["label"]: menu["chosen"] for menu in _menus(session)},
    }


def _menus(session: Session) -> list[dict[str, Any]]:
    now = session.settings
    return [
        {"label": label, "options": [*menu], "chosen": next(o for o in menu if menu[o] == now)}
        for label, menu in menus(now, session.given).items()
    ]


def _players(session: Session) -> list[dict[str, Any]]:
    sides = session.settings.sides
    titles = {HUMAN: "you" if COMPUTER in sides else "person", COMPUTER: "computer"}
    return [
        {"name": name, "role": f"{role}, {titles[side]}", "fours": fours}
        for name, role, side, fours in zip(
            NAMES, ("MAX", "MIN"), sides, session.game.state.fours(), strict=True
        )
    ]


def _status(session: Session) -> str:
    state, name = session.game.state, NAMES[side_to_move(session.game.state)]
    if state.is_over():
        return result_of(state)
    if session.humans_turn:
        return "Your move" if COMPUTER in session.settings.sides else f"{name} to move"
    return f"{name} is thinking" if session.thinking else f"Paused: {name} to move"


def _goal(game: History) -> str:
    if game.state.rules == FIRST_FOUR:
        return "The first four in a row wins."
    return "Play on until the board is full. Most fours wins."


def _recent(game: History) -> list[tuple[int, int, int | None]]:
    """Each side's last disc: whose it is, where it was aimed, and where it fell."""
    return [(1 - side_to_move(m.after), m.aim, m.after.last_move) for m in game.played[-2:]]


def _said(game: History) -> str:
    """The last move, and the one before if that slipped: a reply comes too soon to read it."""
    return " ".join(
        f"{NAMES[side]} played column {aim}."
        if aim == fell
        else f"{NAMES[side]} aimed at {aim} and slipped into {fell}."
        for side, aim, fell in _recent(game)
        if aim != fell or side != side_to_move(game.state)
    )


def _odds(game: History) -> dict[int, dict[int, float]]:
    """For each column that can be aimed at, where the disc may land and how likely that is."""
    aimed = {aim: game.state.play(aim) for aim in game.state.moves()}
    return {
        aim: {c: after.probability(c) for c in after.moves()} if after.aim else {aim: 1}
        for aim, after in aimed.items()
    }


def _by_colour(text: str) -> str:
    return text.replace("The first player", NAMES[0]).replace("The second player", NAMES[1])


def _blunder(session: Session) -> tuple[int, int] | None:
    """The cell of the disc that lost the game."""
    number = session.review and session.review.number
    return session.game.played[number - 1].after.last_cell if number else None
