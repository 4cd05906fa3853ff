import subprocess
from itertools import permutations, product

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import c4lib.exams.sheet as sheets
from c4lib import MAX, MIN, GameTree, Max, Min, alphabeta, sheet
from c4lib.cli import main
from c4lib.commands.sheet import KINDS
from c4lib.draw.pages import MARGIN, Pages
from c4lib.draw.scene import Text
from c4lib.exams.best_order import best_order
from c4lib.exams.levels import LEVELS
from c4lib.exams.questions import TITLES, question
from c4lib.exams.variants import alike, like
from c4lib.support.dice import Dice
from c4lib.tracing.convention import Convention

TREE = GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


@pytest.fixture
def words(latex):
    def read(file):
        text = subprocess.check_output([latex("pdftotext"), "-layout", "-enc", "UTF-8", file, "-"])
        return " ".join(text.decode().split())

    return read


def test_a_sheet_and_its_key_from_the_command_line(tmp_path, words, capsys):
    options = ["--seed", "987654321", "--no-prune-on-equal", "--update", "after", "--first", "min"]
    assert main(["sheet", *options, "--title", "50% $x_1$", "-o", str(tmp_path / "a.pdf")]) == 0
    paper, key = words(tmp_path / "a.pdf"), words(tmp_path / "a-key.pdf")
    for text in [
        *TITLES.values(),
        "50% $x_1$",
        "MIN moves first",
        "do not prune on equal",
        "after",
    ]:
        assert text in paper and text in key
    assert "987654321" in key and "987654321" not in paper + capsys.readouterr().out
    assert b"987654321" not in (tmp_path / "a.pdf").read_bytes()
    assert "is worth" in key and "is worth" not in paper and "≤" not in paper
    assert tuple(TITLES) == KINDS


def test_ones_own_trees(tmp_path, words):
    (file := tmp_path / "tree.txt").write_text("Safe -> [4, 4]\nRisky -> [0, 10]", encoding="utf-8")
    asked = [str(file), f"expectations={file}", "order=[[2, 4, 6], [3, 12, 8], [14, 5, 2]]"]
    assert (
        main(["sheet", *asked, "-o", str(tmp_path / "a.pdf"), "--key", str(tmp_path / "k.pdf")])
        == 0
    )
    key = words(tmp_path / "k.pdf")
    assert (
        "the 2nd child of Risky" in key and "It chooses Safe" in key and "It chooses Risky" in key
    )
    assert "It reads 9 leaves" in key and "It reads 5 leaves" in key


def test_the_seed_on_the_key_makes_the_same_sheet_again(tmp_path, words):
    first = sheet(tmp_path / "a.pdf", "order", variants=2)
    seed = int(words(first.key).partition("Seed ")[2].partition(".")[0])
    again = sheet(tmp_path / "b.pdf", ["order"], variants=2, seed=seed)
    assert first.path.read_bytes() == again.path.read_bytes() and "Variant B" in words(first.path)


def work(tree):
    result = alphabeta(tree)
    return list(oracles.paths(tree)), result.nodes, result.leaves


@pytest.mark.parametrize("level", [2, 3, 4])
def test_variants_take_the_same_work_and_have_different_answers(level):
    trees = alike("cuts", LEVELS[level].trees(Dice(1), MAX), 4, Convention())
    assert all(work(tree) == work(trees[0]) for tree in trees)
    assert len({oracles.worth(tree) for tree in trees}) == 4


@pytest.mark.parametrize("own", [TREE, GameTree([[1, 1], [1]])])
def test_variants_of_ones_own_tree(own):
    trees = like("cuts", own, 5, Convention(), Dice(1))
    assert trees[0] == own and all(work(tree) == work(own) for tree in trees)
    assert len({oracles.worth(tree) for tree in trees}) == 5


def every_order(tree):
    if tree.is_over():
        return [tree.utility()]
    kind, children = Max if tree.turn is MAX else Min, map(tree.play, tree.moves())
    below = product(*map(every_order, children))
    return [kind(*order) for choice in below for order in permutations(choice)]


@settings(max_examples=80)
@given(oracles.trees(st.integers(0, 5), any_turns=True), st.booleans())
def test_no_order_reads_fewer_leaves_than_the_best_order(tree, equal):
    tied = not equal and tree.leaves().count(oracles.worth(tree)) > 1
    if tree.is_over() or len(tree.leaves()) > 6 or tied:
        return
    best = best_order(tree, equal)
    fewest = min(alphabeta(GameTree(t), prune_on_equal=equal).leaves for t in every_order(tree))
    assert alphabeta(best, prune_on_equal=equal).leaves == fewest
    assert sorted(best.leaves()) == sorted(tree.leaves())


def test_the_cheapest_refutation_goes_first_even_if_it_is_not_the_best_move():
    assert alphabeta(best_order(GameTree([[[1, 2, 3], 4], 5]))).leaves == 2


def test_the_key_follows_the_convention():
    def working(**convention):
        parts = question("windows", GameTree([5, [5, 9], [2, 7]]), Convention(**convention)).parts
        return " ".join(line for part in parts for line in (*part.working, part.scheme))

    assert "2nd child of B; the 2nd child of C" in working() and "Accept B" in working()
    assert "child of B" not in working(prune_on_equal=False)
    assert "C is given α = 5, β = ∞, and ends with α = 5, β = 2" in working()
    assert "C is given α = 5, β = ∞, and ends with α = 5, β = ∞" in working(update="after")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_runs_off_the_page(paper):
    big = GameTree.from_leaves([n * 37 % 64 for n in range(64)])
    (questions,) = sheets.exam([*TITLES, ("windows", big)], 1, 3, None, None, Convention())
    pages = Pages(paper)
    sheets._write_sheet(pages, "A long title " * 6, "Variant A", questions)
    sheets._write_key(pages, "A long title " * 6, "Variant A", questions, 3)
    for box in (mark.shape.box for mark in pages.marks if isinstance(mark.shape, Text)):
        assert MARGIN - 1 <= box.x <= box.x + box.w <= pages.width - MARGIN + 1
        assert MARGIN - 1 <= box.y <= pages.height - 40


@pytest.mark.parametrize(
    "options, message",
    [
        ({"questions": ["cutz"]}, "no kind of question"),
        ({"questions": []}, "no questions"),
        ({"questions": ["values", ("cuts", "[[1, 2")]}, "question 2"),
        ({"questions": [("order", "max(chance(1, 2), 3)")]}, "chance"),
        ({"questions": [("order", [1, [1, 2]])], "prune_on_equal": False}, "several leaves"),
        ({"questions": [("cuts", TREE)], "first": MIN}, "MAX moves first"),
        ({"variants": 27}, "1 to 26"),
        ({"level": 5}, "no cuts"),
        ({"paper": "a3"}, "a4 or letter"),
        ({"key": "key.png"}, "end key.png with .pdf"),
        ({"key": "nowhere/key.pdf"}, "folder does not exist"),
        ({"key": "a.pdf"}, "overwrite the sheet"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=message):
        sheet("a.pdf", **options)
    assert not list(tmp_path.iterdir())


def test_bad_input_on_the_command_line_is_one_line(capsys):
    assert main(["sheet", "cutz"]) == 2
    assert capsys.readouterr().err.count("\n") == 1
