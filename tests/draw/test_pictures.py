"""What the pictures say, in each format."""

import io
import re
import subprocess
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from awkward import SAFE_RISKY, TEXTBOOK, TYPED, trees
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from matplotlib.figure import Figure
from PIL import Image

import c4lib
from c4lib import Connect4, GameTree, LimitError, TicTacToe, alphabeta, board_score, minimax, trace
from c4lib.course.aids import proof_trees, side_by_side, staircase
from c4lib.draw import figure, frames
from c4lib.draw.boards import board_scene
from c4lib.draw.export import film
from c4lib.draw.figure import tree_figure
from c4lib.games.picture import Picture, picture_of

NAMED = GameTree({name: [i, 9] for i, name in enumerate(reversed(TYPED))})


@dataclass(frozen=True)
class Heaps:
    heaps: tuple
    turn: str = "MAX"

    def moves(self):
        return [(heap, n) for heap, size in enumerate(self.heaps) for n in range(1, size + 1)]

    def play(self, move):
        heaps = [size - move[1] * (heap == move[0]) for heap, size in enumerate(self.heaps)]
        return type(self)(tuple(heaps), "MIN" if self.turn == "MAX" else "MAX")

    def is_over(self):
        return not any(self.heaps)

    def utility(self):
        return -1 if self.turn == "MAX" else 1

    def __str__(self):
        return "\n".join("●" * size for size in self.heaps)


class Pawns(Heaps):
    def picture(self):
        names = {"column_names": "ab", "row_names": "21", "status": "White to move"}
        return Picture(["♙" * self.heaps[0], ".♚"], "chequered", marked=[(0, 0)], **names)


def elements(svg, role):
    return [e for e in ElementTree.fromstring(svg) if e.get("class") == role]


def texts(svg, role):
    return [e.text for e in elements(svg, role) if e.text]


def test_safe_risky_shows_its_bound_its_cut_and_its_best_line():
    svg = trace(alphabeta, SAFE_RISKY).to_svg()
    assert sorted(texts(svg, "value")) == ["0", "10", "4", "4", "4", "4", "≤ 0"]
    assert sorted(texts(svg, "window")) == ["α=4", "α=4", "α=−∞", "β=0", "β=4", "β=∞"]
    assert texts(svg, "reason") == ["β ≤ α", "0 ≤ 4"]
    assert len(elements(svg, "cut")) == len(elements(svg, "edge best")) == 2
    assert sum("stroke-dasharray" in node.attrib for node in elements(svg, "node")) == 1
    assert "prune on equal; update α and β before the test" in " ".join(texts(svg, "caption"))


def test_max_points_up_and_min_points_down():
    def points_up(node):
        tip, base, _ = (float(point.split(",")[1]) for point in node.get("points").split())
        return tip < base

    nodes = elements(trace(minimax, TEXTBOOK).to_svg(), "node")
    assert [points_up(n) for n in nodes if n.get("points")] == [True, False, False, False]


def test_a_step_shows_only_what_is_known_by_then():
    t = trace(alphabeta, SAFE_RISKY)
    svg = t.to_svg(3)
    assert "≤ 4" in texts(svg, "value") and not elements(svg, "cut") + elements(svg, "edge best")
    assert " ".join(texts(svg, "caption")).startswith(t.explain(3))


def test_chance_edges_carry_their_odds():
    svg = trace(c4lib.expectiminimax, Connect4(slip=0.2), 1, evaluate=board_score).to_svg()
    assert texts(svg, "tag")[:7] == ["1", "0.75", "0.25", "2", "0.2", "0.6", "0.2"]


def test_a_real_game_has_boards_and_stubs():
    t = trace(alphabeta, Connect4(), 2, evaluate=board_score, order=c4lib.centre_first)
    svg = t.to_svg()
    assert sum(e.tag.endswith("rect") for e in elements(svg, "board")) == t.result.nodes
    assert not re.search("<g[^>]*></g>", svg)  # the stepper would scroll to its box, at the corner
    assert sum(map(int, texts(svg, "stub")[::2])) == len(t.pruned)


def nodes_accounted_for(svg):
    folds, stubs = texts(svg, "fold")[::2], texts(svg, "stub")[::2]
    hidden = sum(int(count.replace(",", "")) for count in folds)
    return len(elements(svg, "node")) - len(folds) - len(stubs) + hidden


@given(trees(size=40), st.integers(1, 12))
def test_folds_account_for_every_node(tree, max_leaves):
    assert nodes_accounted_for(trace(alphabeta, tree).to_svg(max_leaves=max_leaves)) == tree.size


