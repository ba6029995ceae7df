"""What the studies share: running programs once, and reading their tables."""

import csv
import resource
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).parent.parent
TEN = ["IBM1", "IBM2", "ICM1", "ICM2", "SE", "SG", "SEP", "SGP", "SEL", "SGL"]
DESIGNS = ["frequency-shift", "mean-shift", "variance-shift"]

Row = dict[str, str]
Table = list[dict[str, object]]
# From the command `arm` and the folder for finished runs, to a table's rows.
Study = Callable[[Path, Path], Table]


def run(arm: Path, out: Path, *arguments: object) -> Path:
    """Runs a command on one thread into `out`, unless that folder has its results already, and notes its CPU time."""
    if not (out / "run.json").exists():
        flags = ["--threads", "1", "--out", out, "--overwrite"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([str(word) for word in (arm, *arguments, *flags)], capture_output=True, check=False)
        Path(f"{out}.seconds").write_text(str(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
    return out


def output(kept: Path, *command: object, folder: Path = ROOT) -> str:
    """What a command prints, unless the file `kept` has that already."""
    if not kept.exists():
        done = subprocess.run(list(map(str, command)), cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
        kept.write_text(done.stdout)
    return kept.read_text()


def read(folder: Path, name: str) -> list[Row]:
    with (folder / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def where(rows: Iterable[Row], **cells: str) -> list[Row]:
    return [row for row in rows if all(row[column] == cell for column, cell in cells.items())]


def share(holds: Iterable[bool]) -> str:
    cases = list(holds)
    return f"{sum(cases):,} of {len(cases):,} ({sum(cases) / len(cases):.1%})" if cases else ""
