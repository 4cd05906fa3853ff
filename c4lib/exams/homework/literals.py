"""Answers that were written out, read from a cell's text without running it."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import Any

COMPUTED = object()  # stands for an answer that code worked out

_ARITHMETIC: dict[type, Any] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def statements(source: str) -> list[ast.stmt] | None:
    """A cell's statements, without lines such as `%pip install`. None if it is not Python."""
    for text in (source, re.sub(r"(?m)^\s*[%!].*", "", source)):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(text).body
    return None


def written_out(code: Iterable[ast.stmt]) -> dict[str, Any]:
    """Each variable's last value, or COMPUTED."""
    found: dict[str, Any] = {}
    for statement in code:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            found[statement.name] = COMPUTED
            continue
        for node in ast.walk(statement):
            match node:
                case (
                    ast.Name(name, ast.Store())
                    | ast.alias(_, str(name))
                    | ast.Subscript(ast.Name(name), _, ast.Store())
                    | ast.Attribute(ast.Name(name), "add" | "append" | "extend" | "update")
                ):
                    found[name] = COMPUTED
        with suppress(ValueError, TypeError, ArithmeticError, RecursionError):
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    found[name] = _literal(value)
                case ast.Assign([ast.Tuple(names)], value):
                    found.update(zip(map(ast.unparse, names), _literal(value), strict=True))
    return found


def _literal(node: ast.expr | None) -> Any:
    """As `ast.literal_eval`, but with infinity, arithmetic such as 7/2, and `dict(A=5)`."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) | ast.Attribute(ast.Name(), name) if name.lower() == "inf":
            return inf
        case ast.Call(ast.Name("float"), [ast.Constant(str(text))]):
            return float(text)
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg: _literal(keyword.value) for keyword in keywords}
        case ast.Dict(keys, values):
            return dict(zip(map(_literal, keys), map(_literal, values), strict=True))
        case ast.Tuple(items):
            return tuple(map(_literal, items))
        case ast.List(items) | ast.Set(items):
            return list(map(_literal, items))
        case ast.UnaryOp(sign, operand) if type(sign) in _ARITHMETIC:
            return _ARITHMETIC[type(sign)](_literal(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
            return _ARITHMETIC[type(sign)](float(_literal(left)), float(_literal(right)))
    raise ValueError("not written out")
