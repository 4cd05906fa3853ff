"""The board's drop-down menus: what each offers, and what choosing does."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...experiments.entrant import name_of
from ...games.connect4 import FIRST_FOUR, MOST_FOURS
from .session import Session
from .settings import ALGORITHMS, COMPUTER, HEURISTICS, HUMAN, LEVELS, Limit, Settings, title_of

SIDES = {
    (HUMAN, COMPUTER): "you start",
    (COMPUTER, HUMAN): "computer starts",
    (HUMAN, HUMAN): "two people",
    (COMPUTER, COMPUTER): "two computers",
}
RULES = {MOST_FOURS: "most fours", FIRST_FOUR: "first four"}
SLIPS = (0, 0.05, 0.1, 0.2, 0.3)
LIMITS = (*map(Limit, range(1, 13)), *(Limit(seconds=s) for s in (0.5, 1, 2, 5, 10, 30, 60)))


@dataclass(frozen=True)
class Menu:
    """`options` maps what the menu shows to what it means."""

    label: str
    options: dict[str, Any]
    value: Any
    apply: Callable[[Any], object]

    def shown(self) -> dict[str, Any]:
        chosen = next(text for text, value in self.options.items() if value == self.value)
        return {"label": self.label, "options": list(self.options), "chosen": chosen}


def menus(session: Session, given: Settings) -> list[Menu]:
    """`given` is what `Play(...)` was called with. It stays on offer after another is chosen."""
    now, state = session.settings, session.game.state

    def setting(label: str, field: str, usual: Iterable[Any], text: Callable[[Any], str]) -> Menu:
        first = given.limit.suiting(now.algorithm) if field == "limit" else getattr(given, field)
        options = _options([*usual, first, getattr(now, field)], text)
        change = session.change
        return Menu(
            label, options, getattr(now, field), lambda v: change(replace(now, **{field: v}))
        )

    level = now.level(state.slip)
    levels = _options([*LEVELS, level], lambda name: name or "custom")
    slips = _options(
        sorted({*SLIPS, state.slip}), lambda p: f"{100 * p:g}% each way" if p else "none"
    )
    rules = _options(RULES, RULES.__getitem__)

    def choose_level(name: str | None) -> None:
        session.change(now.at_level(name, state.slip) if name else now)

    return [
        setting("Players", "sides", SIDES, SIDES.__getitem__),
        Menu("Rules", rules, state.rules, lambda new: session.change_rules(new, state.slip)),
        Menu("Slip", slips, state.slip, lambda new: session.change_rules(state.rules, new)),
        Menu("Level", levels, level, choose_level),
        setting("Algorithm", "algorithm", ALGORITHMS.values(), title_of),
        setting("Limit", "limit", [limit.suiting(now.algorithm) for limit in LIMITS], str),
        setting("Heuristic", "evaluate", HEURISTICS, name_of),
    ]


def chosen_in(menus: list[Menu], texts: dict[str, str]) -> tuple[Settings, str, float]:
    """The settings, rules and slip that these texts stand for. An unknown one changes nothing."""
    meant = {menu.label: menu.options.get(texts.get(menu.label, ""), menu.value) for menu in menus}
    fields = (meant[label] for label in ("Players", "Algorithm", "Limit", "Heuristic"))
    return Settings(*fields), meant["Rules"], meant["Slip"]


def _options(values: Iterable[Any], text: Callable[[Any], str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for value in values:
        if value not in options.values():
            # A student's function may well have the same name as one of ours.
            options[text(value) + (" (yours)" if text(value) in options else "")] = value
    return options
