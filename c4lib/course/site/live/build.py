"""Build the live site from what is installed here. It needs no network."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from ... import edition, lectures
from ..pages import COURSE

HERE = Path(__file__).parent
INSTALLED = Path(sys.prefix, "share", "jupyter", "labextensions")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
LIBRARIES = ("anywidget", "charset-normalizer", "comm", "ipywidgets", "psygnal", "tqdm")
LEFT_OUT = (".ipynb", ".so", ".pyd", ".pyc", ".nbc", ".nbi")  # All work as plain Python too.
# What the kernel would otherwise install as it starts. python.js has seen to them.
PRELOADED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def require(pyodide: Path | None) -> None:
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError('--live needs Python 3.11 or later, and: pip install -e ".[live]"')
    for name in ("pyodide.mjs", "pyodide-lock.json"):
        if pyodide and not (pyodide / name).is_file():
            raise ValueError(f"{pyodide} has no {name}; give --pyodide an unpacked Pyodide release")


def pack(path: Path) -> None:
    """One archive with c4lib, the kernel, and the libraries that Pyodide does not bring."""
    package = lectures.HERE.parent
    sources = {file.relative_to(package.parent).as_posix(): file for file in package.rglob("*.*")}
    for library in LIBRARIES:
        sources |= {str(file): Path(file.locate()) for file in files(library) or ()}
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in sources.items():
            if file.is_file() and not name.startswith("..") and not name.endswith(LEFT_OUT):
                archive.write(file, name)
        for wheel in (INSTALLED / KERNEL).glob("static/pypi/[ip]*.whl"):
            with ZipFile(wheel) as kernel:
                for name in kernel.namelist():
                    archive.writestr(name, kernel.read(name))


def for_the_browser(path: Path) -> object:
    notebook = edition.for_students(path)
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata.trusted = True  # A browser has no signatures to go by.
    return notebook


def build_jupyterlite(paths: Sequence[Path], out: Path) -> None:
    kernel = {"pyodideUrl": "./python.js", "loadPyodideOptions": {"packages": PRELOADED}}
    page = {
        "appName": COURSE,
        "exposeAppInBrowser": True,
        "disabledExtensions": ["@jupyterlab/apputils-extension:splash"],  # It slows Python's start.
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1}},
    }
    build = {
        "output_dir": str(out.resolve()),
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(INSTALLED / name) for name in EXTENSIONS],
        "no_sourcemaps": True,
    }
    inputs = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        **{f"files/{path.name}": for_the_browser(path) for path in paths},
    }
    with TemporaryDirectory() as scratch:
        Path(scratch, "files").mkdir()
        for name, content in inputs.items():
            Path(scratch, name).write_text(json.dumps(content), encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
    if done.returncode:
        raise ValueError(f"JupyterLite could not build the site: {done.stderr.strip()[-300:]}")


def write_live(paths: Sequence[Path], out: Path, pyodide: Path | None) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    build_jupyterlite(paths, out)
    pack(out / "course.zip")
    if pyodide:
        shutil.copytree(pyodide, out / "pyodide")
    address = f'const PYODIDE = "{"./pyodide" if pyodide else PYODIDE_CDN_URL}/pyodide.mjs";\n'
    (out / "python.js").write_bytes(address.encode() + (HERE / "python.js").read_bytes())
    shutil.copyfile(HERE / "page.js", out / "page.js")
    for page in (out / "lab" / "index.html", out / "notebooks" / "index.html"):
        script = b'<script type="module" src="../page.js"></script></head>'
        page.write_bytes(page.read_bytes().replace(b"</head>", script))
