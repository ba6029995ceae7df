"""Checks that every table reads back with the right types and values, by the lines that the manual gives.

python .ci/read_back.py ARM
"""

import csv
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parent.parent
SUBJECTS = ["NA", "007", "7"]
FIT = "--variants ICM2,SE"
SAVED = [
    f"fit trials.csv {FIT} --held-out --folds 2 --response-bias",
    "sample trials.csv --variant ICM2+luce --ess 400",
    "sample trials.csv --hierarchical --variant ICM2 --effect threshold~scale(trial)",
    f"recover trials.csv {FIT} --subjects 2",
    "bounds trials.csv",
    "trajectories trials.csv --learners adaptive --runs 20",
]
PRINTED = ["score trials.csv --fits fit", "simulate"]
# These must come back as given, whatever their cells look like.
KINDS = {"subject": str, "variant": str, "converged": bool, "best_bic": bool, "bic": float, "log_likelihood": float}

# Prints a line for each column: its name, its class and its cells.
R_DUMP = r"""
for (name in names(table)) {
    cells <- table[[name]]
    text <- if (is.numeric(cells)) sprintf("%.17g", as.double(cells)) else as.character(cells)
    cat(path, name, class(cells), ifelse(is.na(cells), "", text), sep = "\t"); cat("\n")
}
"""

Cell = str | float | bool | None
Table = dict[str, list[Cell]]


def documented(language: str, call: str) -> str:
    """The line of docs/results.md that makes this call."""
    (line,) = re.findall(rf"```{language}\n({re.escape(call)}\(.*)\n```", (ROOT / "docs/results.md").read_text())
    return str(line)


def write_results(arm: Path, folder: Path) -> None:
    header, *rows = (ROOT / "arm-cli/tests/files/clean.csv").read_text().splitlines()
    trials = [row.removeprefix("7,") for row in rows if row.startswith("7,")]
    lines = [f"{name},{row},{45 + index % 7}" for name in SUBJECTS for index, row in enumerate(trials)]
    (folder / "trials.csv").write_text("\n".join([f"{header},criterion", *lines]))
    for command in SAVED + PRINTED:
        name, *flags = command.split()
        flags += ["--out", "group" if "--hierarchical" in flags else name] * (command in SAVED)
        done = subprocess.run([arm, name, *flags], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}: {done.stderr}"
        if command in PRINTED:
            (folder / name).mkdir()
            (folder / name / "printed.csv").write_text(done.stdout)


def typed(cells: list[str], kind: type) -> list[Cell]:
    return [None if cell == "" else cell == "TRUE" if kind is bool else kind(cell) for cell in cells]


def as_written(path: Path) -> Table:
    """The table, with each column as the strictest kind that all its cells can be."""
    header, *rows = csv.reader(path.read_text().splitlines())
    table = {}
    for name, *cells in zip(header, *rows, strict=True):
        filled = set(cells) - {""}
        assert not filled & {"true", "false"}, f"{path}: {name}"
        is_number = all(re.fullmatch(r"-?(inf|[\d.]+(e-?\d+)?)", cell) for cell in filled)
        table[name] = typed(
            cells, KINDS.get(name, bool if filled <= {"TRUE", "FALSE"} else float if is_number else str)
        )
    return table


def by_pandas(path: Path) -> Table:
    frame = eval(documented("python", "pd.read_csv"), {"pd": pd, "path": path})
    cells = {name: [None if pd.isna(cell) else cell for cell in frame[name].tolist()] for name in frame}
    return {name: [float(cell) if type(cell) is int else cell for cell in column] for name, column in cells.items()}


def by_r(paths: list[Path]) -> dict[Path, Table]:
    script = f"for (path in commandArgs(TRUE)) {{ table <- {documented('r', 'read.csv')}\n{R_DUMP} }}"
    done = subprocess.run(["Rscript", "-", *paths], input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    kinds = {"character": str, "logical": bool, "numeric": float, "integer": float}
    tables: dict[Path, Table] = {path: {} for path in paths}
    for path, name, kind, *cells in (line.split("\t") for line in done.stdout.splitlines()):
        tables[Path(path)][name] = typed(cells, kinds[kind])
    return tables


def is_same(found: Cell, expected: Cell) -> bool:
    # Neither reader rounds the last digits exactly.
    if isinstance(found, float) and isinstance(expected, float):
        return math.isclose(found, expected, rel_tol=1e-11)
    return type(found) is type(expected) and found == expected


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_results(Path(sys.argv[1]).resolve(), folder)
        paths = sorted(folder.glob("*/*.csv"))
        assert as_written(folder / "fit/fits.csv")["subject"][::2] == SUBJECTS
        for path, from_r in by_r(paths).items():
            expected = as_written(path)
            for reader, table in [("R", from_r), ("pandas", by_pandas(path))]:
                assert list(table) == list(expected), f"{reader}, {path}: the columns are {list(table)}"
                for column, cells in expected.items():
                    for found, cell in zip(table[column], cells, strict=True):
                        assert is_same(found, cell), f"{reader}, {path}, {column}: {found!r} for {cell!r}"
        print(f"R and pandas read back {len(paths)} tables.")


if __name__ == "__main__":
    main()