def test_a_large_search_folds_to_a_readable_width_and_opens_anywhere():
    t = trace(alphabeta, TicTacToe("... ... ..X"))
    assert nodes_accounted_for(t._repr_svg_()) == t.result.nodes
    assert t.picture().width <= 1300
    below = sum(path[:2] == (5, 1) for path in t.tree.nodes if t.tree.nodes[path].state)
    assert nodes_accounted_for(t.to_svg(root=(5, 1))) == below
    assert "Drawn from node 5→1 down." in " ".join(texts(t.to_svg(root=(5, 1)), "caption"))


def test_a_tree_only_a_little_wider_than_a_slide_is_shown_whole():
    slipping = trace(c4lib.expectiminimax, Connect4(slip=0.2), 1, evaluate=board_score)
    pruned = trace(alphabeta, Connect4(), 2, evaluate=board_score, order=c4lib.centre_first)
    assert not any(texts(t._repr_svg_(), "fold") for t in (slipping, pruned))


def test_what_was_never_read_is_folded_first():
    t = trace(alphabeta, staircase(3, 4), order=lambda state: state.moves()[::-1])
    read = [line for line in t.picture(max_leaves=60).title.splitlines() if "leaf" in line]
    assert sum("cut off" not in line and "never" not in line for line in read) == t.result.leaves


def test_proof_trees_of_81_leaves_fit_a_slide():
    scene = proof_trees(staircase(3, 4))
    assert scene.width < 1200 and scene.height < 600
    assert len(texts(scene._repr_svg_(), "value")) == 9 + 9


def test_a_very_wide_node_keeps_its_best_child_in_view():
    t = trace(minimax, GameTree([*range(400), 5000, *range(400)]))
    assert texts(t._repr_svg_(), "value").count("5,000") == 2
    assert t.picture().width < 2500


def test_a_blank_tree_gives_nothing_away():
    one, other = (trace(alphabeta, GameTree([[4, 4], leaves])) for leaves in ([0, 9], [9, 0]))
    leaf = r"(?<=>)[09](?=<)|(?<=leaf )[09]"
    swapped = re.sub(leaf, lambda digit: str(9 - int(digit[0])), other.to_svg(blank=True))
    assert one.to_svg(blank=True) == swapped
    game = trace(alphabeta, Connect4(width=3), 2, evaluate=board_score)
    assert game.pruned and len(texts(game.to_svg(blank=True), "value")) == 9


def test_unread_leaves_show_no_score_that_evaluate_would_have_changed():
    t = trace(alphabeta, SAFE_RISKY, evaluate=lambda leaf: leaf.utility() ** 2)
    assert "?" in texts(t.to_svg(), "value") and "10" not in texts(t.to_svg(), "value")


def test_any_game_can_be_drawn():
    @dataclass(frozen=True)
    class Countdown:
        left: int
        turn = property(lambda self: c4lib.MAX if self.left % 2 else c4lib.MIN)

        def moves(self):
            return ["tick"]

        def play(self, move):
            return Countdown(self.left - 1)

        def is_over(self):
            return not self.left

        def utility(self):
            return 1

        def __str__(self):
            return f"T-{self.left}"

    svg = trace(alphabeta, Countdown(2)).to_svg()
    assert (texts(svg, "name"), texts(svg, "tag")) == (["T-2", "T-1", "T-0"], ["tick", "tick"])


def test_a_str_of_several_lines_is_a_grid_of_characters():
    svg = trace(alphabeta, Heaps((1, 2)), 1, evaluate=lambda state: 0).to_svg()
    assert texts(svg, "board") == ["●"] * (3 + 2 + 2 + 1)
    first, second, third = elements(board_scene(Heaps((1, 2)))._repr_svg_(), "board")[2:5]
    assert first.get("x") == second.get("x") and second.get("y") == third.get("y")


def test_a_blank_is_a_square_and_a_terminals_colours_are_not():
    state = type("State", (), {"__str__": lambda self: "  \x1b[31mB\x1b[0m\n   \n  W"})()
    assert picture_of(state).rows == ((" ", " ", "B"), (" ", " ", " "), (" ", " ", "W"))


def test_the_labels_beside_a_low_board_stay_under_its_move():
    marks = trace(alphabeta, Heaps((1, 2))).picture().marks
    tags = {mark.owner: mark.shape.box for mark in marks if mark.role == "tag"}
    windows = [(m.shape.box, tags[m.owner]) for m in marks if m.role == "window" and m.owner]
    assert windows and all(window.y >= tag.y + tag.h for window, tag in windows)


def test_a_game_can_give_a_finer_picture():
    t = trace(alphabeta, Pawns((1,)))
    assert texts(t.to_svg(), "board") == ["♙", "♚", "♚"]
    assert "Marked: column a, row 2." in side_by_side({"start": t.state}).title
    assert "White to move" in t.to_html()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": []}, "some rows"),
        ({"style": "hex"}, "chequered"),
        ({"marked": [(0, 2)]}, r"no square \(0, 2\)"),
        ({"column_names": "abc"}, "needs 2"),
    ],
)
def test_a_wrong_picture_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Picture(**{"rows": ["XO"], **options})


