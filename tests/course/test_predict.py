"""Predict, then reveal: what a student opens asks each question without answering it."""

import re

import pytest

from c4lib.course import edition, lectures

each_lecture = pytest.mark.parametrize("path", lectures.shipped()[:-1], ids=lambda path: path.stem)
SOLVED = re.compile(r"\bvalue [-−\d(]|chooses|leaves read|best line|Result\(|Trace of|Plot:|passed")


def unfolded(cell):
    return re.sub(r"<details.*?</details>", "", cell.source, flags=re.S)


def faults(cells):
    """After a Predict, only unsolved games and cells tagged `question` show before its answer."""
    asked = None
    for cell in cells:
        if cell.cell_type == "code":
            shown = asked and "question" not in cell.metadata.get("tags", ())
            for output in cell.outputs if shown else ():
                data = output.get("data", {})
                if "image/svg+xml" not in data or SOLVED.search(data["text/plain"]):
                    yield f"an output shows after {asked}"
            continue
        text = unfolded(cell)
        if cell.source.startswith("<details"):
            asked = None
        if asked and re.search(r"^#|\*\*Predict", text, re.M):
            yield f"no folded answer follows {asked}"
            asked = None
        if "**Predict" in text:
            asked = text.split("**Predict")[1][:60]


@each_lecture
def test_no_answer_shows_before_the_student_asks_for_it(path):
    assert list(faults(edition.for_students(path).cells)) == []


def test_the_committed_lecture_would_give_its_answers_away():
    """So the test above can fail, and it is the student's edition that makes it pass."""
    assert len(list(faults(lectures.read(lectures.FOLDER / "02_alpha_beta.ipynb").cells))) > 3


@each_lecture
def test_students_see_no_assertion(path):
    code = [cell.source for cell in edition.for_students(path).cells if cell.cell_type == "code"]
    assert [source for source in code if re.search(r"^\s*assert\b", source, re.M)] == []
