"""How often verdicts, supported variants and intervals are right, on simulated subjects.

python benches/verdicts.py target/release/arm WORK_FOLDER
"""

import random
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from studies import TEN, read, run, share, show

DESIGNS = ["frequency-shift", "mean-shift", "variance-shift"]
BENCHMARKS = ["guessing", "fixed"]
SUBJECTS = 30


def group(arm: Path, work: Path, seed: int, design: str, variant: str) -> tuple[Path, dict[str, float]]:
    """The fits of one simulated group, and the values that generated it."""
    flags = ["--design", design, "--variant", variant, "--subjects", str(SUBJECTS), "--seed", str(seed)]
    simulated = subprocess.run([str(arm), "simulate", *flags], capture_output=True, check=True, text=True)
    trials = work / f"{design}-{variant}.csv"
    trials.write_text(simulated.stdout)
    deadline = ["--deadline", "deadline"] if design == "variance-shift" else []
    truth = {name: float(value.rstrip(".")) for name, value in re.findall(r"(\w+)=([-\d.e]+)", simulated.stderr)}
    return run(arm, trials.with_suffix(""), "fit", trials, *deadline), truth


def verdicts(groups: dict[tuple[str, str], tuple[Path, dict[str, float]]]) -> None:
    rows = []
    for variant in BENCHMARKS + TEN:
        folders = [groups[design, variant][0] for design in DESIGNS]
        found = [check["verdict"] for folder in folders for check in read(folder, "checks")]
        right = variant if variant in BENCHMARKS else "ok"
        supported = [[it["variant"] for it in read(one, "variants") if it["supported"] == "TRUE"] for one in folders]
        named = [", ".join(names) if variant in TEN else "" for names in supported]
        rows.append([variant, share(it == right for it in found), found.count("misfit"), *named])
    show(["Simulated", "Right verdict", "Called a misfit", *(f"Supported: `{design}`" for design in DESIGNS)], rows)


def coverage(groups: dict[tuple[str, str], tuple[Path, dict[str, float]]]) -> None:
    covers = defaultdict(list)
    for (_, variant), (folder, truth) in groups.items():
        for fit, (name, value) in product(read(folder, "fits"), truth.items()):
            if fit["variant"] == variant and fit[f"se_{name}"]:
                covers[name].append(abs(float(fit[name]) - value) <= 1.96 * float(fit[f"se_{name}"]))
    show(["Parameter", "Within 1.96 standard errors"], ([f"`{name}`", share(all)] for name, all in covers.items()))


def bounds(arm: Path, work: Path) -> None:
    """Subjects who follow a noisy line through two normal categories."""
    rows = []
    for trials, lapse in product([100, 600], [0.0, 0.02]):
        rng, lines = random.Random(trials), ["subject,stimulus_1,stimulus_2,category,response"]
        for subject, _ in product(range(2000), range(trials)):
            category, lapsing, guess = rng.randrange(2), rng.random(), rng.randrange(2)
            x, y = rng.gauss(category, 1), rng.gauss(-category, 1)
            response = guess if lapsing < lapse else int(x - 0.6 * y - 0.6 + rng.gauss(0, 0.35) > 0)
            lines.append(f"{subject},{x:.4f},{y:.4f},{category + 1},{response + 1}")
        file = work / f"lines-{trials}-{round(100 * lapse)}.csv"
        file.write_text("\n".join(lines))
        cells = []
        for assumed in ["0.02", "0"]:
            fits = read(run(arm, work / f"{file.stem}-{assumed}", "bounds", file, "--lapse", assumed), "bounds")
            cells.append(share(it["model"] == "quadratic" for it in fits if it["best_aic"] == "TRUE"))
        rows.append([trials, f"{lapse:.0%}", *cells])
    show(["Trials", "Their lapses", "Called quadratic by AIC", "With `--lapse 0`"], rows)


def main(arm: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    cases = list(product(DESIGNS, BENCHMARKS + TEN))
    with ThreadPoolExecutor(2) as pool:
        fitted = pool.map(lambda numbered: group(arm, work, numbered[0], *numbered[1]), enumerate(cases, 1))
        groups = dict(zip(cases, fitted, strict=True))
    verdicts(groups)
    coverage(groups)
    bounds(arm, work)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
