"""Rows of text as columns. pandas does the parsing."""

import io
from collections.abc import Collection, Iterator
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from softnb.data.grid import MAX_CELLS, Grid, check_cells

PIECE = 20_000  # characters for each column. pandas is slower on a large text all at once.
_TEXT = np.dtype(object)


def parse(
    grid: Grid, first: int, floats: list[bool], mark: str, gaps: Collection[str], cut: bool
) -> list[np.ndarray]:
    """The columns from row `first` on: floats where `floats` says so and the cells allow, or text.

    A row with too many cells is `cut` short, or else raises pandas' ParserError.
    """
    width, parts, rows = len(floats), list[list[np.ndarray]](), 0
    # A first row of our own makes whole numbers floats, and sets the width that pandas enforces.
    top = grid.separator.join(['"0e0"'] * width)
    for piece in _pieces(grid, grid.start_of(first), PIECE * (width + 20)):
        possible = [it for it in gaps if it[:1].encode() in piece]  # pandas spends time on each
        columns = _read(
            f"{top}\n".encode() + piece,
            MAX_CELLS // width + 2,
            sep=r"\s+" if grid.separator == " " else grid.separator,
            usecols=range(width) if cut else None,
            decimal=mark or "\1",  # With no mark to go by, only whole numbers are plain.
            dtype={j: _TEXT for j in range(width) if not floats[j]},
            na_values=dict.fromkeys(compress(range(width), floats), possible),
            skipinitialspace=b" " in piece and b'"' in piece,
        )
        if (plain := [it.dtype == float for it in columns]) != floats:
            return parse(grid, first, plain, mark, gaps, cut)
        if b'"' in piece and _count(piece[:-1], b"\n") >= len(columns[0]):
            grid.check_quotes()  # Two stray marks would have swallowed the rows between them.
        parts.append(columns)
        rows += len(columns[0])
        check_cells(grid.name, rows * width)
    return list(map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]


def _pieces(grid: Grid, start: int, size: int) -> Iterator[bytes]:
    """Whole rows, about `size` characters at a time."""
    text = grid.text
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        piece = text[start:end].encode()
        if _count(piece, b'"') % 2:  # A mark is stray, or the cut is inside a cell.
            grid.check_quotes()
            end, piece = len(text), text[start:].encode()
        yield piece
        start = end


def _count(text: bytes, sign: bytes) -> int:
    """As `text.count(sign)`, and several times as fast."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == sign[0])) if sign in text else 0


def _read(text: bytes, most_rows: int, **options: Any) -> list[np.ndarray]:
    with pd.read_csv(
        io.BytesIO(text),
        engine="c",
        compression=None,
        header=None,
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,  # or pandas would skip its checks on some rows
        iterator=True,
        **options,
    ) as reader:
        # Making a DataFrame and taking it apart again costs more than parsing a small file.
        # `_engine` is not public, so pyproject.toml admits only the tested releases of pandas.
        _, _, columns = reader._engine.read(most_rows)
    return [np.asarray(cells)[1:] for cells in columns.values()]
