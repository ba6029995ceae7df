"""Compares `arm sample` with ArviZ on the same draws, which it loads by the lines in docs/inference.md as written.

    python benches/against_arviz.py target/release/arm [DATA.csv]

Without a file it simulates a subject. It fails if any figure differs by 1%. Needs arviz and pandas.
"""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import arviz as az
import pandas as pd

DOCS = Path(__file__).resolve().parent.parent / "docs" / "inference.md"


def differences() -> dict[str, float]:
    """The greatest relative difference in each figure, for the first subject in ./arm-results."""
    loaded: dict[str, Any] = {}
    for block in DOCS.read_text().split("```python\n")[1:]:
        exec(block.split("```")[0], loaded)
    data = loaded["data"]
    marginals, criteria, trials = (
        pd.read_csv(f"arm-results/{name}.csv", dtype={"subject": str}).loc[lambda rows: rows.subject == "1"]
        for name in ("posterior", "criteria", "loo")
    )
    ours = marginals.set_index("parameter")
    theirs = {"r_hat": az.rhat(data), "ess_bulk": az.ess(data, method="bulk"), "ess_tail": az.ess(data, method="tail")}
    found = {
        figure: max(abs(ours.loc[name, figure] / float(values[name]) - 1) for name in ours.index)
        for figure, values in theirs.items()
    }
    loo = az.loo(data, pointwise=True)
    for name, result in (("loo", loo), ("waic", az.waic(data))):
        for own, other in ((f"elpd_{name}", f"elpd_{name}"), (f"se_{name}", "se"), (f"p_{name}", f"p_{name}")):
            found[own] = abs(criteria[own].item() / result[other] - 1)
    found["pareto_k (absolute)"] = abs(trials.pareto_k.to_numpy() - loo.pareto_k.to_numpy()).max()
    return found


def main() -> None:
    arm, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        if not files:
            files = [Path("simulated.csv")]
            files[0].write_bytes(subprocess.check_output([arm, "simulate"]))
        subprocess.check_output([arm, "sample", *files, "--variant", "SGP", "--pointwise"])
        found = differences()
    for figure, difference in found.items():
        print(f"{figure:<20}{difference:.1e}")
    sys.exit(0 if all(difference < 0.01 for difference in found.values()) else "arm and ArviZ disagree")


if __name__ == "__main__":
    main()
