"""Times this project beside its peers on one machine in one run, and prints the ratios as a table.

    python benches/side_by_side.py [--direct-fit] [--also DATA.csv ...]

All times are CPU times on one thread, but for the last row. Without --direct-fit, the direct fit's time is that of
its 16,000 likelihoods, which flatters it; with it, the run takes two minutes more a subject.
Needs `cargo build --release --workspace`, and numpy, scipy, numba and pandas.
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import baseline
import numpy as np
import pandas as pd
from scipy.stats import invgauss

ROOT = Path(__file__).parent.parent
BUILT = ROOT / "target/release"
MEAN_SHIFT, PLANE = (ROOT / f"reference/simulated-{name}.csv" for name in ("mean-shift", "plane"))
# What most laptops have.
LEVEL = "avx2"


def run(*command: str | Path) -> tuple[str, float, float]:
    """A command's output, CPU seconds and elapsed seconds."""
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True, text=True, env=os.environ | {"ARM_VECTORS": LEVEL})
    return done.stdout, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.perf_counter() - start


def fit_seconds(data: Path, threads: int = 1, elapsed: bool = False) -> float:
    """The median of three runs of `arm fit`, report and all."""
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--threads", str(threads), "--out"]
        runs = [run(BUILT / "arm", "fit", data, *flags, f"{scratch}/{i}") for i in range(3)]
        return statistics.median(wall if elapsed else cpu for _, cpu, wall in runs)


def peer_seconds(work: Callable[[], object]) -> float:
    return statistics.median(baseline.timed(work, 50)[0] for _ in range(5))


def row(work: str, peer: str, theirs: float, ours: float) -> None:
    def shown(seconds: float) -> str:
        scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
        return f"{seconds * scale:.3g} {unit}"

    print(f"| {work} | {peer} | {shown(theirs)} | {shown(ours)} | {theirs / ours:,.1f} |", flush=True)


def peer_subject(frame: pd.DataFrame, name: object) -> baseline.Subject:
    subject = baseline.Subject(frame[frame.subject == name], frame.category.nunique())
    for variant in baseline.VARIANTS:  # Compile outside the timings.
        subject.objective(variant)(np.full(len(subject.box(variant)), 0.5))
    return subject


def first_subject(data: Path, scratch: str) -> tuple[baseline.Subject, Path]:
    """The file's first subject, for the peer and as a file of its own."""
    frame, alone = pd.read_csv(data), Path(scratch, data.name)
    frame[frame.subject == frame.subject[0]].to_csv(alone, index=False)
    return peer_subject(frame, frame.subject[0]), alone


def race_rows(calls: dict[str, float]) -> None:
    rng, threshold = np.random.default_rng(1), 1.3
    drifts = rng.uniform(0.5, 4, (2, 1000))

    def draw() -> tuple[np.ndarray, np.ndarray]:
        times = rng.wald(threshold / drifts, threshold**2)
        return times.argmin(0), times.min(0) + 0.2

    choices, rts = draw()
    means = 1 / (threshold * np.take_along_axis(drifts, np.array([choices, 1 - choices]), 0))

    def score() -> float:
        times, scale = rts - 0.2, threshold**2
        return (invgauss.logpdf(times, means[0], scale=scale) + invgauss.logsf(times, means[1], scale=scale)).sum()

    row("Race likelihood, 1,000 trials", "SciPy", peer_seconds(score), calls["race likelihood"])
    row("Race draws, 1,000 trials", "NumPy", peer_seconds(draw), calls["race draws"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--direct-fit", action="store_true", help="really run the paper's recipe")
    parser.add_argument("--also", type=Path, nargs="*", default=[], help="more files to fit beside the tuned peer")
    args = parser.parse_args()
    print("| Work | Peer | Its time | Ours | Ratio |\n---|---|---|---|---|")

    with tempfile.TemporaryDirectory() as scratch:
        subject, alone = first_subject(MEAN_SHIFT, scratch)
        fitted = {variant: baseline.fit_tuned(subject, variant)[1] for variant in baseline.VARIANTS}
        if args.direct_fit:
            direct = sum(baseline.timed(partial(baseline.fit_direct, subject, variant))[0] for variant in fitted)
        else:
            direct = 16000 * sum(peer_seconds(partial(subject.log_likelihood, *fit, False)) for fit in fitted.items())
        row("`arm fit`, mean shift, a subject of 8", "direct fit", direct, fit_seconds(MEAN_SHIFT) / 8)
        row("`arm fit`, mean shift, one subject", "direct fit", direct, fit_seconds(alone))

        for data in [PLANE, *args.also]:
            other, alone = first_subject(data, scratch)
            tuned = sum(baseline.timed(partial(baseline.fit_tuned, other, variant))[0] for variant in fitted)
            row(f"`arm fit`, `{data.name}`, one subject", "tuned fit", tuned, fit_seconds(alone))

        lines = run(BUILT / "calls", MEAN_SHIFT)[0].splitlines()
        calls = {name: float(seconds) for name, seconds in (line.split(",") for line in lines)}
        for variant, values in fitted.items():
            theirs = peer_seconds(partial(subject.log_likelihood, variant, values))
            row(f"One likelihood, {variant}", "tuned likelihood", theirs, calls[variant])
        race_rows(calls)

        many = Path(scratch, "many.csv")
        many.write_text(run(BUILT / "arm", "simulate", "--subjects", "64")[0])
        one, two = (fit_seconds(many, threads, elapsed=True) for threads in (1, 2))
        row("`arm fit`, 64 subjects, two threads (elapsed)", "one thread", one, two)


if __name__ == "__main__":
    main()
