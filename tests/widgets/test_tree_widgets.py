"""The Python half of the stepper, the tree editor and the slider."""

import pytest
from awkward import SAFE_RISKY, TEXTBOOK

import c4lib
from c4lib import GameTree, Slider, Stepper, TicTacToe, TreeEditor, alphabeta, trace


def test_a_stepper_shows_a_still_where_widgets_cannot_run():
    t = trace(alphabeta, TEXTBOOK)
    data, _ = Stepper(t)._repr_mimebundle_()
    assert "Run this cell" in data["image/svg+xml"] and "Run this cell" in data["text/plain"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_steppers_step_can_be_set():
    stepper = Stepper(trace(alphabeta, TEXTBOOK))
    stepper.step = -1
    assert stepper.step == 25
    with pytest.raises(ValueError, match="steps 0 to 25"):
        stepper.step = 26


def test_a_stepper_wants_a_trace():
    with pytest.raises(ValueError, match=r"Stepper\(trace\("):
        Stepper(TEXTBOOK)


def test_a_fold_opens_and_closes():
    stepper = Stepper(trace(alphabeta, TicTacToe("X.. ... ...")))
    before = stepper._data
    stepper._open(None, {"open": before["folds"][0]}, None)
    assert "Drawn from" in stepper._data["note"]
    assert set(stepper._data["steps"]) - set(before["steps"])
    stepper._open(None, {"open": None}, None)
    assert stepper._data == before


def test_the_editor_follows_its_text_and_its_algorithm():
    editor = TreeEditor()
    assert editor.tree == SAFE_RISKY and editor.trace.pruned == [("Risky", 1)]
    editor.algorithm = "expectimax"
    assert editor.trace.result.move == "Risky"
    editor.text = "[[1, 4], [2, 9]]"
    assert editor.trace.result.value == 5.5
    editor.algorithm = "star1"
    assert (editor.trace.result.value, editor.error) == (2, "")


@pytest.mark.parametrize("text", ["[[1, 4], [2, 9]", "", "chance(1, 2)"])
def test_a_typo_keeps_the_last_good_tree_and_the_text(text):
    editor = TreeEditor()
    editor.text = text
    editor._change_leaf(None, {"leaf": max(editor._leaves), "value": "1"}, None)
    assert editor.error and editor.tree == SAFE_RISKY and editor.text == text


def test_changing_a_leaf_rewrites_the_text():
    editor = TreeEditor(GameTree([[1, 4], [2, 9]], layers=(c4lib.MIN, c4lib.MAX)))
    editor._change_leaf(None, {"leaf": max(editor._leaves), "value": "1, 2"}, None)
    assert "one number" in editor.error
    editor._change_leaf(None, {"leaf": max(editor._leaves), "value": "−3"}, None)
    assert GameTree(editor.text).leaves() == [1, 4, 2, -3]
    assert (editor.trace.result.value, editor.error) == (2, "")


def test_a_slider_draws_each_value():
    slider = Slider("Leaf", [1, 2], lambda leaf: GameTree([leaf, 0]), start=2)
    assert slider.still() == GameTree([2, 0])._repr_svg_()
    with pytest.raises(ValueError, match="must return"):
        Slider("Leaf", [1], str)
