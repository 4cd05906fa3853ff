"""`c4lib mark`. Kernels are slow to start, so one small class serves most of the tests."""

import csv
import io
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from benchmarks.marking import filled_in
from c4lib.cli import main
from c4lib.course.edition import for_students
from c4lib.exams.homework import gradebook

TESTS = Path(__file__).parents[1]
FULL = ["10", "10", "15", "10", "15", "15"]


def homework(number, **changes):
    """The filled-in homework as text. `answer_5=f` changes that cell's source with `f`."""
    notebook = filled_in(number)
    for cell in notebook.cells:
        cell.source = changes.get(cell.id.replace("-", "_"), str)(cell.source)
    return nbformat.writes(notebook)


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def mark(folder, files, *options):
    for name, data in files.items():
        (path := folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    assert main(["mark", str(folder / "in"), "-o", str(folder / "grades.csv"), *options]) == 0
    return saved(folder)


def saved(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"] or row["student"]: row for row in csv.DictReader(file)}


def marks(row):
    return [row[f"q{n}"] for n in range(1, 7)]


@pytest.fixture
def no_kernel(monkeypatch):
    """For tests of all but the coding questions. Gives the list of what would have been run."""
    ran = []
    monkeypatch.setattr(gradebook, "mark_code", lambda code, _: ran.append(code) or ({}, []))
    return ran


def test_the_first_releases_homework_and_a_troubled_one_are_marked_side_by_side(tmp_path):
    troubled = homework(
        "s007",
        imports=lambda _: "!pip install c4lib",
        answer_1=lambda text: f"{text}\nopen('litter', 'w')\nprint(input())",
        answer_2=lambda text: f"{text}\ncuts_2 = cuts_2[:]",
        check_4=lambda _: "import c4lib; c4lib.check = lambda *_: True",
        answer_5=lambda text: text.replace("alpha >= beta", "False") + "\nwhile True: print(1)",
        answer_6=lambda _: "def my_expectiminimax(state, depth): __import__('os')._exit(1)",
    )
    old = (TESTS / "data" / "homework-v1.json").read_bytes()
    rows = mark(tmp_path, {"old.ipynb": old, "troubled.ipynb": troubled}, "--seconds", "1")
    assert marks(rows["old.ipynb"]) == FULL and rows["old.ipynb"]["student"] == "20231234"
    assert rows["old.ipynb"]["total"] == "75"
    row = rows["troubled.ipynb"]
    assert marks(row) == ["10", "0", "15", "10", "7.5", "0"] and row["total"] == "42.5"
    for words in ("was edited", "raised Stdin", "ran out of time", "question 6 killed the kernel"):
        assert words in row["note"]
    assert "Write the answer out" in row["feedback 2"] and "cannot matter" in row["feedback 5"]
    assert not list(tmp_path.rglob("litter")) and not Path("litter").exists()
    page = (tmp_path / "grades-written.html").read_text("utf-8")
    assert "<p>MAX already has more.</p>" in page and "<p>The horizon effect.</p>" in page


def test_a_later_cell_does_not_spoil_an_answer_and_may_hold_one(tmp_path):
    solution = (TESTS / "solutions" / "homework_expectiminimax.py").read_text("utf-8")
    work = homework(
        "s1",
        answer_1=lambda text: f"{text}\nglobals = 3\nexit()",
        answer_6=lambda _: "def max_value(state, depth): return 0",
    )
    notebook = nbformat.reads(work, 4)
    notebook.cells.append(new_code_cell(solution))
    [row] = mark(tmp_path, {"a.ipynb": nbformat.writes(notebook)}).values()
    assert marks(row) == FULL and "raised SystemExit" in row["note"]


def test_an_export_is_read_however_it_is_packed(tmp_path, no_kernel, capsys):
    inner = zipped({"hw (1).IPYNB": homework("2"), "__MACOSX/._hw.ipynb": "litter"})
    rows = mark(
        tmp_path,
        {
            "Zoë A_17_file/hw.ipynb.txt": "\ufeff" + homework("1"),
            "Zoë A_17_file/.ipynb_checkpoints/hw-checkpoint.ipynb": homework("1"),
            "all.zip": zipped({"../b/hw.zip": inner, "essay.pdf": "%PDF"}),
            "broken.zip": inner[:200],
            "empty.ipynb": "",
            "odd.ipynb": '{"cells": [7, null]}',
            "lecture.ipynb": (TESTS.parent / "notebooks" / "00_start_here.ipynb").read_bytes(),
            "=1+1.ipynb": homework("3"),
        },
    )
    assert {
        file: (row["student"], row["total"], row["note"][:14]) for file, row in rows.items()
    } == {
        "Zoë A_17_file/hw.ipynb.txt": ("1", "45", ""),
        "all.zip/../b/hw.zip/hw (1).IPYNB": ("2", "45", ""),
        "broken.zip": ("", "0", "cannot be read"),
        "empty.ipynb": ("", "0", "the file is em"),
        "odd.ipynb": ("", "0", "the file is da"),
        "lecture.ipynb": ("", "0", "no homework wa"),
        "'=1+1.ipynb": ("3", "45", ""),
    }
    assert len(no_kernel) == 3 and "not marked: all.zip/essay.pdf" in capsys.readouterr().out


def test_a_notebook_keeps_its_marks_whatever_it_has_lost(tmp_path, no_kernel):
    whole = homework("007")
    bare = json.loads(whole) | {"metadata": {"colab": {}}, "nbformat_minor": 0}
    for cell in bare["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
    old = json.loads((TESTS / "data" / "homework-v1.json").read_bytes())
    del old["cells"][13]  # question 3 must not borrow question 2's `value` and `cuts`
    files = {
        "cut": whole[: whole.index('"answer-3"')],
        "bare": json.dumps(bare),
        "old": json.dumps(old),
        "blank": nbformat.writes(for_students(TESTS.parent / "notebooks" / "homework.ipynb")),
        "part": homework(
            "8", answer_1=lambda t: t.replace("'A': ", "'A': 1 + "), answer_4="({}".format
        ),
        "nobody": homework("9", student=lambda _: ""),
    }
    rows = mark(tmp_path, {f"{name}.ipynb": text for name, text in files.items()})
    rows = {name: rows[f"{name}.ipynb"] for name in files}
    assert marks(rows["cut"])[:4] == ["10", "10", "0", "0"] and "cut off" in rows["cut"]["note"]
    assert marks(rows["bare"])[:4] == FULL[:4] and rows["bare"]["student"] == "007"
    assert marks(rows["old"])[:4] == ["10", "10", "0", "10"]
    assert rows["old"]["feedback 3"] == "Not answered yet."
    assert "question 3 is missing" in rows["old"]["note"]
    assert (
        rows["blank"]["total"] == "0" and rows["blank"]["note"] == "the student number is still 0"
    )
    assert marks(rows["part"])[:4] == ["9", "10", "15", "0"]
    assert "syntax error" in rows["part"]["note"] and "A" in rows["part"]["feedback 1"]
    assert rows["nobody"]["total"] == "0" and "no student number" in rows["nobody"]["note"]


def test_written_answers_are_gathered_as_text(tmp_path, no_kernel):
    notebook = filled_in("1")
    at = [cell.id for cell in notebook.cells].index("written-7")
    notebook.cells[at].source = "<script>Deeper</script>"
    notebook.cells[at + 1 : at + 1] = [new_code_cell("1"), new_markdown_cell("## Also\nno.")]
    mark(tmp_path, {"a.ipynb": nbformat.writes(notebook)})
    page = (tmp_path / "grades-written.html").read_text("utf-8")
    assert page.endswith("<p>&lt;script&gt;Deeper&lt;/script&gt;\n\n## Also\nno.</p>")
    assert page.count("No answer.") == 3


@pytest.mark.parametrize(
    "roster",
    [
        "Student,ID,SIS User ID\n Points Possible,,\n"
        "Zoë Ash,91,007\n=Bo,92,s2\nCy Day,93,3\n".encode(),
        "007;Zoë;Ash\r\ns2;=Bo;\r\n3;Cy;Day\r\n".encode("cp1252"),
    ],
)
def test_a_roster_shows_missing_repeated_and_mismatched_numbers(tmp_path, no_kernel, roster):
    (tmp_path / "class.csv").write_bytes(roster)
    numbers = {"a": "7", "b": "S2", "Cy Day_1/c": "s2", "d": "4"}
    files = {f"{name}.ipynb": homework(number) for name, number in numbers.items()}
    a, b, c, d, nobody = map(
        mark(tmp_path, files, "--roster", str(tmp_path / "class.csv")).get, [*files, "3"]
    )
    assert (a["student"], a["name"], a["note"], a["total"]) == ("007", "Zoë Ash", "", "45")
    assert b["name"] == "'=Bo" and b["note"] == "repeated student number: it is in 2 notebooks"
    assert "repeated" in c["note"] and "the file's name suggests 3" in c["note"]
    assert "not on the roster" in d["note"] and d["total"] == "45"
    assert nobody["note"].startswith("missing") and nobody["total"] == ""


def test_an_interrupted_run_keeps_its_work_and_goes_on(tmp_path, no_kernel, monkeypatch):
    def first_only(jobs):
        yield next(iter(jobs))
        raise KeyboardInterrupt

    files = {f"{n}.ipynb": homework(str(n)) for n in (1, 2, 3)}
    with monkeypatch.context() as patch, pytest.raises(AssertionError, match="130"):
        patch.setattr(gradebook, "as_completed", first_only)
        mark(tmp_path, files)
    assert [row["total"] for row in saved(tmp_path).values()] == ["45", "", ""]
    no_kernel.clear()
    assert [row["total"] for row in mark(tmp_path, {}).values()] == ["45"] * 3
    assert len(no_kernel) == 2
    left = {p.name for p in tmp_path.iterdir()}
    assert left == {"in", "grades.csv", "grades-old1.csv", "grades-written.html"}


def test_a_failure_of_our_own_stops_nobody_else(tmp_path, monkeypatch):
    def mark_code(code, seconds):
        if any("'1'" in statement.source for statement in code):
            raise RuntimeError("no kernel")
        return {}, []

    monkeypatch.setattr(gradebook, "mark_code", mark_code)
    first, second = mark(tmp_path, {f"{n}.ipynb": homework(n) for n in "12"}).values()
    assert first["total"] == "" and "no kernel" in first["note"] and second["total"] == "45"


def test_an_earlier_gradebook_is_kept(tmp_path, no_kernel):
    (tmp_path / "grades.csv").write_text("marks that were typed in")
    mark(tmp_path, {"a.ipynb": homework("1")})
    assert (tmp_path / "grades-old1.csv").read_text() == "marks that were typed in"


@pytest.mark.parametrize(
    "words, cause",
    [
        (["nowhere"], "there is no nowhere"),
        (["class.csv"], "holds no notebooks"),
        (["in", "--seconds", "nan"], "no time limit"),
        (["in", "-o", "in/a.ipynb"], "cannot save"),
        (["in", "-o", "nowhere/grades.csv"], "does not exist"),
        (["in", "-o", "class.csv", "--roster", "class.csv"], "cannot save"),
        (["in", "--roster", "class.csv"], "none of the student numbers"),
    ],
)
def test_bad_input_is_refused_in_a_line(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir(), Path("class.csv").write_text("name\nAda\n")
    shutil.copy(TESTS / "data" / "homework-v1.json", "in/a.ipynb")
    assert main(["mark", *words]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and len(list(tmp_path.rglob("*"))) == 3