def test_the_words_hold_the_question_and_then_each_step():
    tree = GameTree("Dice -> chance(0.25: 8, 0.75: -3)\nSafe -> 1")
    words = tree_figure(tree, labels={("Dice", 1): "x"}).scene.title
    assert "probability 0.25, leaf 8" in words and "probability 0.75, leaf x" in words
    t = trace(alphabeta, SAFE_RISKY)
    stepper = c4lib.Stepper(t)
    for early in t.picture(0).title, t.picture(blank=True).title, stepper.still(), repr(stepper):
        assert not re.search("chooses|best line|cut off|leaves read|≤", early)
    assert (
        "Risky, under the root: MIN, ≤ 0, α=4, β=0, cut because β ≤ α, 0 ≤ 4." in t.picture().title
    )
    assert "X O . / . X . / O . ." in trace(minimax, TicTacToe("XO. .X. O..")).picture().title


def test_each_movers_own_payoff_is_marked():
    svg = trace(c4lib.maxn, c4lib.PayoffTree([[(1, 2), (4, 0)], [(3, 3), (0, 5)]])).to_svg()
    values = elements(svg, "value")
    assert "".join(values[0].itertext()) == "(1, 2)"
    assert [value[0].text for value in values] == ["1", "2", "2", "0", "5", "3", "5"]


@pytest.mark.parametrize("state", [Connect4("4453"), GameTree.from_leaves(range(27), 3)])
def test_no_label_in_a_cell_is_under_11_pixels(state):
    svg = ElementTree.fromstring(
        trace(
            alphabeta,
            state,
            3,
            evaluate=lambda s: hash(s) % 9 if s.__class__ is Connect4 else s.utility(),
        )._repr_svg_()
    )
    scale = int(svg.get("width")) / int(svg.get("viewBox").split()[2])
    assert scale < 1 and min(float(e.get("font-size", 99)) for e in svg) * scale >= 11


def test_other_fonts_are_asked_for_only_by_text_that_needs_them(monkeypatch):
    other = font_manager.FontEntry(fname="none.ttf", name="Arial Unicode MS")
    monkeypatch.setattr(
        font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist, other]
    )
    ax = trace(alphabeta, GameTree({"Жé": 1, "井": 2})).draw(Figure().add_subplot())
    asking = [text for text in ax.texts if other.name in text.get_fontfamily()]
    assert asking and all("井" in t.get_text() and t.get_fontweight() == "normal" for t in asking)


def test_states_draw_themselves():
    assert texts(TEXTBOOK._repr_svg_(), "name") == list("ABCD")
    assert texts(GameTree(7)._repr_svg_(), "value") == ["7"]
    assert "MIN (O) has won" in texts(TicTacToe("XX. OOO X..")._repr_svg_(), "board")
    assert "Fours: MAX 1, MIN 0" in texts(Connect4("4455667")._repr_svg_(), "board")


def test_names_stay_text_in_svg_html_and_matplotlib():
    t = trace(alphabeta, NAMED)
    assert set(texts(t.to_svg(), "name")) == set(TYPED)
    assert t.to_html().count("</script>") == 2 and "<b>" not in t.to_html()
    ax = t.draw(Figure().add_subplot())
    assert set(TYPED) <= {text.get_text() for text in ax.texts if not text.get_parse_math()}
    assert texts(trace(minimax, GameTree({"a\x00b": 1})).to_svg(), "name") == ["a b"]


def test_text_shrinks_with_a_subplot(tmp_path):
    page = Figure((9, 9))
    small, large = page.subplots(1, 2, width_ratios=(1, 2))
    for ax in small, large:
        trace(alphabeta, TEXTBOOK).draw(ax)
    page.savefig(tmp_path / "two.png")
    assert large.texts[0].get_fontsize() == pytest.approx(2 * small.texts[0].get_fontsize())


@pytest.mark.parametrize("kind", ["svg", "png", "pdf", "tex", "gif", "html"])
def test_saving_gives_the_same_bytes_twice(tmp_path, kind):
    files = tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"
    for file in files:
        trace(alphabeta, GameTree([4, [0, 10]])).save(file)
    assert files[0].read_bytes() == files[1].read_bytes()
    starts = {"svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF", "tex": b"%", "gif": b"GIF"}
    assert files[0].read_bytes().startswith(starts.get(kind, b"<!doctype html>"))


def test_a_gif_and_a_pdf_have_a_frame_for_each_step(tmp_path):
    t = trace(alphabeta, GameTree([4, [0, 10]]))
    t.save(tmp_path / "t.gif")
    t.save(tmp_path / "t.pdf", steps=True)
    with Image.open(tmp_path / "t.gif") as gif:
        assert gif.n_frames == len(t.steps)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "t.pdf").read_bytes())) == len(t.steps)


