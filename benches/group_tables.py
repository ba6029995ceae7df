"""Hierarchical fits: their calibration, power and speed, and what they find in real data."""

import math
import os
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from printed_tables import printed, script
from real_tables import on
from studies import TEN, Row, Study, Table, read, run, share, where

STUDIES = 200
TWO_GROUPS = ["--hierarchical", "--design", "mean-shift", "--between", "group=a|b", "--lapse", "0.02"]
EFFECT = ["--effect", "learning_rate ~ group"]
# Each parameter's typical value and SD over subjects, on its link scale.
HUMAN_LIKE = {
    "specificity": (-4.3, 0.8),
    "retention": (3.5, 0.4),
    "learning_rate": (-0.2, 0.25),
    "error_weight": (-1.0, 0.25),
    "baseline": (-0.5, 0.4),
    "threshold": (0.26, 0.13),
    "non_decision": (-1.6, 0.25),
}


def simulated(arm: Path, file: Path, *flags: object) -> Path:
    if not file.exists():
        command = [str(word) for word in (arm, "simulate", *TWO_GROUPS, *flags)]
        file.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return file


def seconds(folder: Path) -> float:
    return float(Path(f"{folder}.seconds").read_text())


def by_quantity(folder: Path) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for row in read(folder, "group_recovery"):
        rows[row["quantity"]].append(row)
    return rows


def group_calibration(arm: Path, work: Path) -> Table:
    from scipy.stats import chisquare

    def row(name: str, own: list[Row]) -> dict[str, object]:
        bins = [min(int(10 * float(it["rank"])), 9) for it in own]
        return {
            "Quantity": name,
            "90% interval covers": share(float(it["q5"]) <= float(it["truth"]) <= float(it["q95"]) for it in own),
            "Ranks are uniform, p": f"{chisquare([bins.count(it) for it in range(10)]).pvalue:.2f}",
        }

    priors = [f"{name}.intercept=normal:{mean}:{sd},{name}.sd=half-t:{sd}" for name, (mean, sd) in HUMAN_LIKE.items()]
    flags = ["--from-prior", "--prior", ",".join([*priors, "learning_rate.group_b=normal:0:0.3"]), "--studies", STUDIES]
    found = by_quantity(run(arm, work / "group-calibration", "recover", *TWO_GROUPS, *EFFECT, *flags))
    correlations = [it for name, own in found.items() if ".correlation." in name for it in own]
    rows = [row(f"`{name}`", own) for name, own in found.items() if ".correlation." not in name]
    return [*rows, row("All 21 correlations", correlations)]


def group_power(arm: Path, work: Path) -> Table:
    from scipy.stats import ttest_ind

    truths = {"learning_rate": 0.25, "specificity": 0, "threshold": 0}
    flags = [word for name in truths for word in ("--effect", f"{name} ~ group")] + [
        "--set",
        "learning_rate.group_b=0.25",
    ]
    found = by_quantity(run(arm, work / "group-power", "recover", *TWO_GROUPS, *flags, "--studies", STUDIES))
    file = simulated(arm, work / "group-separate.csv", *flags, "--subjects", 20 * STUDIES)
    fits = read(run(arm, file.with_suffix(""), "fit", file, "--variants", "SGP"), "fits")

    def is_significant(name: str, own: list[Row]) -> bool:
        a, b = ([math.log(float(fit[name])) for fit in where(own, group=group)] for group in "ab")
        return bool(ttest_ind(a, b).pvalue < 0.05)

    return [
        {
            "Parameter": f"`{name}`",
            "True effect": truth,
            "95% interval excludes 0": share(
                float(it["q2.5"]) * float(it["q97.5"]) > 0 for it in found[f"{name}.group_b"]
            ),
            "t test": share(is_significant(name, fits[first : first + 20]) for first in range(0, len(fits), 20)),
        }
        for name, truth in truths.items()
    ]


def group_mimicry(arm: Path, work: Path) -> Table:
    def row(variant: str, seed: int) -> dict[str, object]:
        file = simulated(
            arm, work / f"group-{variant}-{seed}.csv", "--variant", variant, "--subjects", 30, "--seed", seed
        )
        rows = read(
            run(arm, file.with_suffix(""), "sample", file, "--hierarchical", "--variants", "ICM1,IBM1"), "evidence"
        )
        logs = {it["variant"]: float(it["log_marginal_likelihood"]) for it in rows}
        error = math.hypot(*(float(it["mc_error"]) for it in rows))
        return {
            "Simulated": variant,
            "Log marginal likelihood, ICM1 less IBM1": f"{logs['ICM1'] - logs['IBM1']:+.1f} ± {error:.1f}",
            "Supported": ", ".join(it["variant"] for it in where(rows, supported="TRUE")),
        }

    return [row(variant, seed) for variant in ("ICM1", "IBM1") for seed in (1, 2, 3)]


