"""Times a converged SGP posterior beside one point estimate by baseline.py's direct fit, for each subject.

    python benches/posterior_time.py target/release/arm DATA.csv

Both are CPU seconds on one thread. That of `arm sample` is for the whole process: reading, the fit, the chains, WAIC,
PSIS-LOO, the tables and the report. Needs what baseline.py does.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import baseline
import pandas as pd


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def posterior(arm: str, trials: pd.DataFrame) -> tuple[float, pd.DataFrame]:
    with tempfile.TemporaryDirectory() as folder:
        data, out = Path(folder, "trials.csv"), Path(folder, "results")
        trials.to_csv(data, index=False)
        start = children_seconds()
        command: list[str | Path] = [arm, "sample", data, "--variant", "SGP", "--threads", "1", "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        return children_seconds() - start, pd.read_csv(out / "posterior.csv")


def direct_fit_seconds(trials: pd.DataFrame) -> float:
    subject = baseline.Subject(trials, trials.category.nunique())
    baseline.fit_direct(subject, "SGP", iterations=1)  # compile outside the timing
    return float(baseline.timed(lambda: baseline.fit_direct(subject, "SGP"))[0])


def main() -> None:
    arm, data = sys.argv[1:]
    print("subject,posterior_s,direct_fit_s,ratio,greatest_r_hat,least_ess")
    for name, trials in pd.read_csv(data).groupby("subject"):
        (ours, marginals), theirs = posterior(arm, trials), direct_fit_seconds(trials)
        ess = marginals[["ess_bulk", "ess_tail"]].to_numpy().min()
        print(f"{name},{ours:.3f},{theirs:.2f},{ours / theirs:.3f},{marginals.r_hat.max():.4f},{ess:.0f}", flush=True)


if __name__ == "__main__":
    main()
