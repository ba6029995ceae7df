"""The tables that a benchmark, an example or a test prints."""

import csv
import re
import sys
from pathlib import Path
from statistics import median

from studies import ROOT, Study, Table, output

FIRMWARE = ROOT / "arm-core/examples/response-box"


def cells(text: str) -> list[list[str]]:
    """The cells of each Markdown row in `text`, but for the rules under headers."""
    rows = re.findall(r"\| (.*) \|$", text, re.MULTILINE)
    return [[cell.strip() for cell in row.split("|")] for row in rows]


def table(header: list[str], rows: list[list[str]]) -> Table:
    return [dict(zip(header, row, strict=True)) for row in rows]


def printed(name: str, *command: object, place: int = 0) -> Study:
    """The table in this `place` among those that a command prints. A relative path is of a program beside `arm`."""

    def study(arm: Path, work: Path) -> Table:
        text = output(work / f"{name}.txt", arm.parent / str(command[0]), *command[1:], folder=work)
        header, *rows = [cells(part) for part in text.split("\n\n") if cells(part)][place]
        return table(header, rows)

    return study


def of_tests(target: str, tests: str, header: list[str]) -> Study:
    """The rows that some tests print."""

    def study(_: Path, work: Path) -> Table:
        flags = ["--all-features", "--test", target, tests, "--", "--nocapture", "--test-threads=1"]
        return table(header, cells(output(work / f"{target}-{tests}.txt", "cargo", "test", *flags)))

    return study


def script(name: str) -> tuple[str, Path]:
    return sys.executable, ROOT / "benches" / f"{name}.py"


def bound_peers(_: Path, work: Path) -> Table:
    names = {
        "alcove": ("One ALCOVE run of 200 trials and 200 nodes", "Numba"),
        "linear": ("Linear fit", "statsmodels `Probit`"),
        "quadratic": ("Quadratic fit", "statsmodels `Probit`"),
    }
    rows = list(csv.reader(output(work / "bounds_peers.txt", *script("bounds_peers")).splitlines()))[1:]
    header = ["Work", "Peer", "ms", "Peer's ms", "Times faster", "Difference"]
    return table(header, [[*names[name], *figures] for name, *figures in rows])


def posterior_time(arm: Path, work: Path) -> Table:
    text = output(work / "posterior_time.txt", *script("posterior_time"), arm, "reference/simulated-mean-shift.csv")
    rows = list(csv.DictReader(text.splitlines()))
    tasks = {
        "posterior_s": "`arm sample`, from reading the file to the report, with R-hat below 1.01 and ESS above 1,000",
        "direct_fit_s": "One point estimate by the paper's method, compiled with Numba (`benches/baseline.py`)",
    }
    return [
        {"Task, for SGP": task, "Median seconds a subject": f"{median(float(row[key]) for row in rows):.2f}"}
        for key, task in tasks.items()
    ]


def million_trials(_: Path, work: Path) -> Table:
    command = ["cargo", "test", "--test", "million", "--", "--nocapture"]
    lines = re.findall(
        r"(\S+e\S+) (\S+e\S+) (\S+e\S+) .*retention=([\d.]+)", output(work / "million.txt", *command, folder=FIRMWARE)
    )
    header = [
        "Retention",
        "An activation, relative to max(1, value)",
        "A trial's log-likelihood",
        "The mean log-likelihood",
    ]
    retentions = sorted({line[3] for line in lines})
    return table(
        header,
        [[it, *(max((line[k] for line in lines if line[3] == it), key=float) for k in range(3))] for it in retentions],
    )


def live_comparison(arm: Path, work: Path) -> Table:
    orders = {
        "Categories": "Random, from the categories (means 40 and 60, SD 6.67)",
        "Uniform": "Random, from 20, 25, ..., 80",
        "Suggested": "Suggested, from 20, 25, ..., 80",
    }
    return [
        {
            "Stimuli": orders[row["order"]],
            "Median trials": row["median_trials"],
            "Mean (standard error)": f"{row['mean_trials']} ({row['standard_error']})",
            "Right model": f"{float(row['share_right']):.1%}",
        }
        for row in csv.DictReader(output(work / "live.txt", arm.parent / "examples/live_comparison").splitlines())
    ]


LAPSES = ["lapse_cost", "lapse_gaps", "wild_times", "deadlines"]
TABLES: dict[str, Study] = {
    **{name: printed("lapses", "examples/lapses", place=place) for place, name in enumerate(LAPSES)},
    "posterior_coverage": printed("coverage", "coverage", "SGP", 500),
    "rival_speed": printed("rivals", "rivals"),
    "peers": printed("peers", *script("side_by_side"), "--direct-fit", "--also", "data/orientation.csv"),
    "wide": printed("wide", *script("wide")),
    "firmware": printed("firmware", FIRMWARE / "check"),
    "extension_recovery": of_tests("extensions", "recovery", ["Parameter", "True", "Recovered"]),
    "six_types": of_tests("models", "classic", ["Model", "I", "II", "III", "IV", "V", "VI", "Squared error"]),
    **{study.__name__: study for study in (bound_peers, posterior_time, million_trials, live_comparison)},
}
