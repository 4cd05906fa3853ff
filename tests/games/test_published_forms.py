"""Trees and boards as courses and programs write them: the right reading, or the right question."""

import json

import numpy as np
import pytest

from c4lib import MAX, MIN, Connect4, GameTree, TicTacToe

PLAIN = [[3, 7], [4, 6]]
NAMED = {"B": {"D": 3, "E": 7}, "C": {"F": 4, "G": 6}}
EDGES = {"A": ["B", "C"], "B": ["D", "E"], "C": ["F", "G"]}
SCORES = {"D": 3, "E": 7, "F": 4, "G": 6}
BY_NAME = {k: {"children": v} for k, v in EDGES.items()} | {
    k: {"value": v, "ply": 2} for k, v in SCORES.items()
}
ROWS = [
    *({"id": n, "children": [2 * n + 1, 2 * n + 2]} for n in range(3)),
    *({"id": n, "type": "leaf", "children": [], "value": v} for n, v in enumerate([3, 7, 4, 6], 3)),
]
PARENTS = [
    {"id": n, "parent": (n - 1) // 2 if n else None, "value": row.get("value")}
    for n, row in enumerate(ROWS)
]


def nested(leaf=lambda v: {"value": v}, key="children", **root):
    return root | {key: [{key: [leaf(v) for v in pair]} for pair in PLAIN]}


def spellings(form):
    return [form] if isinstance(form, str) else [form, str(form), json.dumps(form, indent=1)]


@pytest.mark.parametrize(
    ("form", "clean"),
    [
        ({"tree": PLAIN}, PLAIN),
        (
            {"title": "Quiz", "depth": 2, "expected": 4, "expected_pruned": [6], "tree": PLAIN},
            PLAIN,
        ),
        ({"format": "json", "root": nested()}, PLAIN),
        ({"minimax_game": nested()}, PLAIN),
        ({"name": "Quiz", "data": PLAIN}, PLAIN),
        ([nested()], PLAIN),
        (nested(lambda v: {"value": v, "depth": 2, "x": 40, "colour": "red"}), PLAIN),
        (nested(lambda v: {"Score": v, "is_leaf": True, "board": [0, 1]}, "Children"), PLAIN),
        (nested(lambda v: {"utility": v, "successors": None}, "successors", alpha="-inf"), PLAIN),
        (nested(isMax=True, value=99, type="root"), PLAIN),
        ({"size": 7, "root": 0, "nodes": ROWS}, PLAIN),
        (ROWS[::-1], PLAIN),
        ({str(row["id"]): row for row in ROWS}, PLAIN),
        (PARENTS, PLAIN),
        ({"tree": {0: [1, 2], 1: [3, 4], 2: [5, 6]}, "values": {3: 3, 4: 7, 5: 4, 6: 6}}, PLAIN),
        (BY_NAME, NAMED),
        ({"root": "A", "nodes": BY_NAME}, NAMED),
        ([{"name": name} | row for name, row in BY_NAME.items()], NAMED),
        ({"root": "A"} | EDGES | SCORES, NAMED),
        ({"tree": EDGES | {"D": []}, "utilities": SCORES}, NAMED),
        (f"tree = {EDGES}\nvalues = {SCORES}", NAMED),
        ("root: A\nA: B, C\nB: 3, 7\nC: 4, 6", {"B": [3, 7], "C": [4, 6]}),
        (f"depth = 2\ntree = {PLAIN}", PLAIN),
        (("A", None, ("B", None, ("D", 3), ("E", 7)), ("C", None, ("F", 4), ("G", 6))), NAMED),
        (("A", "MAX", [("B", "MIN", [3, 7]), ("C", "MIN", [4, 6])]), {"B": [3, 7], "C": [4, 6]}),
        ({"type": "chance", "children": [{"p": 0.5, "node": [3, 7]}] * 2}, "chance([3,7], [3,7])"),
        ({"data": PLAIN}, PLAIN),
        ({"tree": PLAIN, "tags": ["easy"], "author": "Staff"}, PLAIN),
        ({"nodes": [{k: v for k, v in row.items() if k != "id"} for row in ROWS]}, PLAIN),
        ({"root": "A", "children": EDGES, "values": SCORES}, NAMED),
        ({"L": {"value": 3, "x": 40}, "R": {"value": 7, "x": 80}}, {"L": 3, "R": 7}),
        ({"val": 0, "right": 7, "left": {"val": 3, "left": None}}, {"left": 3, "right": 7}),
        # These keys are moves.
        ({"left": [3, 7], "right": [4, 6]}, "left -> 3, 7; right -> 4, 6"),
        ({"alpha": 3, "beta": [4, 6], "score": 7}, "alpha -> 3; beta -> 4, 6; score -> 7"),
        ({"root": ["L", "R"], "L": [3, 7], "R": [4, 6]}, "L -> 3, 7; R -> 4, 6"),
        # These remarks change nothing.
        (f"# takes 5 min to play\n{PLAIN}", PLAIN),
        (f"Min-max, question 3\n\n{PLAIN}", PLAIN),
        (f"# MAX moves first, and MIN second\n{PLAIN}\n# min(3, 7) is 3", PLAIN),
        ("[\n [3, 7],  # MIN to move\n [4, 6],  # the first MIN node is cut\n]", PLAIN),
    ],
)
def test_trees(form, clean):
    assert all(GameTree(each) == GameTree(clean) for each in spellings(form))


@pytest.mark.parametrize(
    "form",
    [
        *(f"{note}\n{PLAIN}" for note in ("root MIN", "root: min", "MIN", "MIN to move", "# MIN")),
        *(f"{note}\n\n{PLAIN}" for note in ("MIN", "Question 2: the minimizer moves first.")),
        f"// The root is a MIN node\ntree = {PLAIN}",
        f"{PLAIN}  # MIN starts",
        f"{PLAIN}\n# MIN to move",
        f"{PLAIN}\nMIN goes first",
        "[  # MIN\n [3, 7],  # MAX\n [4, 6]]",
        f"first = MIN\ntree = {PLAIN}",
        {"root": "MIN", "tree": PLAIN},
        {"maximizing_player": False, "tree": PLAIN},
        {"description": "MIN starts", "tree": PLAIN},
        {"instructions": "MIN moves first", "tree": PLAIN},
        {"meta": {"root": "min"}, "tree": PLAIN},
        {"first_player": "min", "nodes": ROWS},
        nested(node_type="MinNode"),
        nested(is_max=0),
    ],
)
def test_trees_in_which_min_starts(form):
    assert all(GameTree(each) == GameTree(PLAIN, layers=(MIN, MAX)) for each in spellings(form))


@pytest.mark.parametrize(
    ("form", "said"),
    [
        (f"MIN does not start\n\n{PLAIN}", "may say whose turn.*layers="),
        (f"# the opponent begins\n{PLAIN}", "may say whose turn"),
        (f"# levels: max, chance\n{PLAIN}", "may say whose turn"),
        ("# MIN starts\nmax(3, 7)", "says that MIN starts"),
        ({"root": "MIN", "tree": nested(type="max")}, "two different turns"),
        ([nested(), nested()], "several trees"),
        ({"q1": {"tree": PLAIN}, "q2": {"tree": PLAIN}}, "several trees"),
        ({"trees": [PLAIN, PLAIN]}, "several trees"),
        ({"tree1": PLAIN, "tree2": [1, 2]}, "'tree2'"),
        ({"depth": 2, "leaves": [3, 7, 4, 6]}, "from_leaves"),
        ("values = [3, 7, 4, 6]\ndepth = 2", "from_leaves"),
        ({"depth": 1, "L": [3, 7], "R": [4, 6]}, "'depth'"),
        (nested(lambda v: {"value": v, "score": -v}), "'score'"),
        (nested(lambda v: {"value": v, "win_chance": 0.5}), "'win_chance'"),
        (nested(lambda v: {"value": v, "replies": [1, 2]}), "'replies'"),
        (nested(lambda v: {"name": v}), "has no children"),
        ({"val": 0, "up": {"val": 3}, "down": {"val": 7}}, "'val'"),
        (nested(lambda v: {"v": v, "d": 2}), "'v'"),
        (nested(key="replies"), "several trees"),
        ({"b": 2, "d": 2, "values": [3, 7, 4, 6]}, "'values'"),
        ({"mode": "minimize", "tree": PLAIN}, "may say whose turn"),
        *(
            (f"# {note}\n{PLAIN}", "may say whose turn")
            for note in ("isMax: false", "MAX moves second", "root is not MAX", "layers: MIN, MAX")
        ),
        (nested(player=-1), "the turn"),
        ({"0": [1, 2], "1": [3, 7], "2": [4, 6]}, "scores or other nodes"),
        (ROWS[:-1], "no node '#6'"),
        ([*ROWS, {"id": 9, "value": 1}], "two roots"),
        ({"root": 1, "nodes": ROWS}, "from its root"),
        ({"nodes": [{"id": 0}, {"id": 1, "value": 3}], "edges": [[0, 1]]}, "list of edges"),
        ("('A', 0, ('B', 0, ('D', 3), ('E', 7)), ('C', 4))", "value or its first leaf"),
        ("digraph G {\n  a -> b;\n}", "Graphviz.*brackets"),
        ('players: "2"\nsuccessors: """\na Left b\n"""', "CS188"),
        ("graph TD\n  A --> B", "Mermaid"),
        ("name: A\nchildren:\n  - value: 3", "YAML"),
        ('<node name="A">\n  <leaf>3</leaf>\n</node>', "XML"),
        ("\\Tree [.A 3 7 ]", "LaTeX"),
        ("parent,child\nA,B", "list of edges"),
        ("id,parent,value\n1,,\n2,1,4", "CSV"),
        ("  A\n / \\\n3   7", "slashes"),
    ],
)
def test_trees_that_get_a_question(form, said):
    for each in spellings(form):
        with pytest.raises(ValueError, match=said):
            GameTree(each)


BOARD = Connect4("565")
DIGITS = "\n".join("".join(map(str, row)) for row in BOARD.rows())
FLAT = BOARD.to_array().ravel().tolist()
SWAPPED = str(BOARD).translate(str.maketrans("XO", "OX"))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{DIGITS}\n{last}" for last in ("2", "2\r\n", "Player 2's turn", "Next: 2", "Turn 4")),
        *(f"{first}\n{BOARD}" for first in ("O", "# X starts", "Player 1: X, Player 2: O")),
        f"{BOARD}\nYellow to move",
        str({"remainingOverageTime": 60, "step": 3, "mark": 2, "board": FLAT}),
        json.dumps({"observation": {"board": BOARD.rows()}, "rows": 6, "inarow": 4}, indent=1),
        json.dumps(BOARD.rows(), indent=1),
        "\n".join("| " + " || ".join(row.split()) + " |" for row in str(BOARD).splitlines()),
    ],
)
def test_connect4(text):
    assert Connect4.parse(text) == BOARD


