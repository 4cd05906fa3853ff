"""A practice problem to click and type on. All the marking is done here, not in the page."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from traitlets import Dict

from ..draw.svg import svg
from ..exams.levels import LEVELS
from ..exams.mistakes import Mistake
from ..exams.practice import Problem, practice
from .base import Widget, bundle

_HOW = {
    "cuts": "Click an edge to cut it. The other boxes are optional: what you put in them is marked "
    "as it stands when the node returns. Type inf for ∞.",
    "windows": "Click an edge to cut it. Type inf for ∞, and <=2 for a bound if you wish.",
}


class Practice(Widget):
    """`problem` is the one on show. The page knows a node by its place in `_paths`."""

    _esm = bundle("keys.js", "practice.js")
    _css = bundle("practice.css")
    _sheet = Dict().tag(sync=True)
    _reply = Dict().tag(sync=True)

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self._replies = 0
        self._pose(problem)
        self.on_msg(self._act)

    def _pose(self, problem: Problem) -> None:
        self.problem, drawn, tree = problem, problem.blank(), problem.solution.tree
        self._paths = list(drawn.spots)
        self._hinted: Mistake | None = None
        nodes = []
        for path, spot in drawn.spots.items():
            boxes = (
                ["value", *["alpha", "beta"] * problem.prunes] if tree.nodes[path].children else []
            )
            nodes.append(
                {
                    "name": tree.called(tree.nodes[path]),
                    "parent": self._paths.index(path[:-1]) if path else None,
                    "edge": spot.edge if problem.prunes else (),
                    "shape": spot.shape[:4],
                    "boxes": {box: getattr(spot, box)[:4] for box in boxes},
                }
            )
        self._sheet = {
            "question": problem.question,
            "notes": f"{_HOW.get(problem.ask, '')} {problem.small_print}".strip(),
            "svg": svg(drawn.scene.at(0), live=True),
            "size": [drawn.scene.width, drawn.scene.height],
            "nodes": nodes,
            "hints": problem.hints,
            "seed": problem.seed,
            "level": problem.level,
            "levels": {number: level.name for number, level in LEVELS.items()},
        }

    def _act(self, _: object, message: dict[str, Any], buffers: object) -> None:
        problem = self.problem
        if message["do"] == "new":
            seed = problem.seed if isinstance(problem.seed, int) else 0
            same = message["level"] == problem.level
            options = {**asdict(problem.convention), "first": problem.tree.turn}
            options |= {"hints": problem.hints, "ask": problem.ask if same else None}
            return self._pose(practice(seed + same, message["level"], **options))
        try:
            reply = self._answer(message)
        except ValueError as error:
            reply = {"kind": "wrong", "text": f"Cannot mark it: {error}."}
        self._replies += 1  # so that the same reply, given again, still reaches the page
        self._reply = {**reply, "number": self._replies}

    def _answer(self, message: dict[str, Any]) -> dict[str, Any]:
        problem = self.problem
        if message["do"] == "solution" and problem.hints:
            return {"kind": "solution", "svg": problem.solution._repr_svg_()}
        typed = {self._paths[int(node)]: boxes for node, boxes in message["typed"].items()}
        values = {path: boxes.get("value") for path, boxes in typed.items()}
        windows = {path: (b.get("alpha"), b.get("beta")) for path, b in typed.items()}
        cuts = [self._paths[node] for node in message["cuts"]]
        mistakes = problem.mistakes(None, cuts, values, windows if problem.prunes else None)
        if (mistake := next(iter(mistakes), None)) is None:
            return {"kind": "right", "text": problem.verdict(None).message}
        if message["do"] == "mark" or not problem.hints:
            kind, text = "hint" if mistake.blank else "wrong", problem.verdict(mistake).message
            told = problem.hints
        else:  # a nudge first, and the step itself if they ask again
            told, self._hinted = mistake == self._hinted, mistake
            kind, text = "hint", f"Hint: {mistake.reason if told else mistake.nudge}"
        path, box = (
            (mistake.node, "value")
            if mistake.box == "edge" and not told
            else (mistake.path, mistake.box)
        )
        return {"kind": kind, "text": text, "node": self._paths.index(path), "box": box}

    def still(self) -> str:
        return self.problem.picture()._repr_svg_()

    def __repr__(self) -> str:
        return repr(self.problem)
