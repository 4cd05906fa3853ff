"""The stepper as a web page. It holds all its steps, so it needs no kernel."""

from __future__ import annotations

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from sys import maxsize
from typing import Any

from ..games.picture import picture_of
from ..tracing.trace import Trace
from .boards import picture_scene
from .captions import small_print
from .figure import Figure, figure
from .svg import svg

_BOARD_WORDS = 17  # large type, so that the board can shrink to fit and still be read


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
    owners, stops = {path: owner for owner, path in drawn.nodes.items()}, set(t.stops)
    return {
        "svg": svg(drawn.scene, live=True),
        "leastScale": drawn.scene.least_scale,
        "title": drawn.scene.title,
        "words": [span[: 2 if span[2] == maxsize else 3] for span in drawn.scene.words],
        **_boards(t, drawn.steps),
        "focus": [owners[t.events[step].path] for step in drawn.steps],
        "listing": t.listing,
        "steps": list(drawn.steps),
        "sentences": [t.explain(step) for step in drawn.steps],
        "lit": [t.lines_at(step) for step in drawn.steps],
        "stops": [i for i, step in enumerate(drawn.steps) if step in stops],
        "stopName": t.stop_name,
        "summary": t.summary(),
        "note": small_print(t, next(iter(drawn.spots))),
    }


def _boards(t: Trace, steps: Sequence[int]) -> dict[str, Any]:
    """The large boards, each once, and which of them each step shows."""
    states = [] if t.tree.written_out else [t.position(step) for step in steps]
    # By identity: equal positions can have different last moves.
    pictures = {key: picture_of(state) for key, state in {id(s): s for s in states}.items()}
    scenes = {key: picture_scene(p, _BOARD_WORDS) for key, p in pictures.items() if p}
    places = {key: place for place, key in enumerate(scenes)}
    sizes = [(scene.width, scene.height, scene.least_scale) for scene in scenes.values()]
    return {
        "boards": [svg(scene) for scene in scenes.values()],
        "boardAt": [places.get(id(state)) for state in states],
        "boardSize": [max(each) for each in zip((1, 1, 0), *sizes, strict=True)],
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
        '<body style="margin: 16px; font-size: 17px; --c4-room: calc(100vh - 32px)">\n'
        f'<main aria-label="{escape(t.algorithm)}, step by step">{stepper}</main>\n'
        '<script>document.querySelector(".c4-stepper").focus();</script>\n</body>\n</html>\n'
    )
