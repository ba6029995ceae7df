"""How often verdicts, intervals and rankings of the ten variants are right, on simulated subjects."""

import random
import re
import subprocess
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from statistics import correlation

from studies import DESIGNS, TEN, Row, Study, Table, read, run, share, where

BENCHMARKS = ["guessing", "fixed"]
SUBJECTS = 30


def group(arm: Path, work: Path, design: str, variant: str) -> tuple[Path, dict[str, float]]:
    """The fits of one simulated group, and the values that generated it."""
    seed = 1 + list(product(DESIGNS, BENCHMARKS + TEN)).index((design, variant))
    flags = ["--design", design, "--variant", variant, "--subjects", str(SUBJECTS), "--seed", str(seed)]
    simulated = subprocess.run([str(arm), "simulate", *flags], capture_output=True, check=True, text=True)
    trials = work / f"{design}-{variant}.csv"
    trials.write_text(simulated.stdout)
    deadline = ["--deadline", "deadline"] if design == "variance-shift" else []
    truth = {name: float(value.rstrip(".")) for name, value in re.findall(r"(\w+)=([-\d.e]+)", simulated.stderr)}
    return run(arm, trials.with_suffix(""), "fit", trials, *deadline), truth


def simulated_verdicts(arm: Path, work: Path) -> Table:
    def row(variant: str) -> dict[str, object]:
        folders = [group(arm, work, design, variant)[0] for design in DESIGNS]
        found = [check["verdict"] for folder in folders for check in read(folder, "checks")]
        supported = [[it["variant"] for it in where(read(one, "variants"), supported="TRUE")] for one in folders]
        counts = {
            "Groups where it is supported": sum(variant in it for it in supported),
            "Alone": supported.count([variant]),
        }
        return {
            "Simulated": variant,
            "Right verdict, of 90": found.count(variant if variant in BENCHMARKS else "ok"),
            "Called a misfit": found.count("misfit"),
            **(counts if variant in TEN else {}),
        }

    return [row(variant) for variant in BENCHMARKS + TEN]


def error_coverage(arm: Path, work: Path) -> Table:
    covers = defaultdict(list)
    for design, variant in product(DESIGNS, TEN):
        folder, truth = group(arm, work, design, variant)
        for fit, (name, value) in product(where(read(folder, "fits"), variant=variant), truth.items()):
            if fit[f"se_{name}"]:
                covers[name].append(abs(float(fit[name]) - value) <= 1.96 * float(fit[f"se_{name}"]))
    return [{"Parameter": f"`{name}`", "Covered": share(own)} for name, own in sorted(covers.items())]


def bound_lapses(arm: Path, work: Path) -> Table:
    """Subjects who follow a noisy line through two normal categories."""

    def quadratic(trials: int, lapse: float, assumed: float) -> str:
        rng, lines = random.Random(trials), ["subject,stimulus_1,stimulus_2,category,response"]
        for subject, _ in product(range(2000), range(trials)):
            category, lapsing, guess = rng.randrange(2), rng.random(), rng.randrange(2)
            x, y = rng.gauss(category, 1), rng.gauss(-category, 1)
            response = guess if lapsing < lapse else int(x - 0.6 * y - 0.6 + rng.gauss(0, 0.35) > 0)
            lines.append(f"{subject},{x:.4f},{y:.4f},{category + 1},{response + 1}")
        file = work / f"lines-{trials}-{round(100 * lapse)}.csv"
        file.write_text("\n".join(lines))
        fits = read(run(arm, work / f"{file.stem}-{assumed}", "bounds", file, "--lapse", assumed), "bounds")
        return f"{len(where(fits, best_aic='TRUE', model='quadratic')) / 2000:.1%}"

    cases = {
        "Subjects who never lapse": (0, 0.02),
        "Who lapse on 2% of trials": (0.02, 0.02),
        "The same, fitted with `--lapse 0`": (0.02, 0),
    }
    return [
        {"Trials": trials, **{name: quadratic(trials, *own) for name, own in cases.items()}} for trials in (100, 600)
    ]


def confusions(folders: list[Path]) -> Table:
    """The sum of these recoveries' confusion matrices."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in (row for folder in folders for row in read(folder, "confusion")):
        counts[row.pop("generating")].update({name: int(count) for name, count in row.items()})
    return [
        {"Generating": truth, **{name: f"**{it}**" if name == truth else it or "" for name, it in own.items()}}
        for truth, own in counts.items()
    ]


def rank_correlations(fits: list[Row]) -> dict[str, float]:
    """Of the true and the recovered values of each parameter that varies, in fits of the generating model."""

    def ranks(column: str) -> list[float]:
        values = [float(fit[column]) for fit in fits]
        return [sum((other < it) + (other == it) / 2 for other in values) for it in values]

    names = [column[5:] for column in fits[0] if column.startswith("true_") and fits[0][column]]
    varied = [name for name in names if all(len(set(ranks(it))) > 1 for it in (name, f"true_{name}"))]
    return {name: correlation(ranks(f"true_{name}"), ranks(name)) for name in varied}


def recovered(arm: Path, work: Path, design: str) -> Path:
    return run(arm, work / f"recover-{design}", "recover", "--design", design)


def variant_confusion(arm: Path, work: Path) -> Table:
    return confusions([recovered(arm, work, design) for design in DESIGNS])


def variant_recovery(arm: Path, work: Path) -> Table:
    rows: dict[str, dict[str, object]] = {}
    for design in DESIGNS:
        fits, found = read(recovered(arm, work, design), "recovery"), defaultdict(list)
        for variant in TEN:
            for name, value in rank_correlations(where(fits, generating=variant, variant=variant)).items():
                found[name].append((value, variant))
        for name, own in found.items():
            cell = f"{min(own)[0]:.2f} ({min(own)[1]}) to {max(own)[0]:.2f}"
            rows.setdefault(name, {"Parameter": f"`{name}`"})[f"`{design}`"] = cell
    return list(rows.values())


STUDIES = [simulated_verdicts, error_coverage, bound_lapses, variant_confusion, variant_recovery]
TABLES: dict[str, Study] = {study.__name__: study for study in STUDIES}
