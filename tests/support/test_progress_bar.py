import sys

import IPython
import pytest

from c4lib.support.progress import progress


def test_a_pipe_gets_nothing(capsys):
    with progress(2, "Working") as report:
        report(1, "half")
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_a_bar_that_is_rubbed_out(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress(4, "Working") as report:
        report(1, "first part")
    *frames, last, rest = capsys.readouterr().err.split("\r")
    assert frames[-1].startswith("[#####               ] Working: 25%, first part")
    assert last == " " * len(frames[-1]) and rest == ""


def test_a_notebooks_bar_starts_and_ends_empty_even_if_interrupted(monkeypatch):
    shown = []

    class Handle:
        kernel = "any"

        def update(self, data, raw, **_):
            shown.append(data)
            return self

    monkeypatch.setattr(IPython, "get_ipython", Handle)
    monkeypatch.setattr("IPython.display.display", Handle().update)
    with pytest.raises(KeyboardInterrupt), progress(2, "Working") as report:
        report(1, "<b>")
        raise KeyboardInterrupt
    assert shown[0] == shown[-1] == {"text/plain": ""}
    assert 'value="0.500"' in shown[-2]["text/html"] and "&lt;b&gt;" in shown[-2]["text/html"]
