"""Short phrases for notes and errors."""

from collections.abc import Mapping, Sequence


def listed(noun: str, items: Sequence[object], most: int = 6) -> str:
    """Such as "row 3", "rows 3, 5", or "rows 1, 2, 3, 4, 5, 6 and 9 more"."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    noun += "s" if noun and len(items) > 1 else ""
    return f"{noun} {', '.join(map(repr, items[:most]))}{rest}".strip()


def counted(count: int, noun: str) -> str:
    """Such as "1 row" or "1,599 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(row: Sequence[str]) -> str:
    """The start of a row, to recognize it by."""
    text = " ".join(filter(None, row))
    return repr(text if len(text) <= 50 else text[:49] + "…")


def skipped(why: str, rows: Mapping[int, Sequence[str]], most: int = 10) -> list[str]:
    """A note for each of the first few skipped `rows`, and one for the rest."""
    numbers = list(rows)
    notes = [f"Skipped {why}: row {n}, {quoted(rows[n])}." for n in numbers[:most]]
    return [*notes, f"Skipped too: {listed('row', numbers[most:])}."] if numbers[most:] else notes
