"""Rows of text as columns. pandas does the parsing."""

import io
from collections.abc import Collection, Iterator
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from softnb.data.grid import MAX_CELLS, Grid, check_cells

GAPS = ("", "NA", "NaN", "?")  # A column of numbers with any other word in it is read as text.
PIECE = 20_000  # characters for each column. pandas is slower on a large text all at once.


def parse(
    grid: Grid, first: int, floats: list[bool], mark: str, missing: Collection[str], cut: bool
) -> list[np.ndarray]:
    """The columns from row `first` on: floats where `floats` says so and the cells allow, or text.

    A row with too many cells is `cut` short, or else raises pandas' ParserError.
    """
    # A first row of our own sets each column's type, and the width that pandas holds the rest to.
    top = grid.separator.join(['"0e0"' if it else '"text"' for it in floats]) + "\n"
    width, parts, rows = len(floats), list[list[np.ndarray]](), 0
    for piece in _pieces(grid, grid.start_of(first), PIECE * (width + 20)):
        gaps = [it for it in GAPS if it in missing and it[:1] in piece]
        columns = _read(
            top + piece,
            MAX_CELLS // width + 2,
            sep=r"\s+" if grid.separator == " " else grid.separator,
            usecols=range(width) if cut else None,
            decimal=mark or "\1",  # With no mark to go by, only whole numbers are plain.
            na_values=dict.fromkeys(compress(range(width), floats), gaps),
            skipinitialspace=" " in piece and '"' in piece,
        )
        if (plain := [it.dtype == float for it in columns]) != floats:
            return parse(grid, first, plain, mark, missing, cut)
        parts.append(columns)
        rows += len(columns[0])
        check_cells(grid.name, rows * width)
    return list(map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]


def _pieces(grid: Grid, start: int, size: int) -> Iterator[str]:
    """Whole rows, about `size` characters at a time."""
    text = grid.text
    while start < len(text):
        piece = text[start : text.find("\n", start + size) + 1 or None]
        if '"' in piece and piece.count('"') % 2:  # A stray mark, or the cut is inside a cell.
            grid.check_quotes()
            piece = text[start:]
        yield piece
        start += len(piece)


def _read(text: str, most_rows: int, **options: Any) -> list[np.ndarray]:
    with pd.read_csv(
        io.BytesIO(text.encode()),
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
