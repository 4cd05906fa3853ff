"""An exam sheet as a PDF, and its worked key."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from secrets import randbelow
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from ..draw.pages import Pages
from ..draw.palette import MUTED
from ..draw.scene import Scene
from ..games.state import Turn
from ..games.tree import GameTree
from ..support.dice import Dice
from ..support.files import write_whole
from ..tracing.convention import Convention
from ..tracing.words import counted, one_line
from .levels import LEVELS, ORDERING
from .practice import own_tree, player
from .questions import TITLES, Question, question
from .variants import alike, like

File = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class Sheet:
    """The two files. It shows itself as the sheet's first page."""

    path: Path
    key: Path
    first_page: Scene

    def __repr__(self) -> str:
        return f"<Sheet: {self.path.name}, with its key in {self.key.name}>"

    def _repr_svg_(self) -> str:
        return self.first_page._repr_svg_()


def sheet(
    path: File,
    questions: Iterable[str | tuple[str, Any]] = tuple(TITLES),
    *,
    variants: int = 1,
    seed: int | None = None,
    level: int | None = None,
    title: str = "Adversarial search",
    key: File | None = None,
    paper: str = "a4",
    first: Turn | str | None = None,
    prune_on_equal: bool = True,
    update: str = "before",
    returns: str = "value",
) -> Sheet:
    """Write the sheet to `path` and the key beside it, as NAME-key.pdf.

    A question is "values", "cuts", "windows", "order" or "expectations", or a pair such as
    ("cuts", tree). `level` is 2, 3 or 4, for generated trees with cuts. Without a seed one is
    drawn; only the key shows it.
    """
    files = _files(path, key)
    convention, pages, key_pages = (
        Convention(prune_on_equal, update, returns),
        Pages(paper),
        Pages(paper),
    )
    seed = randbelow(10**9) if seed is None else seed
    papers = exam(questions, variants, seed, level, first, convention)
    for letter, asked in zip(ascii_uppercase, papers, strict=False):
        variant = f"Variant {letter}" * (variants > 1)
        _write_sheet(pages, one_line(title), variant, asked)
        _write_key(key_pages, one_line(title), variant, asked, seed)
    for file, content in zip(files, [pages.pdf(), key_pages.pdf()], strict=True):
        write_whole(file, content)
    return Sheet(*files, pages.scene().at(0))


def exam(
    questions: Iterable[str | tuple[str, Any]],
    variants: int,
    seed: int,
    level: int | None,
    first: Turn | str | None,
    convention: Convention,
) -> list[list[Question]]:
    """The questions of each variant."""
    if not isinstance(variants, Integral) or not 1 <= variants <= 26:
        raise ValueError(f"variants={variants!r} is out of range; pass 1 to 26")
    if not isinstance(seed, Integral):
        raise ValueError(f"seed={seed!r} is no whole number; pass one, or leave it out")
    if level not in (None, 2, 3, 4):
        raise ValueError(f"level={level!r} has no cuts; pass 2 (shallow), 3 (deep) or 4 (ties)")
    levels = {"values": 1, "cuts": level or 3, "windows": level or 2, "expectations": 5}
    columns = []
    for number, asked in enumerate([questions] if isinstance(questions, str) else questions, 1):
        kind, given = _kind_and_tree(asked)
        dice = Dice("sheet", int(seed), number)
        try:
            if given is None:
                source = LEVELS[levels[kind]] if kind in levels else ORDERING
                trees = alike(kind, source.trees(dice, player(first)), variants, convention)
            else:
                trees = like(kind, own_tree(given, first), variants, convention, dice)
            columns.append([question(kind, tree, convention) for tree in trees])
        except ValueError as error:
            raise type(error)(f"question {number}: {error}") from None
    if not columns:
        raise ValueError(f"the sheet has no questions; choose from {', '.join(TITLES)}")
    return [list(row) for row in zip(*columns, strict=True)]


def _kind_and_tree(asked: Any) -> tuple[str, GameTree | None]:
    kind, tree = asked if isinstance(asked, tuple | list) and len(asked) == 2 else (asked, None)
    if not isinstance(kind, str) or kind not in TITLES:
        raise ValueError(
            f"{kind!r} is no kind of question; use {', '.join(TITLES)}, and put your own tree "
            'after its kind, as in ("cuts", tree)'
        )
    return kind, tree


def _files(path: File, key: File | None) -> tuple[Path, Path]:
    main = Path(path)
    files = main, main.parent / f"{main.stem}-key.pdf" if key is None else Path(key)
    for file in files:  # before either is written, so that a sheet never lacks its key
        if file.suffix.lower() != ".pdf":
            raise ValueError(f"a sheet and its key are PDFs; end {file} with .pdf")
        if not file.expanduser().parent.is_dir():
            raise ValueError(f"cannot save {file}: its folder does not exist; create it first")
    if files[0].resolve() == files[1].resolve():
        raise ValueError(f"the key would overwrite the sheet, {main}; give it another name")
    return files


def _write_sheet(pages: Pages, title: str, variant: str, questions: Sequence[Question]) -> None:
    pages.start(variant and f"{variant}, ")
    total = counted(sum(each.marks for each in questions), "mark")
    name = pages.text("Name: " + "_" * 48, right=total)
    pages.add([pages.text(title, 20, right=variant, bold=True), pages.gap(12), name, pages.gap(12)])
    for number, each in enumerate(questions, 1):
        blocks = _opening(pages, number, each) + [pages.picture(each.blank)]
        for letter, part in zip(ascii_lowercase, each.parts, strict=False):
            blocks.append(pages.text(f"({letter}) {part.asked}", right=f"[{part.marks}]"))
            blocks += [pages.gap(24, ruled=True)] * part.lines
        pages.add(blocks)
        pages.y += 18


def _write_key(
    pages: Pages, title: str, variant: str, questions: Sequence[Question], seed: int
) -> None:
    pages.start(f"Key{variant and f' to variant {variant[-1]}'}, ")
    total = counted(sum(each.marks for each in questions), "mark")
    again = pages.text(
        f"Seed {seed}. The same seed and options make this sheet again.", right=total
    )
    pages.add([pages.text(f"Key: {title}", 20, right=variant, bold=True), again, pages.gap(12)])
    for number, each in enumerate(questions, 1):
        blocks = [*_opening(pages, number, each), pages.picture(each.solved)]
        for letter, part in zip(ascii_lowercase, each.parts, strict=False):
            asked = pages.text(f"({letter}) {part.asked}", 12, right=f"[{part.marks}]", bold=True)
            working = [pages.text(line, 12, indent=22) for line in part.working]
            scheme = pages.text(part.scheme, 12, indent=22, colour=MUTED)
            blocks += [asked, *working, *[scheme] * bool(part.scheme)]
        pages.add(blocks)
        pages.y += 18


def _opening(pages: Pages, number: int, each: Question) -> list[Scene]:
    return [
        pages.text(f"{number}. {each.title}", 16, right=counted(each.marks, "mark"), bold=True),
        pages.text(f"{each.intro} {each.rules}"),
    ]
