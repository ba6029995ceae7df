"""What the studies of verdicts and of real fits share: running the command, reading its tables and printing others."""

import csv
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

Row = dict[str, str]
TEN = ["IBM1", "IBM2", "ICM1", "ICM2", "SE", "SG", "SEP", "SGP", "SEL", "SGL"]


def run(arm: Path, out: Path, *arguments: object) -> Path:
    """Runs a command on one thread into the folder `out`, unless that has its results already."""
    if not (out / "run.json").exists():
        flags = ["--threads", "1", "--out", out, "--overwrite"]
        subprocess.run([str(word) for word in (arm, *arguments, *flags)], capture_output=True, check=False)
    return out


def read(folder: Path, name: str) -> list[Row]:
    with (folder / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def share(holds: Iterable[bool]) -> str:
    cases = list(holds)
    return f"{sum(cases)} of {len(cases)} ({sum(cases) / len(cases):.1%})" if cases else ""


def show(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table in Markdown."""
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print()
