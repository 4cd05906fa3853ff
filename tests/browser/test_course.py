"""The course as a student first meets it, in both of Jupyter's front ends."""

import nbformat
import pytest
from driver import PANEL

from c4lib.course import edition, lectures

LAPTOP = (1366, 650)


def pictures_in(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    bundles = [output.get("data", {}) for output in outputs]
    # Jupyter prefers HTML to a picture in the same bundle.
    return sum("text/html" not in data and any("image/" in key for key in data) for data in bundles)


def show(notebook, name):
    """Open another file in the same page, with no kernel, which is much quicker than a new page."""
    notebook.page.evaluate(
        """async path => {
            const kernelPreference = {shouldStart: false, canStart: false};
            const options = {path, factory: "Notebook", kernelPreference};
            await (await jupyterapp.commands.execute("docmanager:open", options)).revealed;
        }""",
        name,
    )
    return notebook.page.locator(".jp-NotebookPanel:visible")


def test_first_opening_shows_every_picture_of_ours_and_none_of_a_changed_lecture(lab, expect):
    notebook = lab.run("1", viewport=LAPTOP)
    for path in lectures.shipped():
        assert lectures.as_shipped(path), f"run: c4lib refresh {path}"
        panel = show(notebook, path.name)
        images = panel.locator(".jp-OutputArea-output:is(.jp-RenderedSVG, .jp-RenderedImage) img")
        expect(images, path.name).to_have_count(pictures_in(edition.for_students(path)))
        images.evaluate_all("all => Promise.all(all.map(image => image.decode()))")
        assert notebook.problems() == [], path.name
        notebook.page.evaluate(f"{PANEL}.dispose()")
    assert notebook.page.requests == []

    # So it is the signing that shows them.
    changed = edition.for_students(lectures.FOLDER / "02_alpha_beta.ipynb")
    changed.cells[0].source += " Changed."
    nbformat.write(changed, lab.server.folder / "changed.ipynb")
    panel = show(notebook, "changed.ipynb")
    expect(panel.locator(".jp-OutputArea-output").first).to_be_attached()
    assert panel.locator(".jp-RenderedSVG").count() == 0


def test_a_student_sees_an_answer_only_by_running_or_unfolding_it(lab, expect):
    notebook = lab.lecture("02_alpha_beta", viewport=LAPTOP)
    page, editor = notebook.page, notebook.output("TreeEditor(game)")
    assert "assert " not in page.evaluate(f"{PANEL}.model.toString()")
    assert "Jupyter news" not in page.locator("body").inner_text()
    expect(editor).to_be_empty()

    notebook.cells.first.locator(".cm-content").click()
    cells = edition.for_students(lectures.FOLDER / "02_alpha_beta.ipynb").cells
    for _ in range([cell.source for cell in cells].index("TreeEditor(game)")):
        page.keyboard.press("Shift+Enter")
    expect(notebook.output("Stepper(search)")).to_contain_text("Step 1 of")
    expect(editor.locator(".c4-tree")).to_contain_text("10")

    answer = page.locator(".jp-MarkdownCell details").first
    expect(answer.locator("p").first).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("p").first).to_be_visible()


def test_the_server_wants_its_token_and_starts_on_the_first_lecture(lab):
    request = lab.browser.new_context().request
    assert request.get(f"{lab.server.url}api/contents").status == 403
    start = request.get(f"{lab.server.url}?token={lab.server.token}", max_redirects=0)
    assert "/lab/tree/00_start_here.ipynb" in start.headers["location"]


@pytest.mark.parametrize("front", ["lab", "notebook7"])
def test_every_widget_answers(front, request, expect):
    notebook = request.getfixturevalue(front).run(
        "from c4lib import *\ntree = GameTree([[4, 4], [0, 10]])",
        "Stepper(trace(alphabeta, tree))",
        "TreeEditor(tree)",
        "game = Play()\ngame",
        "practice(tree)",
        viewport=LAPTOP,
        theme="dark",
    )
    stepper, editor, board, problem = map(notebook.output, range(1, 5))

    stepper.get_by_role("button", name="Forward").click()
    notebook.page.keyboard.press("ArrowRight")
    expect(stepper).to_contain_text("Step 3 of")
    notebook.page.keyboard.type("bbb")  # Outside a widget, each would add a cell.

    editor.locator("textarea").press("ControlOrMeta+a")
    notebook.page.keyboard.type("Left -> [77, 78]\nRight -> [1, 2]")
    expect(editor.locator("textarea")).to_have_value("Left -> [77, 78]\nRight -> [1, 2]")
    expect(editor.locator(".c4-tree")).to_contain_text("78")

    board.get_by_role("button", name="Column 4").click()
    notebook.wait_until("len(game.state.history) == 2")
    expect(board).to_contain_text("Your move")
    notebook.page.keyboard.press("2")  # Outside a widget, it would turn the cell into a heading.
    notebook.wait_until("len(game.state.history) == 4")
    assert notebook.evaluate("list(game.state.history[::2])") == "[4, 2]"

    problem.get_by_role("button", name="Mark", exact=True).click()
    expect(problem).to_contain_text("Not yet")

    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    assert notebook.cells.count() == 5
    assert notebook.problems() == [] and notebook.page.requests == []
