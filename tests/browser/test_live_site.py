"""The live site under a sub-path, on a touch screen that can reach nothing but its own server."""

import importlib.util
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from driver import PANEL, Notebook, new_page

from c4lib.cli import main
from c4lib.course import lectures, running

LECTURES = ("00_start_here.ipynb", "02_alpha_beta.ipynb")
MINIMAX = """from c4lib import *
def mine(state):
    if state.is_over():
        return state.utility()
    values = [mine(state.play(move)) for move in state.moves()]
    return max(values) if state.turn == MAX else min(values)
print(check(mine, minimax).passed, check(lambda state: 0, minimax).passed)"""


def with_a_stand_in(pyodide, folder):
    """A copy of Pyodide that offers one more library: a single line, under numpy's name."""
    shutil.copytree(pyodide, folder)
    with zipfile.ZipFile(file := folder / "numpy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("numpy.py", "origin = 'fetched'")
        wheel.writestr("numpy-1.dist-info/METADATA", "Name: numpy\nVersion: 1\n")
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    entry = {"name": "numpy", "file_name": file.name, "imports": [], "depends": []}
    entry["sha256"] = lectures.checksum(file.read_bytes())
    lock["packages"]["numpy"] = lock["packages"]["micropip"] | entry
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


class Site:
    def __init__(self, home, live):
        self.home, self.ready = home, live.READY
        self.pyodide = with_a_stand_in(live.local_pyodide(), home / "pyodide")
        for name in LECTURES:
            shutil.copy(lectures.FOLDER / name, home)
        self.publish()

    def publish(self):
        words = [self.home / "course", "--folder", self.home, "--live", "--pyodide", self.pyodide]
        with pytest.MonkeyPatch.context() as patch:  # The static pages have tests of their own.
            patch.setattr(running, "execute", lambda *_, **__: None)
            assert main(["site", *map(str, words)]) == 0

    def open(self, name):
        """A new tab, led to a live lecture by its static page."""
        page = self.context.new_page()
        page.goto(f"{self.address}{Path(name).stem}.html")
        page.get_by_role("link", name="Run it live").tap()
        page.wait_for_function(self.ready)
        page.evaluate("async () => { await jupyterapp.restored }")
        tabs = page.evaluate("[...jupyterapp.shell.widgets('main')].map(tab => tab.title.label)")
        assert tabs == [name], "an earlier lecture came back, with a Python of its own"
        return Notebook(page)


@pytest.fixture(scope="module")
def site(browser, missing, tmp_path_factory):
    if not (importlib.util.find_spec("jupyterlite_pyodide_kernel") and shutil.which("npm")):
        missing("live", 'it needs npm and JupyterLite (pip install -e ".[live]")')
    from benchmarks import live

    site = Site(tmp_path_factory.mktemp("live"), live)
    with live.served(site.home / "course") as (site.address, site.fetched):
        guard = new_page(browser, (1366, 650), has_touch=True)
        site.context = guard.context
        yield site
        site.context.close()
    assert guard.requests == []


def add_and_run(notebook, code):
    """Returns the output of a new last cell."""
    notebook.page.evaluate(
        f"""source => {{
            const {{content, model}} = {PANEL};
            model.sharedModel.addCell({{cell_type: "code", source, metadata: {{trusted: true}}}});
            content.activeCellIndex = model.cells.length - 1;
            return content.scrollToItem(content.activeCellIndex);
        }}""",
        code,
    )
    notebook.command("notebook:run-cell")
    return notebook.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")


def test_a_lecture_runs_and_every_tool_answers_a_finger(site, expect):
    notebook = site.open("02_alpha_beta.ipynb").run_all()
    stepper = add_and_run(notebook, "Stepper(trace(alphabeta, GameTree([[4, 4], [0, 10]])))")
    stepper.get_by_role("button", name="Forward").tap()
    expect(stepper).to_contain_text("Step 2 of")

    expect(add_and_run(notebook, MINIMAX)).to_have_text("True False")

    editor = add_and_run(notebook, "TreeEditor(GameTree([1, 2]))")
    editor.locator("textarea").press("ControlOrMeta+a")
    notebook.page.keyboard.type("Left -> [77, 78]\nRight -> [1, 2]")
    expect(editor.locator(".c4-tree")).to_contain_text("78")

    problem = add_and_run(notebook, "practice(GameTree([[4, 4], [0, 10]]))")
    problem.get_by_role("button", name="Mark", exact=True).tap()
    expect(problem).to_contain_text("Not yet")

    board = add_and_run(notebook, "board = Play(depth=2)\nboard")
    board.get_by_role("button", name="Column 4").tap()
    expect(board).to_contain_text("chose")
    expect(add_and_run(notebook, "len(board.state.history)")).to_contain_text("2")

    plot = "from c4lib.draw.plots import plot\nwith plot('Costs') as ax: pass\nax.figure"
    expect(add_and_run(notebook, plot)).to_contain_text("needs matplotlib")
    assert not [file for file in site.fetched if "numpy" in file.name]
    expect(add_and_run(notebook, "import numpy; numpy.origin")).to_contain_text("fetched")
    files = "GameTree([7, 8]).save('t.json'); print(GameTree.load('t.json').leaves())"
    add_and_run(notebook, files)
    assert notebook.problems() == []
    assert notebook.page.evaluate("jupyterapp.serviceManager.contents.get('t.json')")["size"]
    notebook.page.close()


def test_work_survives_closing_the_tab_and_publishing_again(site, expect):
    notebook = site.open("00_start_here.ipynb")
    notebook.page.locator(".jp-CodeCell .cm-content").first.tap()
    notebook.page.keyboard.press("ControlOrMeta+End")
    notebook.page.keyboard.type("  # my own words")
    notebook.run_all()
    notebook.page.wait_for_function(f"!{PANEL}.model.dirty")  # Nobody pressed Save.
    notebook.page.close()

    lecture = lectures.read(site.home / LECTURES[0])
    lecture.cells[0].source += " Newer."
    (site.home / LECTURES[0]).write_text(running.as_text(lecture), encoding="utf-8")
    site.publish()
    page = site.open("00_start_here.ipynb").page
    expect(page.locator(".jp-Notebook")).to_contain_text("# my own words")
    expect(page.locator(".jp-RenderedSVG img").first).to_be_attached()
    assert lectures.WIDGET_VIEW not in page.evaluate(f"{PANEL}.model.toString()")
