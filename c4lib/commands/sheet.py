"""Make a printable exam sheet, and a separate worked key.

c4lib sheet -o exam.pdf
c4lib sheet cuts windows --variants 3 --seed 7 --no-prune-on-equal -o quiz.pdf
c4lib sheet values "cuts=[[3, 12, 8], [2, 4, 6], [14, 5, 2]]" order=tree.txt -o own.pdf
"""

from __future__ import annotations

import argparse
import os

import c4lib

from .draw import read_source

KINDS = ("values", "cuts", "windows", "order", "expectations")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "questions",
        nargs="*",
        metavar="KIND[=TREE_OR_FILE]",
        help=f"{', '.join(KINDS)}, on a generated tree or on yours (default: one of each); "
        "a tree alone asks for its cuts, or its expectations",
    )
    add("-o", "--output", default="sheet.pdf", metavar="FILE", help="default: sheet.pdf")
    add("--key", metavar="FILE", help="default: beside the sheet, as NAME-key.pdf")
    add("--variants", type=int, default=1, metavar="N", help="of equal difficulty, up to 26")
    add("--seed", type=int, metavar="N", help="default: a new one; only the key shows it")
    add("--level", type=int, choices=(2, 3, 4), help="cuts that are shallow, deep, or on ties")
    add("--title", default="Adversarial search")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4")

    add = parser.add_argument_group("conventions").add_argument
    add("--first", type=str.lower, choices=("max", "min"), help="who moves first (default: max)")
    add("--no-prune-on-equal", action="store_true", help="cut only when beta < alpha")
    add("--update", choices=("before", "after"), default="before", help="the test for a cut")
    add("--returns", choices=("value", "bound"), default="value", help="what a cut node returns")


def run(args: argparse.Namespace) -> None:
    saved = c4lib.sheet(
        args.output,
        [read_question(text) for text in args.questions or KINDS],
        variants=args.variants,
        seed=args.seed,
        level=args.level,
        title=args.title,
        key=args.key,
        paper=args.paper,
        first=args.first,
        prune_on_equal=not args.no_prune_on_equal,
        update=args.update,
        returns=args.returns,
    )
    print(f"Saved {saved.path} and {saved.key}")


def read_question(text: str) -> str | tuple[str, str]:
    from ..exams.practice import has_chance

    kind, _, source = text.partition("=")
    if kind in KINDS:
        return (kind, read_source(source)) if source else kind
    if kind.isalpha() and not os.path.isfile(text):
        raise ValueError(f"{kind!r} is no kind of question; use {', '.join(KINDS)}")
    tree = read_source(text)
    return "expectations" if has_chance(c4lib.GameTree(tree)) else "cuts", tree
