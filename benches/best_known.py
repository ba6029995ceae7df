"""Fits data files with `arm fit`, and compares the maxima with the highest log-likelihoods known.

    python benches/best_known.py BEST.csv DATA_FOLDER [flags for arm fit]

BEST.csv has the columns file, subject, variant and log_likelihood. Needs `cargo build --release`.
"""

import csv
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ARM = Path(__file__).parent.parent / "target/release/arm"
NESTED = [("ICM2", "SE"), ("SE", "SEP"), ("SE", "SEL"), ("SG", "SGP"), ("SG", "SGL")]


def maxima(path: Path) -> dict[tuple[str, str], float]:
    with path.open() as file:
        return {(row["subject"], row["variant"]): float(row["log_likelihood"]) for row in csv.DictReader(file)}


def fit(data: Path, flags: list[str]) -> tuple[dict[tuple[str, str], float], float]:
    """The maxima, and the CPU seconds that the command took."""
    with tempfile.TemporaryDirectory() as scratch:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([ARM, "fit", data, "--out", f"{scratch}/fit", *flags], check=True, capture_output=True)
        return maxima(Path(scratch, "fit/fits.csv")), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    best, folder, *flags = sys.argv[1:]
    with open(best) as file:
        known = list(csv.DictReader(file))
    print("| File | Fits | Within 0.1 or above | Over 0.1 above | Worst | Below a nested variant | CPU s a subject |")
    print("|---|---|---|---|---|---|---|")
    for name in sorted({row["file"] for row in known}):
        found, seconds = fit(Path(folder, name), flags)
        rows = [row for row in known if row["file"] == name]
        gaps = [found[row["subject"], row["variant"]] - float(row["log_likelihood"]) for row in rows]
        subjects = {subject for subject, _ in found}
        broken = sum(found[subject, outer] < found[subject, inner] for subject in subjects for inner, outer in NESTED)
        counts = f"{len(gaps)} | {sum(gap >= -0.1 for gap in gaps)} | {sum(gap > 0.1 for gap in gaps)}"
        print(f"| {name} | {counts} | {min(gaps):+.3f} | {broken} | {seconds / len(subjects):.3f} |")
        for row, gap in zip(rows, gaps, strict=True):
            if gap < -0.1:
                print(f"{name}, subject {row['subject']}, {row['variant']}: {gap:+.2f}", file=sys.stderr)


if __name__ == "__main__":
    main()
