"""The published cost table that lecture 7 reproduces and then questions.

The figures are those of AbdElRahman Bassam, AbdElRahman Osama and Ahmed Youssef, from the README
of https://github.com/abdelrahmanbassam/Connect4 (commit 1362193). Every run starts from the empty
board. They are here to be compared with: no search of ours reads them.
"""

from __future__ import annotations

from dataclasses import replace

from .costs import Costs


def _column(name: str, rows: dict[int, tuple[int, float]]) -> Costs:
    nodes = {depth: row[0] for depth, row in rows.items()}
    return Costs(name, nodes, {depth: row[1] for depth, row in rows.items()}, published=True)


# As printed, depth: (nodes, seconds).
MINIMAX = _column(
    "minimax",
    {
        1: (8, 0.001),
        2: (57, 0.003),
        3: (400, 0.016),
        4: (2_066, 0.078),
        5: (9_906, 0.341),
        6: (39_747, 1.330),
        7: (154_694, 4.805),
        8: (538_413, 16.884),
        9: (1_838_810, 53.684),
        10: (5_777_689, 167.757),
    },
)
ALPHABETA = _column(
    "alpha-beta",
    {
        1: (8, 0.001),
        2: (24, 0.001),
        3: (110, 0.004),
        4: (242, 0.008),
        5: (1_281, 0.054),
        6: (1_341, 0.051),
        7: (13_894, 0.595),
        8: (17_519, 0.576),
        9: (86_039, 3.266),
        10: (284_112, 10.220),
    },
)
EXPECTI_MEMO = _column(
    "expectiminimax + memo",
    {2: (27, 0.0), 4: (209, 0.004), 6: (1_483, 0.023), 8: (7_671, 0.125), 10: (36_791, 0.550)},
)
EXPECTI = _column(
    "expectiminimax",
    {
        2: (27, 0.001),
        4: (521, 0.020),
        6: (9_907, 0.362),
        8: (188_241, 7.181),
        10: (3_576_587, 132.720),
    },
)
AS_PRINTED = (MINIMAX, ALPHABETA, EXPECTI_MEMO, EXPECTI)


def _in_plies(costs: Costs) -> Costs:
    nodes = {depth // 2: count for depth, count in costs.nodes.items()}
    return replace(costs, nodes=nodes, seconds={d // 2: s for d, s in costs.seconds.items()})


# In this course's terms: its minimax has a memo, and its expectiminimax counts chance as a level.
CORRECTED = (
    replace(MINIMAX, name="minimax + memo"),
    ALPHABETA,
    _in_plies(EXPECTI_MEMO),
    _in_plies(EXPECTI),
)