def test_a_frame_painted_from_its_changes_equals_one_painted_whole():
    scene, steps = film(trace(alphabeta, SAFE_RISKY))
    with Image.open(io.BytesIO(frames.gif(scene, steps))) as gif:
        for step in steps[5], steps[-1]:
            gif.seek(step)
            alone = Image.open(io.BytesIO(frames.gif(scene, [step])))
            assert gif.convert("RGB").tobytes() == alone.convert("RGB").tobytes()


def test_each_page_of_a_pdf_has_its_own_step(tmp_path, latex):
    t = trace(alphabeta, SAFE_RISKY)
    t.save(tmp_path / "t.pdf", steps=True)
    read = [latex("pdftotext"), "-enc", "UTF-8", tmp_path / "t.pdf", "-"]
    done = subprocess.run(read, capture_output=True, encoding="utf-8")
    pages = done.stdout.split("\f")[:-1]
    assert done.stderr == "" and len(pages) == len(t.steps)
    for step, page in enumerate(pages):
        assert t.explain(step)[:30] in page and ("0≤4" in page.replace(" ", "")) == (
            step >= t.stops[0]
        )


def compiled(latex, file, engine="pdflatex"):
    """The text of each page."""
    command = [latex(engine), "-interaction=nonstopmode", "-halt-on-error", file.name]
    done = subprocess.run(command, cwd=file.parent, capture_output=True)
    assert done.returncode == 0, done.stdout[-2000:]
    read = [latex("pdftotext"), "-enc", "UTF-8", file.with_suffix(".pdf"), "-"]
    return subprocess.run(read, capture_output=True, encoding="utf-8").stdout.split("\f")[:-1]


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_tikz_compiles_with_names_as_typed(tmp_path, latex, engine):
    trace(alphabeta, NAMED).save(tmp_path / "t.tex")
    (page,) = compiled(latex, tmp_path / "t.tex", engine)
    for name in "<b>", "a & b", "50%", "\\end", "</script>", "$x", "--":
        assert name.replace(" ", "") in page.replace(" ", "")


@pytest.mark.parametrize(("engine", "pieces"), [("pdflatex", "Pk"), ("lualatex", "♙♚")])
def test_tikz_sets_a_chess_piece_or_its_letter(tmp_path, latex, engine, pieces):
    trace(alphabeta, Pawns((1,))).save(tmp_path / "t.tex")
    (page,) = compiled(latex, tmp_path / "t.tex", engine)
    assert set(pieces) <= set(page) or set("Pk") <= set(page)  # where DejaVu is not installed


def test_tikz_can_be_input_twice_into_a_document(tmp_path, latex):
    trace(alphabeta, Connect4("44"), 1, evaluate=board_score).save(tmp_path / "t.tex")
    document = r"\documentclass{article}\usepackage{tikz}\begin{document}%s\end{document}"
    (tmp_path / "d.tex").write_text(document % r"\input{t}\newpage\input{t} Afterwards", "utf-8")
    assert "Afterwards" in compiled(latex, tmp_path / "d.tex")[1]


def test_beamer_has_an_overlay_for_each_step(tmp_path, latex):
    t = trace(alphabeta, SAFE_RISKY)
    t.save(tmp_path / "t.tex", steps=True)
    pages = compiled(latex, tmp_path / "t.tex")
    assert ["Cut:" in page for page in pages] == [t.explain(s).startswith("Cut") for s in t.steps]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("t.jpg", {}, r"\.svg, \.png"),
        ("t.svg", {"steps": True}, "one picture"),
        ("t.gif", {"step": 2}, "every step"),
        ("t.gif", {"blank": True}, "no steps"),
        ("t.svg", {"root": (7,)}, "its moves: 0, 1, 2"),
        ("t.svg", {"colour": "red"}, "no option colour"),
        ("t.svg", {"max_leaves": 0}, "1 or more"),
    ],
)
def test_a_refused_picture_leaves_the_old_file(tmp_path, name, options, message):
    (tmp_path / name).write_bytes(b"good")
    with pytest.raises(ValueError, match=message):
        trace(alphabeta, TEXTBOOK).save(tmp_path / name, **options)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"good"]


def test_pictures_past_a_limit_are_refused(tmp_path, monkeypatch):
    t = trace(minimax, GameTree.from_leaves(range(128)))
    with pytest.raises(LimitError, match="frames"):
        t.save(tmp_path / "t.gif")
    monkeypatch.setattr(figure, "MAX_DRAWN", 100)
    with pytest.raises(LimitError, match="max_leaves"):
        t.to_svg()