def group_speed(arm: Path, work: Path) -> Table:
    import pandas as pd
    from posterior_time import direct_fit_seconds

    def file(subjects: int, seed: int) -> Path:
        flags = ["--set", "learning_rate.group_b=0.5", "--subjects", subjects, "--seed", seed]
        return simulated(arm, work / f"group-speed-{subjects}-{seed}.csv", *EFFECT, *flags)

    os.environ["ARM_VECTORS"] = "avx2"
    flags, rows = ["--hierarchical", "--variant", "SGP", *EFFECT], list[dict[str, object]]()
    paper = median(direct_fit_seconds(pd.read_csv(file(20, seed)).query("subject == 1")) for seed in (1, 2, 3))
    for subjects, groups in {20: 9, 60: 3, 200: 3}.items():
        files = [file(subjects, seed + 1) for seed in range(groups)]
        times = [seconds(run(arm, it.with_suffix(""), "sample", it, *flags)) for it in files]
        rows.append(
            {
                "Subjects": subjects,
                "Groups": groups,
                "Median CPU s (range)": f"{median(times):.1f} ({min(times):.1f} to {max(times):.1f})",
                "For each subject": f"{median(times) / subjects:.2f}",
                f"Times the paper's {paper:.1f} s": f"{median(times) / paper:.2f}",
            }
        )
    del os.environ["ARM_VECTORS"]
    return rows


def group_threads(arm: Path, work: Path) -> Table:
    def elapsed(threads: int) -> float:
        flags = ["--hierarchical", "--variant", "SGP", *EFFECT, "--threads", threads, "--out", work / "group-threads"]
        start = time.perf_counter()
        subprocess.run(
            [str(it) for it in (arm, "sample", file, *flags, "--overwrite")], capture_output=True, check=True
        )
        return time.perf_counter() - start

    file = simulated(arm, work / "group-threads.csv", *EFFECT, "--subjects", 20)
    one, two = (median(times) for times in zip(*((elapsed(1), elapsed(2)) for _ in range(3)), strict=True))
    return [{"One thread, s": f"{one:.2f}", "Two threads, s": f"{two:.2f}", "Ratio": f"{one / two:.2f}"}]


def group_real(arm: Path, work: Path) -> Table:
    def row(name: str, variant: str, *flags: str) -> dict[str, object]:
        folder = on(arm, work, "sample", name, f"group-{variant}", "--hierarchical", "--variant", variant, *flags)
        described: dict[str, object] = {
            "Data": f"`{name}`",
            "Model": f"`{' '.join([variant, *flags])}`",
            "CPU s": f"{seconds(folder):.0f}",
        }
        if not (folder / "run.json").exists():
            return described | {"Steps": "Did not converge"}
        (evidence,), effects = read(folder, "evidence"), [it for it in read(folder, "group") if it["bayes_factor"]]
        height, error = (float(evidence[column]) for column in ("log_marginal_likelihood", "mc_error"))
        ends = [float(it[column]) for it in effects for column in ("median", "q2.5", "q97.5")]
        return described | {
            "Steps": f"{int(read(folder, 'criteria')[0]['steps']):,}",
            "Log marginal likelihood": f"{height:.1f} ± {error:.1f}",
            "Effect on the log scale (95% interval)": "{:+.2f} ({:.2f} to {:.2f})".format(*ends) if ends else "",
        }

    return [
        *(row("speech", variant) for variant in TEN),
        row("brightness", "SGP", "--effect", "threshold ~ instruction"),
        row("six-types", "SGP", "--effect", "learning_rate ~ memory"),
        row(
            "six-types",
            "ALCOVE",
            "--effect",
            "weight_rate ~ memory",
            "--fix",
            "attention_rate=0.01,baseline=0,sharpness=3",
        ),
    ]


TABLES: dict[str, Study] = {
    "group_pymc": printed("pymc", *script("against_pymc")),
    **{
        study.__name__: study
        for study in (group_calibration, group_power, group_mimicry, group_speed, group_threads, group_real)
    },
}
