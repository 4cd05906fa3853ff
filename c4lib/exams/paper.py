"""From a list of questions to what each variant of an exam says, in the lecturer's own words."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from ..draw.figure import Figure
from ..draw.scene import Scene
from ..games.state import MAX, Path, Turn
from ..support.dice import Dice
from ..tracing.convention import Convention
from ..tracing.words import counted, one_line
from .levels import EXAM_LEVELS, LEVELS
from .questions import KINDS, own_question
from .questions.base import FINISHED, Part, Question
from .variants import alike, like

WIDEST = 1150  # pixels. A page shrinks a wider tree until it is too small to write on.
# Printed keys promise that their seed makes the sheet again. So one variant with a lower seed than
# this keeps the trees of version 1.0, although their best moves are not spread evenly.
NEW_SEEDS = 10**9
_USUAL_LEVELS = {"cuts": 3, "windows": 2}
_PART = {"ask": str, "marks": int, "answer": str, "lines": int}
_WORDS = {"title": str, "text": str, "wording": Mapping, "parts": list | tuple}


@dataclass(frozen=True)
class Printed:
    """One question as it stands on the sheet and in the key."""

    title: str
    intro: str
    parts: Sequence[Part]
    blank: Sequence[Scene] = ()
    solved: Sequence[Scene] = ()

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


@dataclass(frozen=True)
class Exam:
    """The choices that hold for all the questions."""

    variants: int
    seed: int
    level: int | None = None
    first: Turn | None = None
    convention: Convention = Convention()

    def papers(self, questions: Any) -> list[list[Printed]]:
        """The questions of each variant."""
        columns = []
        listed = [questions] if isinstance(questions, str | Mapping) else questions
        for number, asked in enumerate(listed, 1):
            try:
                columns.append(self._column(number, _as_dict(asked)))
            except ValueError as error:
                raise type(error)(f"question {number}: {error}") from None
        if not columns:
            raise ValueError(f"the sheet has no questions; choose from {', '.join(KINDS)}")
        return [list(row) for row in zip(*columns, strict=True)]

    def _column(self, number: int, options: dict[str, Any]) -> list[Printed]:
        """One question, in all its variants."""
        words = _checked({key: options.pop(key) for key in _WORDS if key in options}, _WORDS)
        kind, tree = options.pop("kind", None), options.pop("tree", None)
        if kind is None and tree is None:  # it may be its own part: {"ask": "Why?", "marks": 2}
            words["parts"] = [*[options] * bool(options), *words.get("parts", ())]
            return [_worded(Printed("Written answer", "", []), words)] * self.variants
        posed = self.posed(kind, tree, options, Dice("sheet", self.seed, number))
        column = [_worded(_printed(each), words) for each in posed]
        for warning in _warnings(posed, column[0]):
            warnings.warn(f"question {number}: {warning}", stacklevel=4)
        return column

    def posed(self, kind: str, tree: Any, options: Mapping[str, Any], dice: Dice) -> list[Question]:
        if tree is not None:
            own = own_question(kind, tree, self.first, self.convention, options)
            return like(own, self.variants, dice)
        if options:
            raise ValueError(f"{min(options)!r} is unknown, or only for a tree of your own")

        is_old = self.variants == 1 and self.seed < NEW_SEEDS

        def draw() -> Question:
            if kind not in _USUAL_LEVELS:
                drawn = KINDS[kind].generated(dice, self.first or MAX)
                return replace(drawn, convention=self.convention)
            level = (LEVELS if is_old else EXAM_LEVELS)[self.level or _USUAL_LEVELS[kind]]
            return KINDS[kind](level.tree(dice, self.first or MAX), self.convention)

        return [draw()] if is_old else alike(draw, self.variants, dice)


def _as_dict(asked: Any) -> dict[str, Any]:
    if isinstance(asked, tuple | list) and len(asked) == 2:
        asked = {"kind": asked[0], "tree": asked[1]}
    options = dict(asked) if isinstance(asked, Mapping) else {"kind": asked}
    if "kind" in options and options["kind"] not in list(KINDS):
        raise ValueError(
            f"{options['kind']!r} is no kind of question; use {', '.join(KINDS)}, and put your own "
            'tree after its kind, as in ("cuts", tree)'
        )
    return options


def _warnings(posed: Sequence[Question], printed: Printed) -> Iterator[str]:
    answers = {each.profile()[1:3] for each in posed}
    if len(answers) < len(posed):
        few = f"{len(posed)} variants share {counted(len(answers), 'answer')}"
        yield f"its {few}, apart from the numbers; ask for fewer, or give a larger tree"
    if max(scene.width for scene in printed.blank) > WIDEST:
        yield "a node has so many children that it prints too small to write on; give it fewer"
    elif len(printed.blank) > 1:
        yield f"its tree is too wide for the page, so it is printed in {len(printed.blank)} pieces"


def _printed(posed: Question) -> Printed:
    blank, solved = list(_pieces(posed.blank)), list(_pieces(posed.solved))
    split = " The tree is drawn in pieces: its top first, then what is below each letter."
    intro = f"{posed.intro} {posed.rules}{split * (len(blank) > 1)}"
    return Printed(posed.title, intro, posed.parts(), blank, solved)


def _pieces(draw: Callable[..., Figure], root: Path = ()) -> Iterator[Scene]:
    """The tree from this node down. If it is too wide: its top, then each branch by itself."""
    whole = draw(root=root)
    children = [path for path in whole.spots if len(path) == len(root) + 1]
    branches = [path for path in children if any(below[:-1] == path for below in whole.spots)]
    if whole.scene.width <= WIDEST or not branches:
        yield whole.scene.at(FINISHED)
    else:
        yield draw(root=root, max_leaves=3 * len(children) + 2).scene.at(FINISHED)
        for branch in branches:
            yield from _pieces(draw, branch)


# The lecturer's own words


def _worded(printed: Printed, words: Mapping[str, Any]) -> Printed:
    """`wording` replaces a part's words by its letter, or drops it. `parts` adds more."""
    parts: dict[str, Part | None] = dict(zip(ascii_lowercase, printed.parts, strict=False))
    for letter, text in words.get("wording", {}).items():
        if not (part := parts.get(letter)) or not isinstance(text, str | None):
            raise ValueError(
                f"cannot word part {letter!r} as {text!r}; its parts are {', '.join(parts)}, and "
                "each takes text, or None to leave it out"
            )
        parts[letter] = replace(part, asked=text) if text else None
    kept = [*filter(None, parts.values()), *map(_own_part, words.get("parts", ()))]
    if not 1 <= len(kept) <= len(ascii_lowercase):
        raise ValueError(f"it has {len(kept)} parts; give it 1 to {len(ascii_lowercase)}")
    title, intro = words.get("title", printed.title), words.get("text", printed.intro)
    return replace(printed, title=title, intro=intro, parts=kept)


def _own_part(given: Any) -> Part:
    part = _checked(given if isinstance(given, Mapping) else {"ask": given}, _PART)
    marks, lines = part.get("marks", 1), part.get("lines", 4)
    if not part.get("ask", "").strip() or not (0 <= marks <= 1000 and 0 <= lines <= 100):
        raise ValueError('a part needs "ask", and may have 0 to 1000 "marks" and 0 to 100 "lines"')
    return Part(part["ask"], marks, [part.get("answer", "(No model answer.)")], lines=lines)


def _checked(given: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    for key, value in given.items():
        if key not in types:
            raise ValueError(f"{key!r} is unknown here; use {', '.join(types)}")
        if not isinstance(value, types[key]):
            raise ValueError(
                f"{key!r} cannot be {value!r}; see the example in `c4lib sheet --help`"
            )
    return dict(given)


def paragraphs(text: str) -> list[str]:
    """A user's text, line by line, without the characters that no output can show."""
    return ["".join(map(one_line, line)) for line in text.splitlines() if line.strip()]