def test_an_observation_as_a_dict_and_a_game_that_o_began():
    assert Connect4.from_array({"board": np.array(FLAT), "mark": 2}) == BOARD
    assert Connect4.parse(f"{SWAPPED}\nX to move", first="O") == BOARD
    assert (
        Connect4.from_array(-np.where(BOARD.to_array() == 2, -1, BOARD.rows()), first=-1) == BOARD
    )
    assert TicTacToe("O.. .X. ..O", first="O") == TicTacToe("X.. .O. ..X")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n".join(f"# {row}" for row in str(BOARD).splitlines()), "a comment holds a board"),
        ("# ⚪⚪⚪⚪⚪⚪⚪\n" * 5 + "# ⚪⚪🔴⚪⚪⚪⚪", "a comment holds a board"),
        ("# 565", "in a comment or a title"),
        ("# ddec", "in a comment or a title"),
        ("565  # X to move", "the wrong player to move"),
        (f"{BOARD}\nYour move, X", "says that X is to move"),
        ("454  # columns are 0-indexed", "first_column=0"),
        ("# yellow starts\n565", "says that O began"),
        (f"{DIGITS}\n1", "says that 1 is to move"),
        (str({"mark": 1, "board": FLAT}), "says that 1 is to move"),
        (SWAPPED, 'O .*seems to have begun.*first="O"'),
        (f"{Connect4('56')}\nO to move", 'first="O"'),
        (f"O starts\n\n{Connect4('56')}", 'first="O"'),
        (str({"board": FLAT, "inarow": 5}), "5 in a row"),
        (str([{"board": FLAT}] * 2), "2 boards"),
        (str(Connect4("11").to_array()[::-1].T), "could be columns"),
        (str(BOARD).replace("\n", "   Player one\n", 1), "row 1 has"),
    ],
)
def test_connect4_boards_that_get_a_question(text, said):
    with pytest.raises(ValueError, match=said):
        Connect4.parse(text)


