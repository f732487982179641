"""`load_table` beside `pandas.read_csv`, on clean files."""

import csv
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from timing import header, once, row

from softnb import load_table

SIZES = [(150, 4), (2000, 12), (20_000, 12), (200_000, 3), (200_000, 12), (2000, 500)]


def table(rows: int, features: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(50, 9, (rows, features)).round(4)).add_prefix("f")
    return frame.assign(kind=random.choice(["red", "white", "rosé"], rows))


def race(name: str, frame: pd.DataFrame, path: Path, **saved: Any) -> None:
    """The best of each, taking turns for a second or five rounds."""
    frame.to_csv(path, **{"index": False} | saved)
    told = {option: saved[option] for option in ("sep", "decimal", "header") if option in saved}
    label = frame.columns.get_loc("kind") + saved.get("index", 0) if "kind" in frame else None
    jobs = [partial(pd.read_csv, path, **told), partial(load_table, path, label)]
    times: list[list[float]] = []
    while len(times) < 5 or np.sum(times) < 1000:
        times.append([once(job)[0] for job in jobs])
    peer, ours = np.min(times, axis=0)
    row(name, peer, ours, f"{ours / peer:.1f}×")


if __name__ == "__main__":
    header("Rows × features", "read_csv, ms", "load_table, ms", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        path, usual = Path(folder, "table.csv"), table(30_000, 8)
        for rows, features in SIZES:
            race(f"{rows:,} × {features}", table(rows, features), path)
        race("30,000 × 8, integers", usual.astype(dict.fromkeys(usual.columns[:-1], int)), path)
        race("30,000 × 8, a text id", usual.assign(name="case " + usual.index.astype(str)), path)
        race("30,000 × 8, no label", usual.drop(columns="kind"), path)
        race("30,000 × 8, semicolons and decimal commas", usual, path, sep=";", decimal=",")
        gaps = np.random.default_rng(1).random(usual.shape) < 0.05
        race("30,000 × 8, 5% gaps", usual.mask(gaps), path)
        race("30,000 × 8, Windows line ends", usual, path, lineterminator="\r\n")
        quoted = {"index": True, "quoting": csv.QUOTE_NONNUMERIC}
        race("30,000 × 8, quoted row names, as from R", usual.rename(index=str), path, **quoted)
        race("180 × 13, no header", table(180, 13), path, header=None)
