"""Real Jupyter on loopback, and a notebook open in it under Chromium."""

import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from nbformat import v4

from c4lib.course import edition, lectures, running

PATIENCE = 120  # Seconds. Only a failing test waits this long, so it can suit a loaded machine.
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # No page can leave this machine.
]
# With no graphics card, Jupyter's own animations take most of a core.
STILL = """addEventListener("DOMContentLoaded", () => {
    const textContent = `#jupyterlab-splash *, .jp-Spinner *, .jp-Spinner *::before,
        .jp-KernelStatus-spinner { animation: none !important }`;
    document.head.append(Object.assign(document.createElement("style"), { textContent }));
})"""
PANEL = "window.jupyterapp?.shell.currentWidget"


def find_chromium():
    names = [os.environ["C4LIB_CHROMIUM"]] if "C4LIB_CHROMIUM" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def new_page(browser, viewport=(1280, 900), **options):
    """It lists its `errors`, and the `requests` that it tried to send to other machines."""
    context = browser.new_context(viewport={"width": viewport[0], "height": viewport[1]}, **options)
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.errors, page.requests = [], []
    page.on("pageerror", lambda error: page.errors.append(str(error)))

    def note(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            page.requests.append(request.url)

    context.on("request", note)
    context.add_init_script(STILL)
    return page


class Server:
    """`c4lib lab`, with settings, keys and notebooks of its own. It serves Notebook 7 as well."""

    def __init__(self, home):
        self.home, self.folder = Path(home), Path(home, "notebooks")
        self.folder.mkdir()
        self.numbers = itertools.count()
        for lecture in lectures.shipped():
            edition.hand_out(lecture, self.folder)
        # Keep every cell in the page, on screen or not, so that a test can read it.
        self.configure("notebook-extension/tracker", windowingMode="none")
        self.configure("docmanager-extension/plugin", autosave=False)
        places = ("CONFIG", "DATA", "RUNTIME")
        environment = {f"JUPYTER_{place}_DIR": str(self.home / place.lower()) for place in places}
        environment["IPYTHONDIR"] = str(self.home / "ipython")
        # Many students have a kernel of this name from some other Python. It must not be chosen.
        other = self.home / "data/kernels/python3/kernel.json"
        other.parent.mkdir(parents=True)
        other.write_text('{"argv": ["no-such-python"], "language": "python"}', encoding="utf-8")
        environment["JUPYTER_PREFER_ENV_PATH"] = "0"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = [sys.executable, "-m", "c4lib", "lab", "--folder", self.folder, "--no-browser"]
        command += ["--ip=127.0.0.1", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        with (self.home / "log").open("wb") as log:
            self.process = subprocess.Popen(
                command, env=os.environ | environment, stdin=subprocess.DEVNULL, stderr=log
            )
        self.url, self.token = self._address()

    def _address(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            for file in self.home.glob("runtime/jpserver-*.json"):
                try:
                    info = json.loads(file.read_text(encoding="utf-8"))
                    socket.create_connection(("127.0.0.1", info["port"])).close()
                    return info["url"], info["token"]
                except (ValueError, OSError):
                    pass  # It has not finished starting.
            time.sleep(0.1)
        self.stop()
        raise RuntimeError((self.home / "log").read_text(encoding="utf-8"))

    def configure(self, plugin, **settings):
        file = self.home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings), encoding="utf-8")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()


class Jupyter:
    """Opens notebooks in one front end, "lab" or "notebook", and closes them all afterwards."""

    def __init__(self, server, browser, front="lab"):
        self.server, self.browser, self.front, self.pages = server, browser, front, []

    def run(self, *cells, **look):
        """A new notebook of these code cells, already run."""
        notebook = v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = running.PYTHON
        name = f"scratch-{next(self.server.numbers)}.ipynb"
        nbformat.write(notebook, self.server.folder / name)
        return self.open(name, **look).run_all()

    def lecture(self, name, **look):
        """A new copy of the student's edition of a lecture such as "02_alpha_beta", not yet run."""
        (self.server.folder / f"{name}.ipynb").unlink(missing_ok=True)
        edition.hand_out(lectures.FOLDER / f"{name}.ipynb", self.server.folder)
        return self.open(f"{name}.ipynb", **look)

    def open(self, name, theme="light", viewport=(1280, 900)):
        """A file in the server's folder."""
        self.server.configure("apputils-extension/themes", theme=f"JupyterLab {theme.title()}")
        page = new_page(self.browser, viewport)
        self.pages.append(page)
        workspace = f"lab/workspaces/w{next(self.server.numbers)}/tree"
        place = workspace if self.front == "lab" else "notebooks"
        page.goto(f"{self.server.url}{place}/{name}?token={self.server.token}")
        page.wait_for_function(
            f"""() => {{
                const kernel = {PANEL}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && {PANEL}.context.isReady;
            }}"""
        )
        page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        notebook = Notebook(page)
        notebook.evaluate("1")
        return notebook

    def close(self):
        for page in self.pages:
            page.context.close()
        headers = {"Authorization": f"token {self.server.token}"}
        context, sessions = self.browser.new_context(), f"{self.server.url}api/sessions"
        for session in context.request.get(sessions, headers=headers, timeout=0).json():
            context.request.delete(f"{sessions}/{session['id']}", headers=headers, timeout=0)
        context.close()


class Notebook:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def _await(self, body, argument=None, seconds=PATIENCE):
        """Run an async function's body in the page. Playwright's own `evaluate` has no timeout."""
        self.page.evaluate(
            f"""argument => {{
                window.outcome = null;
                (async () => {{ {body} }})().then(
                    value => window.outcome = {{value}},
                    error => window.outcome = {{error: String(error)}});
            }}""",
            argument,
        )
        outcome = self.page.wait_for_function("window.outcome", timeout=seconds * 1000).json_value()
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def command(self, name, seconds=PATIENCE):
        """Carry out one of Jupyter's commands, such as "docmanager:save", and wait for it."""
        self._await("await jupyterapp.commands.execute(argument)", name, seconds)

    def run_all(self):
        """Run every cell, wait for the widgets to appear, and check that nothing went wrong."""
        self.command("notebook:run-all-cells", 5 * PATIENCE)
        self.page.wait_for_function(
            """() => ![...document.querySelectorAll(".jp-OutputArea-output")].some(output =>
                output.textContent.startsWith("Loading widget"))"""
        )
        assert not self.problems(), self.problems()
        return self

    def evaluate(self, expression):
        """The `repr` of a Python expression, from the notebook's kernel."""
        reply = self._await(
            f"""const request = {{code: "", silent: true, user_expressions: {{it: argument}}}};
            const kernel = {PANEL}.sessionContext.session.kernel;
            return (await kernel.requestExecute(request).done).content.user_expressions.it;""",
            f"__import__('IPython').display.Pretty(' ' + repr(({expression})))",
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"][1:]

    def wait_until(self, expression):
        """Wait for a Python expression to be true in the kernel."""
        deadline = time.monotonic() + PATIENCE
        while self.evaluate(f"bool({expression})") != "True":
            assert time.monotonic() < deadline, f"never true: {expression}"
            self.page.wait_for_timeout(50)

    def output(self, cell):
        """The output area of a code cell: by its number from 0, or the first with this source."""
        if isinstance(cell, str):
            source = self.page.locator(".jp-InputArea", has_text=cell)
            return self.cells.filter(has=source).first.locator(".jp-OutputArea").first
        return self.cells.nth(cell).locator(".jp-OutputArea").first

    def problems(self):
        """The tracebacks, warnings and widget errors on the page."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll(".jp-OutputArea-output")].filter(output =>
                /stderr|error/.test(output.dataset.mimeType ?? "")
                || /Error displaying widget|Click to show javascript error/.test(output.textContent)
            ).map(output => output.textContent)"""
        )