SQUARES = [["X", None, "O"], [None, "X", None], [None, None, None]]
SIGNED = [[1, 0, -1], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "board",
    [
        dict(enumerate("X O X    ", 1)),
        *(SQUARES, SIGNED, np.array(SIGNED), sum(SQUARES, []), ["X O", " X ", "   "]),
        *map(
            str, (SQUARES, SIGNED, np.array(SIGNED, float), sum(SIGNED, []), ["X.O", ".X.", "..."])
        ),
        json.dumps({"board": SQUARES, "turn": "O"}, indent=1),
        "[[X, EMPTY, O], [EMPTY, X, EMPTY], [EMPTY, EMPTY, EMPTY]]",
        *("102\n010\n000\n2", "102010000", "1 0 -1\n0 1 0\n0 0 0", "x,b,o,b,x,b,b,b,b,positive"),
        *("X O\n X \n   ", "X,,O\n,X,\n,,", "X\t\tO\n\tX\t\n\t\t", "X-O\n-X-\n---", "X.O|.X.|..."),
        *("❌⬜⭕\n⬜❌⬜\n⬜⬜⬜", "× . ○\n. × .\n. . .", "[X][ ][O]\n[ ][X][ ]\n[ ][ ][ ]"),
        "-----------\n| X ||   || O |\n-----------\n|   || X ||   |\n-----------\n|   ||   ||   |",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        "---------\n| X   O |\n|   X   |\n|       |\n---------",
        "X |   | O\n---------\n  | X |\n---------\n  |   |",
        "_X_|___|_O_\n___|_X_|___\n   |   |   ",
        " X | 2 | O\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | 9",
        "X 2 O\n4 X 6\n7 8 9",
        ["X", 1, "O", 3, "X", 5, 6, 7, 8],
        "  0 1 2\n0 X . O\n1 . X .\n2 . . .",
        "   1   2   3\nA  X |   | O\n  ---+---+---\nB    | X |\n  ---+---+---\nC    |   |",
        "   |   |\n X |   | O\n   |   |\n-----------\n   |   |\n   | X |\n   |   |\n-----------"
        + "\n   |   |" * 3,
        "Current board:\nX . O\n. X .\n. . .\nO's turn",
    ],
    ids=ascii,
)
def test_tic_tac_toe(board):
    assert TicTacToe(board) == TicTacToe("X.O .X. ...")


@pytest.mark.parametrize(
    ("board", "said"),
    [
        ("_, O, _\n_, X, _\n_, O, _", 'seems to have begun.*first="O"'),
        ("XO. ... ...\nO to move", 'first="O"'),
        ("X.. ... ...  # X to move", "says that X is to move"),
        ("X0. ... ...", "no board"),
        ("XO\n..X.\n...", "no board"),
        ([[1, 2, -1], [0] * 3, [0] * 3], "no board"),
        ([0] * 10, "no board"),
    ],
)
def test_tic_tac_toe_boards_that_get_a_question(board, said):
    with pytest.raises(ValueError, match=said):
        TicTacToe(board)
