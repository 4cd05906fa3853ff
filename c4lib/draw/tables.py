"""A small table that shows as HTML in a notebook and as aligned text anywhere else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Table:
    """The first column names the rows. A line break in a cell starts its small print."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def __repr__(self) -> str:
        rows = [[cell.replace("\n", " ") for cell in row] for row in (self.header, *self.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in rows
        ]
        return "\n".join(line.rstrip() for line in [*lines, self.note] if line)

    def _repr_html_(self) -> str:
        head = "".join(_cell("th", cell) for cell in self.header)
        body = "".join(
            f"<tr>{_cell('th', name)}{''.join(_cell('td', cell) for cell in row)}</tr>\n"
            for name, *row in self.rows
        )
        note = f"<p><small>{escape(self.note)}</small></p>" if self.note else ""
        return (
            # The classes keep MathJax away from a name such as $x_1$.
            '<div class="tex2jax_ignore mathjax_ignore"><table style="font-size:1em">\n'
            f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>{note}</div>"
        )


def _cell(tag: str, text: str) -> str:
    main, _, small = escape(text).partition("\n")
    return f"<{tag}>{main}{f'<br><small>{small}</small>' if small else ''}</{tag}>"


class ShownAsTable:
    """A result that shows itself as its `_table()`, in a terminal and in a notebook."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
