"""What launch.py does. It runs before anything is installed, so it imports only Python's own."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

UNFINISHED = "unfinished"
SIGNPOST = """# Written by launch.py. It loads the real package from the course's folder.
import importlib.util, sys
spec = importlib.util.spec_from_file_location("c4lib", {!a})
sys.modules["c4lib"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["c4lib"])
"""


@contextmanager
def one_at_a_time(lock: Path) -> Iterator[None]:
    """SQLite's is Python's only lock that works on every system and ends with its process."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    lock.touch()
    with closing(sqlite3.connect(lock, timeout=0.2)) as database:
        for attempt in count():  # Short waits, so that Ctrl+C is heard.
            try:
                database.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise
            if attempt == 0:
                print("Another launch is installing the course. Waiting for it.", flush=True)
        yield


@dataclass(frozen=True)
class Environment:
    """The virtual environment in `folder`, for the course in `root`."""

    root: Path
    folder: Path

    @property
    def python(self) -> Path:
        return self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    @property
    def stamp(self) -> Path:
        """Says where the course was, and what it required, when it was last installed."""
        return self.folder / "c4lib-installed.txt"

    def wanted(self) -> list[str]:
        project = (self.root / "pyproject.toml").read_bytes().split(b"\n[tool.")[0]
        requirements = (self.root / "requirements.txt").read_bytes()
        return [str(self.root), hashlib.sha256(project + requirements).hexdigest()]

    def found(self) -> list[str]:
        return self.stamp.read_text(encoding="utf-8").splitlines() if self.stamp.exists() else []

    def ready(self) -> bool:
        return self.found() == self.wanted() and self.works("-c", "pass")

    def prepare(self) -> None:
        """Install the requirements, unless they are there already."""
        if not self.ready():
            with one_at_a_time(self.folder.with_name(f"{self.folder.name}.lock")):
                if not self.ready():  # The launch that we waited for may have done it.
                    self.renew()

    def renew(self) -> None:
        found = self.found()
        # An environment does not survive a move, or an installation that was cut off halfway.
        spoilt = bool(found) and (found[0] != str(self.root) or UNFINISHED in found)
        if spoilt or not self.works("-m", "pip", "--version"):
            self.create()
        self.stamp.write_text(f"{self.root}\n{UNFINISHED}", encoding="utf-8")
        if not self.install():
            self.stamp.unlink()
            raise ValueError(
                "the installation failed; pip's reason is above. It needs the internet and about "
                "1 GB of disk. Run this command again to retry."
            )
        self.put_up_signpost()
        self.stamp.write_text("\n".join(self.wanted()), encoding="utf-8")

    def put_up_signpost(self) -> None:
        """pip notes the course's place in a .pth file, which Python does not always follow.

        It skips one that macOS has hidden, and on Windows before 3.12 it misreads an accent.
        """
        text = SIGNPOST.format(str(self.root / "c4lib" / "__init__.py"))
        for note in list(self.folder.glob("**/site-packages/*c4lib.pth")):
            note.with_name("c4lib").mkdir(exist_ok=True)
            (note.with_name("c4lib") / "__init__.py").write_text(text, encoding="ascii")
            if not note.read_bytes().isascii():
                note.unlink()  # Some accents even stop Python from starting.

    def create(self) -> None:
        if any(self.folder.glob("*")) and not (self.folder / "pyvenv.cfg").exists():
            raise ValueError(f"{self.folder} is not a virtual environment; move it out of the way")
        print(f"Making a virtual environment in {self.folder}", flush=True)
        if subprocess.call([sys.executable, "-m", "venv", "--clear", self.folder]):
            raise ValueError(
                f"Python could not make {self.folder}. Check that you may write there. On Debian "
                "or Ubuntu, first run: sudo apt install python3-venv"
            )

    def install(self) -> bool:
        print("Installing the course. This takes a few minutes, once.", flush=True)
        pip = [str(self.python), "-m", "pip", "install", "--no-user", "--disable-pip-version-check"]
        if subprocess.call([*pip, "-r", "requirements.txt"], cwd=self.root) == 0:
            return True
        # Some systems with no numba wheel, such as Alpine, cannot be named in a requirements file.
        print("Trying again without numba, which only makes the engine faster.", flush=True)
        return subprocess.call([*pip, "-e", ".[test]"], cwd=self.root) == 0

    def works(self, *arguments: str) -> bool:
        try:
            return subprocess.run([self.python, *arguments], capture_output=True).returncode == 0
        except OSError:  # Not made yet, or the Python that made it has gone.
            return False

    def run(self, *arguments: str) -> int:
        path = f"{self.python.parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        variables = {**os.environ, "PATH": path, "VIRTUAL_ENV": str(self.folder)}
        child = subprocess.Popen([self.python, *arguments], cwd=self.root, env=variables)
        while True:
            with suppress(KeyboardInterrupt):  # The child hears Ctrl+C too; Jupyter asks first.
                return child.wait()


def main(words: list[str], usage: str) -> int:
    root = Path(__file__).resolve().parents[2]
    environment = Environment(root, root / os.environ.get("C4LIB_VENV", ".venv"))
    first = words[0] if words else ""
    if first in ("-h", "--help"):
        print(usage)
        return 0
    try:
        if first not in ("", "test", "install") and not first.startswith("-"):
            raise ValueError(f"there is no command {first!r}; see `python launch.py --help`")
        environment.prepare()
    except (ValueError, OSError, sqlite3.Error) as error:
        print(f"launch.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nlaunch.py: interrupted. Run this command again to finish.", file=sys.stderr)
        return 130
    if first == "install":
        return 0
    if first == "test":
        return environment.run("-m", "pytest", "-n", "logical", *words[1:])
    return environment.run("-m", "c4lib", "lab", *words)
