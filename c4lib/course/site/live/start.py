"""Run in the browser as its Python starts."""

from __future__ import annotations

import sys
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import SimpleNamespace
from typing import Any

from pyodide.ffi import can_run_sync, run_sync
from pyodide_js import loadPackage, lockfile

LARGE = {"matplotlib": "matplotlib", "networkx": "networkx", "numpy": "numpy", "PIL": "pillow"}


class Fetcher:
    """Fetches a large library when it is first imported. Python asks it after all the others."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in LARGE or not hasattr(lockfile.packages, LARGE[name]):
            return None
        fetching = loadPackage(LARGE[name])
        if not can_run_sync():  # Some browsers cannot pause Python while they fetch.
            print(f"Fetching {name}. Wait a moment, then run this cell again.")
            return None
        run_sync(fetching)
        invalidate_caches()
        return PathFinder.find_spec(name)


sys.meta_path.append(Fetcher())
# Each look into the notebooks' folder is a request to the page, so look there last.
sys.path.sort(key=lambda folder: folder == "")

# IPython's terminal and the jedi completer would add two seconds to every start.
no_terminal: Any = SimpleNamespace(embed=None)
sys.modules["IPython.terminal.embed"] = no_terminal
import_module("pyodide_kernel").ipython_shell.Completer.use_jedi = False
