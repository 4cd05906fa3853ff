"""The stepper as a web page. It holds all its steps, so it needs no kernel."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from typing import Any

from ..search.events import Prune
from ..tracing.trace import Trace
from .captions import small_print
from .figure import Figure, figure
from .svg import svg


def _static(*names: str) -> str:
    folder = files("c4lib.draw") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


DOM = _static("dom.js")
SCRIPT, STYLE = DOM + _static("stepper.js"), _static("stepper.css")


def steps_of(t: Trace, drawn: Figure) -> dict[str, Any]:
    """All that stepper.js needs."""
    if not drawn.steps:
        raise ValueError(
            "the search never came to this node, so it has no steps; pass another root"
        )
    return {
        "svg": svg(drawn.scene, live=True),
        "listing": t.listing,
        "steps": list(drawn.steps),
        "sentences": [t.explain(step) for step in drawn.steps],
        "lit": [t.lines_at(step) for step in drawn.steps],
        "cuts": [i for i, step in enumerate(drawn.steps) if isinstance(t.events[step], Prune)],
        "summary": t.summary(),
        "note": small_print(t, next(iter(drawn.spots))),
    }


def fragment(script: str, style: str, call: str, data: object) -> str:
    """HTML that runs `call(element, data)`. Any number of these can share a page."""
    text = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")  # so, never "</script>"
    return (
        f"<div><style>{style}</style><script>{{\n{script}\n"
        f"{call}(document.currentScript.parentElement, {text});\n}}</script></div>"
    )


def page(t: Trace, **view: Any) -> str:
    stepper = fragment(SCRIPT, STYLE, "mountStepper", steps_of(t, figure(t, **view)))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(t.algorithm)}, step by step</title>\n'
        f'<body style="margin: 16px; font-size: 17px">\n{stepper}\n'
        '<script>document.querySelector(".c4-stepper").focus();</script>\n</body>\n</html>\n'
    )
