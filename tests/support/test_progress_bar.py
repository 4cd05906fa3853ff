import io
import sys
import threading

import IPython
import pytest

from c4lib.support.progress import notice, progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def notebook(monkeypatch):
    """All that is sent to the page, in order."""
    shown = []

    class Handle:
        kernel = "any"

        def update(self, data, raw, **_):
            shown.append(data)
            return self

    monkeypatch.setattr(IPython, "get_ipython", Handle)
    monkeypatch.setattr("IPython.display.display", Handle().update)
    return shown


def test_a_pipe_gets_nothing(capsys):
    with progress(2, "Working") as report:
        report(1, "half")
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_a_bar_that_is_rubbed_out_and_no_thread(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    threads = set(threading.enumerate())
    with progress(4, "Working") as report:
        report(1, "first part")
        assert set(threading.enumerate()) <= threads
    *frames, last, rest = sys.stderr.getvalue().split("\r")
    assert frames[-1].startswith("Working:  25%|#####     ") and frames[-1].endswith("first part")
    assert last == " " * len(frames[-1]) and rest == ""


def test_a_notebooks_bar_starts_and_ends_empty_even_if_interrupted(notebook):
    with pytest.raises(KeyboardInterrupt), progress(2, "Working") as report:
        report(1, "<b>")
        raise KeyboardInterrupt
    assert notebook[0] == notebook[-1] == {}
    [(kind, text)] = [data for data in notebook if data][-1].items()
    assert kind == "text/plain" and "50%" in text and text.endswith("<b>")


@pytest.mark.parametrize("options", [{"delay": 60}, {"show": False}])
def test_a_bar_that_is_not_due_makes_no_output(notebook, options):
    with progress(None, "Working", **options) as report:
        report(1, "half")
    assert notebook == []


def test_a_notice_is_a_warning_outside_a_notebook():
    with pytest.warns(RuntimeWarning, match="a smaller job"):
        notice("This machine gets a smaller job.")


def test_a_notice_stays_under_its_cell(notebook):
    notice("This machine gets a smaller job.")
    assert notebook == [{}, {"text/plain": "This machine gets a smaller job."}]
