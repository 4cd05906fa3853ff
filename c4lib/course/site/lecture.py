"""One notebook as the body of a page, grouped into slides, with its pictures as files."""

from __future__ import annotations

import base64
import mimetypes
import re
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from IPython.core.formatters import BaseFormatter
from IPython.core.interactiveshell import InteractiveShell

from .. import running
from ..edition import folded, tagged, without_assertions
from .prose import code_html, markdown_html, plain

OFFLINE = "application/vnd.c4lib.offline+html"
PRELUDE = f"import {__name__} as _web; _web.ask_offline()"
PICTURES = {"image/svg+xml": "svg", "image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}


def ask_offline() -> None:
    """In a kernel: whatever is displayed from now on is asked for its `offline_html()` too."""
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.formatters[OFFLINE] = BaseFormatter(print_method="offline_html")


def run_for_the_web(path: Path) -> Lecture:
    print(f"Running {path.name}", flush=True)
    running.execute(notebook := without_assertions(path), path, prelude=PRELUDE)
    return Lecture(path, notebook)


class Lecture:
    def __init__(self, path: Path, notebook: Any) -> None:
        self.path, self.page = path, f"{path.stem}.html"
        self.pictures: dict[str, bytes] = {}
        self.covers: list[str] = []  # The pictures that give no answer away.
        self.body = "\n".join(self._slides(notebook.cells))
        self.title, self.summary = self._first("h1") or path.stem, self._first("p")

    def _first(self, tag: str) -> str:
        found = re.search(rf"<{tag}\b[^>]*>(.*?)</{tag}>", self.body, re.S)
        return plain(found[1]) if found else ""

    def _slides(self, cells: list[Any]) -> list[str]:
        slides: list[str] = []
        for cell in cells:
            role = cell.metadata.get("slideshow", {}).get("slide_type", "-")
            if role in ("slide", "subslide") or not slides:
                slides.append("")
            slides[-1] += f'<div class="cell" data-role="{escape(role)}">{self._cell(cell)}</div>\n'
        return [f'<section class="slide">\n{slide}</section>' for slide in slides]

    def _cell(self, cell: Any) -> str:
        if cell.cell_type == "code":
            return code_html(cell.source) + self._outputs(cell)
        return re.sub(
            r'(?<=<img src=")[^"]+',
            lambda address: self._embedded(address[0], cell),
            markdown_html(folded(cell)),
        )

    def _outputs(self, cell: Any) -> str:
        before = len(self.pictures)
        outputs = filter(None, map(self._output, cell.outputs))
        # The tab stop lets a keyboard scroll an output that is wider than the page.
        shown = "".join(f'<div class="out" tabindex="0">{output}</div>' for output in outputs)
        if shown and tagged(cell, "answer"):
            return f'<details class="result"><summary>Show the result</summary>{shown}</details>'
        self.covers += list(self.pictures)[before:]
        return shown

    def _embedded(self, address: str, cell: Any) -> str:
        """A lecturer's own picture, pasted into a cell or kept beside the notebook."""
        name = unquote(unescape(address))
        for kind, data in cell.get("attachments", {}).get(name.split(":")[-1], {}).items():
            return f"data:{kind};base64,{data}"
        file = self.path.parent / name
        if ":" in name or mimetypes.guess_type(name)[0] not in PICTURES or not file.is_file():
            return address
        return self._keep(file.read_bytes(), file.suffix[1:])

    def _output(self, output: Any) -> str:
        if output.output_type == "error":
            return text_html(f"{output.ename}: {output.evalue}")
        if output.output_type == "stream":
            return text_html(output.text)
        still, moving = self._still(output.data, output.metadata), output.data.get(OFFLINE)
        return f"{moving}<noscript>{still}</noscript>" if moving else still

    def _still(self, data: dict[str, str], metadata: dict[str, Any]) -> str:
        if "text/html" in data:
            return data["text/html"]
        if "text/markdown" in data:
            return markdown_html(data["text/markdown"])
        for kind, suffix in PICTURES.items():
            if kind in data:
                content = data[kind].encode() if suffix == "svg" else base64.b64decode(data[kind])
                file = self._keep(content, suffix)
                words = metadata.get(kind, {}).get("alt") or data.get("text/plain", "")
                return f'<a href="{file}"><img src="{file}" alt="{escape(words)}"></a>'
        return text_html(data.get("text/plain", ""))

    def _keep(self, content: bytes, suffix: str) -> str:
        name = f"pictures/{self.path.stem}-{len(self.pictures) + 1}.{suffix}"
        self.pictures[name] = content
        return quote(name)


def text_html(text: str) -> str:
    uncoloured = re.sub(r"\x1b\[[\d;]*m", "", text)
    return f"<pre>\n{escape(uncoloured)}</pre>" if text.strip() else ""
