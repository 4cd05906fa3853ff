"""The table of widths, against the font itself."""

from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from matplotlib import get_data_path

from c4lib.draw.metrics import REGULAR, text_width, wrapped


@pytest.mark.parametrize("face", ["DejaVuSans", "DejaVuSans-Bold"])
def test_each_character_has_the_room_that_the_font_gives_it(face):
    listed = "".join(REGULAR.values())
    with TTFont(Path(get_data_path(), "fonts", "ttf", f"{face}.ttf")) as font:
        glyphs, em = font.getBestCmap(), font["head"].unitsPerEm
        for character in listed + "éÅñüçőёłאب☃":
            real = font["hmtx"][glyphs[ord(character)]][0] / em
            spare = text_width(character, 1, "Bold" in face) - real
            assert 0 < spare < (0.07 if character in listed else 1.1), character


def test_a_line_never_ends_inside_a_comparison():
    text = "so α = −∞ and β ≤ 3."
    for width in range(70, 200):
        lines = wrapped(text, width, 14)
        assert " ".join(lines) == text
        assert all(any(part in line for line in lines) for part in ("α = −∞", "β ≤ 3"))
