from ast import literal_eval

TREE = "GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"


def cut(widget, name):
    """Click the edge itself, with the mouse, near its lower end."""
    edge = widget.get_by_role("checkbox", name=f"Cut the edge to {name}", exact=True)
    edge.scroll_into_view_if_needed()
    x, y = edge.locator("polyline").evaluate(
        """line => {
            const point = line.getPointAtLength(line.getTotalLength() * 0.6);
            const {x, y} = new DOMPoint(point.x, point.y).matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
    )
    widget.page.mouse.click(x, y)
    return edge


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()
    return widget.get_by_role("status")


def test_a_generated_problem_is_solved_rightly_by_clicking(lab, expect):
    nb = lab.run("from c4lib import *", "p = practice(seed=7, level=3); p")
    widget = nb.output(1)
    names = nb.evaluate("[(t := p.solution.tree).called(t.nodes[c]) for c in p.solution.pruned]")
    for name in literal_eval(names):
        expect(cut(widget, name)).to_be_checked()
    widget.get_by_label("value at A").fill(nb.evaluate("minimax(p.tree).value"))
    expect(press(widget, "Mark")).to_have_text("✓ Correct.")

    press(widget, "Next problem")
    expect(widget).to_contain_text("Seed 8")
    expect(widget.get_by_role("checkbox", checked=True)).to_have_count(0)
    widget.get_by_label("Level").select_option("5")
    expect(widget).to_contain_text("expected value")
    expect(widget.get_by_role("checkbox")).to_have_count(0)
    assert not nb.page.errors


def test_a_wrong_answer_is_explained_and_then_mended(lab, expect):
    cells = f"practice({TREE}, ask='windows')", f"practice({TREE}, hints=False)"
    nb = lab.run("from c4lib import *", *cells, theme="dark")
    widget, quiet = nb.output(1), nb.output(2)
    expect(press(widget, "Hint")).to_have_text("Hint: Which player can change β?")
    expect(press(widget, "Hint")).to_contain_text("A starts with β = ∞")

    answers = {"A": "3 3 inf", "B": "3 -inf 3", "C": "<=2 3 2", "D": "2 3 2"}
    for node, texts in answers.items():
        for box, text in zip(("value", "alpha", "beta"), texts.split(), strict=True):
            widget.get_by_label(f"{box} at {node}").press_sequentially(text)
    cut(widget, "the 2nd child of C")
    cut(widget, "the 3rd child of C")
    wrong = cut(widget, "the 3rd child of D")
    expect(press(widget, "Mark")).to_contain_text(
        "✗ Not yet. The edge to the 3rd child of D is not"
    )
    expect(widget.get_by_role("status")).to_contain_text("D has α = 3 and β = 5")
    expect(wrong).to_have_class("c4-edge c4-here")

    wrong.press("Space")
    widget.get_by_label("value at A").fill("three")
    expect(press(widget, "Mark")).to_contain_text("not a number")
    widget.get_by_label("value at A").fill("3")
    widget.get_by_label("value at A").press("Enter")
    expect(widget.get_by_role("status")).to_have_text("✓ Correct.")
    press(widget, "Solution")
    expect(widget.locator(".c4-solution")).to_contain_text("7 of 9 leaves read")

    expect(press(quiet, "Mark")).to_have_text("✗ Not yet. The first mistake is at C.")
    expect(quiet.get_by_role("button")).to_have_text(["Mark", "Clear"])
    assert nb.cells.count() == 3 and not nb.page.errors  # no key reached Jupyter's shortcuts
