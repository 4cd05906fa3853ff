"""Negamax's record: alpha-beta's replay, with every number as the player to move sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..games.state import MAX, MIN
from ..search.alphabeta import alphabeta
from ..search.events import Enter, Event, Leaf, Prune, Return, Update
from ..search.negamax import negamax
from .nodes import Cut, Look, Node, Tree
from .record import Search
from .sentences import finished, skipped, source, worth

if TYPE_CHECKING:
    from .trace import Trace

_PSEUDOCODE = """\
value(node, α, β):  # enter
  if node is a leaf:  # leaf
    return its score for the player to move  # leaf
  best = −∞
  for each child of node:
    score = −value(child, −β, −α)  # update deeper
    best = max(best, score)  # update
    α = max(α, best)  # update
    if β ≤ α: break  # prune
  return best  # return
"""


def as_the_mover_sees(tree: Tree) -> Tree:
    """Turn round every number at MIN's nodes, in a tree that was replayed as MAX sees it."""
    tree.as_mover = True
    for node in tree.nodes.values():
        if node.state is not None and node.state.turn == MIN:
            node.looks[:] = map(_turned_round, node.looks)
    return tree


def _turned_round(look: Look) -> Look:
    value, best, alpha, beta = (
        None if n is None else -n for n in (look.value, look.best, look.beta, look.alpha)
    )
    sign = {"≤": "≥", "≥": "≤"}.get(look.sign, look.sign)
    if cut := look.cut:
        name, test, _ = cut.test
        if name == "β":
            cut = cut._replace(left=-cut.right, right=-cut.left)
        else:  # MIN's "best ≤ α" becomes "best ≥ β"
            cut = Cut((name, "≥" if test == "≤" else ">", "β"), -cut.left, -cut.right, *cut[3:])
    return look._replace(value=value, sign=sign, best=best, alpha=alpha, beta=beta, cut=cut)


class _Negamax(Search):
    def replay(self, t: Trace) -> Tree:
        return as_the_mover_sees(super().replay(t))

    def notes(self, t: Trace) -> list[str]:
        return ["Each value, α and β is as the player to move at that node sees it."]

    def sentence(self, tree: Tree, event: Event, step: int) -> str:
        node = tree.nodes[event.path]
        name, look, mover = tree.called(node), node.at(step), _mover(node)
        if isinstance(event, Enter):
            return finished(_enter(tree, node, look))
        if isinstance(event, Update):
            return finished(_update(tree, node, node.children[event.move], step))
        if isinstance(event, Prune):
            return finished(_prune(tree, node, look, skipped(tree, node, event)))
        if isinstance(event, Leaf):
            text = super().sentence(tree, event, step).removesuffix(".") + " for MAX"
            flipped = f"; MIN is to move there, so it returns {worth(tree, look)}"
            return f"{text}{flipped * (mover == MIN)}."
        text = f"{name} is worth {worth(tree, look)} to {mover}"
        if node.parent and look.value is not None:
            return finished(f"{text}, and returns {tree.number(look.value)}")
        chosen = node.children.get(look.move) if isinstance(event, Return) else None
        return finished(f"{text}, who chooses {tree.choice(chosen)}" if chosen else text)


def _mover(node: Node) -> str:
    return MIN if node.state.turn == MIN else MAX


def _enter(tree: Tree, node: Node, look: Look) -> str:
    place = f"{tree.called(node)}, where {_mover(node)} moves"
    if look.alpha is None or look.beta is None:
        return f"Go down to {place}" if node.parent else f"Start at {place}"
    window = f"α = {tree.number(look.alpha)} and β = {tree.number(look.beta)}"
    if node.parent is None:
        return f"Start at {place}; nothing is known yet, so {window}"
    above = tree.called(node.parent)
    if _mover(node) == _mover(node.parent):
        return f"Go down to {place} again, and take {window} along from {above}"
    return f"Go down to {place}; α and β from {above} swap places and change sign, so {window}"


def _update(tree: Tree, node: Node, child: Node, step: int) -> str:
    before, now, result, n = node.at(step - 1), node.at(step), child.at(step), tree.number
    assert result.value is not None
    score = result.value if _mover(child) == _mover(node) else -result.value
    text = (
        f"{source(tree, child)} returns {n(result.value)}, which is {n(score)} for {_mover(node)}"
    )
    if before.best is not None and now.best == before.best:
        return f"{text}, and does not beat the best of {n(before.best)} at {tree.called(node)}"
    text += f", the best so far at {tree.called(node)}"
    if before.alpha is None or now.alpha is None:
        return text
    if now.alpha == before.alpha:
        return f"{text}; α stays {n(now.alpha)}"
    return f"{text}, so α rises from {n(before.alpha)} to {n(now.alpha)}"


def _prune(tree: Tree, node: Node, look: Look, rest: str) -> str:
    name, cut = tree.called(node), look.cut
    if cut is None or look.best is None:
        return f"{name} leaves {rest} unread"
    text = f"Cut: {name} is worth at least {tree.number(look.best)} to {_mover(node)}"
    if cut.claim is None:
        return f"{text}, and nothing can beat that, so it skips {rest}"
    above = tree.nodes[cut.claim.path]
    held = tree.number(-cut.claim.value if _mover(node) == MIN else cut.claim.value)
    return (
        f"{text}, but {_mover(above)} can already hold {_mover(node)} to {held} by choosing "
        f"{tree.choice(above.children[cut.claim.move])} at {tree.called(above)}, so {name} skips "
        f"{rest} ({tree.test(cut)})"
    )


NEGAMAX = _Negamax(negamax, "negamax", _PSEUDOCODE, checked_as=alphabeta)
