"""Writes every table of results in the docs.

    python benches/tables.py WORK_FOLDER DATA_FOLDER [TABLE ...]

A table stands between the lines `<!-- table NAME -->` and `<!-- end -->`. With no names all are written, which takes
about three hours of CPU. Finished runs in WORK_FOLDER are used again, so empty it when the code has changed.
DATA_FOLDER holds the real data that docs/verdicts.md lists.

First run `cargo build --release --workspace --bins --examples`. The timings of peers need numpy, scipy, numba, pandas
and statsmodels, the groups' tables need pymc, and the firmware's tables need what its `check` does.
"""

import re
import sys
from pathlib import Path

import group_tables
import paper_tables
import printed_tables
import real_tables
import rival_tables
import simulated_tables
import trajectory_tables
from studies import ROOT, Table

MODULES = [group_tables, paper_tables, printed_tables, real_tables, rival_tables, simulated_tables, trajectory_tables]
STUDIES = {name: study for module in MODULES for name, study in module.TABLES.items()}


def markdown(rows: Table) -> str:
    header = list(dict.fromkeys(column for row in rows for column in row))
    lines = [header, *([str(row.get(column, "")) for column in header] for row in rows)]
    first, *rest = (f"| {' | '.join(cells)} |\n" for cells in lines)
    return "".join([first, "|" + "---|" * len(header) + "\n", *rest])


def write(name: str, rows: Table) -> None:
    place = re.compile(rf"(?<=<!-- table {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    (page,) = (page for page in ROOT.glob("docs/*.md") if place.search(page.read_text()))
    page.write_text(place.sub(lambda _: markdown(rows), page.read_text(), count=1))


def main(work: Path, data: Path, names: list[str]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "data").exists():
        (work / "data").symlink_to(data)
    for name in names or STUDIES:
        write(name, STUDIES[name](ROOT / "target/release/arm", work))
        print(name, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:])
