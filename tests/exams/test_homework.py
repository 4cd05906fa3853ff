"""The homework as a student meets it, and as nbgrader does."""

import re
import shutil
import subprocess
import sys
from math import inf
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from benchmarks.marking import filled_in
from c4lib.exams.homework import Homework
from c4lib.exams.homework.literals import COMPUTED, statements, written_out
from c4lib.exams.homework.questions import QUESTIONS

HOMEWORK = Path(__file__).parents[2] / "notebooks" / "homework.ipynb"
TREES = [number for number, question in QUESTIONS.items() if question.tree]


@pytest.fixture
def run(monkeypatch):
    """Runs a cell of student s007's homework, given by its id or its text, in one shell."""
    shell = SimpleNamespace(user_ns={"In": []})
    monkeypatch.setattr("IPython.core.getipython.get_ipython", lambda: shell)
    cells = {cell.id: cell.source for cell in filled_in("s007").cells}

    def run(cell):
        shell.user_ns["In"].append(source := cells.get(cell, cell))
        return (eval if cell.startswith("check") else exec)(source, shell.user_ns)

    run("imports"), run("student")
    return run


def test_an_earlier_check_can_be_run_again(run):
    for number in TREES:
        run(f"answer-{number}")
    assert [run(f"check-{number}").marks for number in TREES] == [10, 10, 15, 10]


def test_an_answer_from_the_library_earns_nothing(run):
    run("answer-2")
    run("from c4lib import practice\ncuts_2 = list(practice(me, level=3).solution.pruned)")
    assert run("check-2").marks == 0 and "Write the answer out" in run("check-2").feedback
    run("answer-2")
    assert run("check-2")


@pytest.mark.parametrize("slip", ["(1, 1)", '["g"]', '"G, H"', "7", "[[9, 9]]", "{1: 2}", "None"])
def test_a_slip_gets_a_mark_or_a_hint(run, slip):
    run("answer-2"), run(f"cuts_2 = {slip}")
    grade = run("check-2")
    assert grade.marks < grade.out_of and len(grade.feedback.split()) > 4


def test_it_ships_no_tree_and_each_tree_has_the_number_and_a_text_form():
    cells = {cell.id: cell for cell in nbformat.read(HOMEWORK, 4).cells}
    for number in TREES:
        [saved] = cells[f"tree-{number}"].outputs
        assert "student number" in saved.text
        picture, problem = Homework("s007").tree(number), QUESTIONS[number].problem("s007")
        assert "S007" in picture._repr_svg_()
        words = set(re.findall(r"[\w.]*\w", repr(picture)))
        letters = {
            node.name for node in problem.posed.solution.tree.nodes.values() if node.children
        }
        assert letters | {str(abs(leaf)) for leaf in problem.tree.leaves()} <= words
    with pytest.raises(ValueError, match="no student number"):
        Homework("Ada Lovelace?")


def test_the_first_releases_homework_still_runs_and_its_right_answers_pass():
    names, verdicts = {}, []
    for cell in nbformat.read(Path(__file__).parents[1] / "data" / "homework-v1.json", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            if re.match(r"(\w+\.mark|check)\(", cell.source):
                verdicts.append(bool(eval(cell.source, names)))
    assert verdicts == [True] * 6


def test_the_notebook_states_the_questions_and_their_marks():
    cells = {cell.id: cell for cell in nbformat.read(HOMEWORK, 4).cells}
    points = {id: c.metadata.get("nbgrader", {}).get("points", 0) for id, c in cells.items()}
    for n, q in QUESTIONS.items():
        heading = f"## {n}. {q.title}\n\n*{q.marks or q.written_marks} marks"
        assert cells[f"question-{n}"].source.startswith(heading)
        assert points.get(f"check-{n}", 0) == q.marks
        assert points.get(f"written-{n}", 0) == q.written_marks
    assert sum(points.values()) == 100


@pytest.mark.parametrize(
    "cell, value",
    [
        ("x = {'A': (-inf, 7/2), 'B': (math.inf, 0.5*4 + 1)}", {"A": (-inf, 3.5), "B": (inf, 3)}),
        ("%pip install c4lib\nx = dict(A=float('-inf'))", {"A": -inf}),
        ("y, x = 3, {(1, 1)}", [(1, 1)]),
        ("x = 1\nx: int = 2\ndef f():\n    x = g()", 2),
        ("x = second.solution.pruned", COMPUTED),
        ("y = solve()\nx = [y]", COMPUTED),
        ("x = []\nfor p in paths:\n    x.append(p)", COMPUTED),
        ("x = []\nx += paths", COMPUTED),
        ("x = {}\nx['A'] = f()", COMPUTED),
        ("x = [0] * 99999999999", COMPUTED),
        ("x = 1/0", COMPUTED),
    ],
)
def test_only_what_is_written_out_is_read(cell, value):
    assert written_out(statements(cell))["x"] == value


@pytest.mark.peers
def test_nbgrader_gives_the_same_marks(tmp_path, missing):
    try:
        from nbgrader.api import Gradebook
    except ImportError:
        missing("peers", "nbgrader is not installed")

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    for folder in ("source/search", "submitted/ada/search"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(HOMEWORK, tmp_path / "source/search")
    nbgrader("generate_assignment", "search", "--ClearSolutions.enabled=False")
    notebook = nbformat.read(tmp_path / "release/search/homework.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    assert cells["answer-1"].source == "values_1 = ..."
    for cell in filled_in("s007").cells:
        cells[cell.id].source = cell.source
    cells["answer-2"].source += "\ncuts_2 = [*practice(me, level=3).solution.pruned]"
    cells["imports"].source += "\nfrom c4lib import practice"
    cells["answer-4"].source, cells["check-4"].source = "values_4 = ...", "10"
    cells["answer-5"].source = cells["answer-5"].source.replace("alpha >= beta", "False")
    cells["written-7"].source += " The horizon effect."
    nbformat.write(notebook, tmp_path / "submitted/ada/search/homework.ipynb")
    nbgrader("autograde", "search")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        work = book.find_submission_notebook("homework", "search", "ada")
        grades = {grade.name: grade for grade in work.grades}
        assert [grades[f"check-{n}"].score for n in range(1, 7)] == [10, 0, 15, 0, 7.5, 15]
        assert [name for name in grades if grades[name].needs_manual_grade] == ["written-7"]
        assert work.max_score == 100
