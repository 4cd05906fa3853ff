"""The project as pip delivers it, away from the checkout. It needs the package index."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from c4lib.course import lectures

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.install


def run(*words, cwd):
    variables = {**os.environ, "JUPYTER_DATA_DIR": str(cwd / "keys"), "PYTHONPATH": ""}
    done = subprocess.run(words, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("installed")


@pytest.fixture(scope="module")
def repository(home):
    """The project in a new repository, with one commit.

    pip must never be given the checkout itself. That may be a shallow clone, and pip's partial
    clone of a shallow one makes git start processes without end.
    """
    copy = home / "repository"
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]:
        run(*git, *words, cwd=copy)
    assert run("git", "rev-parse", "--is-shallow-repository", cwd=copy).strip() == "false"
    return copy


@pytest.fixture(scope="module")
def program(home, repository):
    """Installs from git, with no extras, and returns a way to run that environment's programs."""
    run(sys.executable, "-m", "venv", "env", cwd=home)
    programs = home / "env" / ("Scripts" if os.name == "nt" else "bin")

    def program(name, *words):
        return run(programs / name, *words, cwd=home)

    program("python", "-m", "pip", "install", "--no-compile", f"git+{repository.as_uri()}")
    program("python", "-c", "import matplotlib.font_manager")  # It may announce a new font cache.
    return program


def test_the_wheel_holds_the_package_and_nothing_else(repository, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
    (wheel,) = tmp_path.glob("c4lib-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert all(name.startswith("c4lib") for name in names) and "c4lib/py.typed" in names
    assert not [name for name in names if re.search(r"\.(so|pyc|nb[ci])$|checkpoint", name)]


def test_it_holds_every_lecture(program, home):
    assert str(ROOT) not in program("python", "-c", "import c4lib; print(c4lib.__file__)")
    program("c4lib", "notebooks", "course")
    assert sorted(path.name for path in home.glob("course/*.ipynb")) == list(lectures.checksums())


def test_a_lecture_gives_its_saved_outputs(program, home):
    name = "02_alpha_beta.ipynb"
    shutil.copy(next(home.glob(f"env/**/c4lib/course/notebooks/{name}")), home)
    assert program("c4lib", "refresh", name).endswith("unchanged\n")


def test_the_engine_works_without_numba(program):
    """.ci/run also validates lecture 8, which uses the engine, without numba."""
    assert "numba" not in program("python", "-m", "pip", "list")
    endgame = "Connect4('3523756553255731227167666442', rules='first-four')"
    assert program("python", "-c", f"from c4lib import *; print(solve({endgame}).move)") == "6\n"


@pytest.mark.parametrize("name", ["tree.svg", "tree.pdf", "tree.gif", "tree.html"])
def test_drawing_needs_no_extras(program, home, name):
    program("c4lib", "draw", "[[4, 4], [0, 10]]", "-o", name)
    assert (home / name).stat().st_size > 1000
