"""Nothing typed is lost, and nothing dead looks alive: with real keys, on a laptop's screen."""

import json
from pathlib import Path

import pytest
from driver import PANEL

STORED = json.loads((Path(__file__).parent.parent / "data/work-v1.json").read_text("utf-8"))
CELLS = (
    "from c4lib import GameTree, Play, Slider, TreeEditor\nTreeEditor()",
    "TreeEditor()",
    "Play(first='human', second='human')",
    "Slider('Leaf', [1, 2], lambda leaf: GameTree([leaf, 0]))",
)


def stored(page):
    return page.evaluate(
        "Object.keys(localStorage).filter(k => /^c4lib/.test(k)).map(k => localStorage[k])"
    )


@pytest.mark.parametrize("front", ["lab", "notebook7"])
def test_work_outlives_its_cell_its_kernel_and_its_page(request, expect, front):
    notebook = request.getfixturevalue(front).run(*CELLS, viewport=(1366, 650))
    page, keys = notebook.page, notebook.page.keyboard
    editor, twin, board, slider = map(notebook.output, range(4))
    box, moves = editor.get_by_label("Tree", exact=True), board.get_by_label("Move string")

    box.click()
    keys.press("Control+a")
    keys.type("# mine\nA -> [1, 2]\nB -> [3, 5]")
    editor.locator("text.value:visible").get_by_text("5", exact=True).click()
    keys.type("4\n")
    editor.get_by_label("Algorithm", exact=True).select_option("minimax")
    expect(box).to_have_value(text := STORED["TreeEditor"]["work"]["text"])
    assert [*map(json.loads, stored(page))] == [STORED["TreeEditor"]]
    box.press("Control+s")
    page.wait_for_function(f"() => !{PANEL}.context.model.dirty")
    box.press("Shift+Enter")
    expect(editor).to_contain_text("Your earlier work is back")
    expect(editor).to_contain_text("minimax: value 3")

    slider.get_by_role("slider").press("ArrowRight")
    expect(slider.locator("b")).to_have_text("2")
    keys.press("Control+Enter")
    expect(slider.locator("b")).to_have_text("1")

    board.get_by_label("Column 4", exact=True).click()
    expect(moves).to_have_value("4")

    sleep = {"code": "import time; time.sleep(600)"}
    page.evaluate(f"s => void {PANEL}.sessionContext.session.kernel.requestExecute(s)", sleep)
    page.wait_for_function(f"() => {PANEL}.sessionContext.session.kernel.status == 'busy'")
    keys.press("3")
    expect(board).to_contain_text("Waiting for the kernel")

    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    for output in (editor, board):
        expect(output).to_contain_text("restarted, so run this cell again")
    if front == "lab":
        page.reload()
        expect(editor.locator("img")).to_be_visible()
        page.wait_for_function(f"() => {PANEL}?.sessionContext.session?.kernel?.status == 'idle'")
    notebook.run_all()
    expect(box).to_have_value(text)
    expect(twin).to_contain_text("MAX chooses Safe")
    expect(twin).not_to_contain_text("earlier work")
    expect(moves).to_have_value("")
    board.get_by_role("button", name="Bring it back").click()
    expect(moves).to_have_value("4")
    for output in (editor, board):
        output.get_by_role("button", name="Start afresh").click()
    expect(editor).to_contain_text("MAX chooses Safe")
    expect(moves).to_have_value("")
    assert stored(page) == []
