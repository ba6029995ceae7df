"""ARM beside its rivals: which can be told apart, and which predict real data best."""

import csv
from collections import Counter
from pathlib import Path
from statistics import median

from real_tables import FILES, FLAGS, on
from simulated_tables import confusions, rank_correlations
from studies import TEN, Study, Table, read, run, share, where

RIVALS = ["GCM+race", "prototype", "delta", "ALCOVE", "SUSTAIN"]
RULES = ["ffi", "lba", "diffusion"]
# A model is chosen on so many of a file's subjects and of their trials, of which one in four is held out.
SUBJECTS, TRIALS, FOLDS = 4, 1000, 4
EXTENSIONS = ["--prior-knowledge", "--response-bias", "--start-variability"]
# What else a file's design calls for.
CONDITIONS = {name: ["--threshold-by instruction"] for name in ("brightness", "brightness-full")}


def learners(arm: Path, work: Path) -> Path:
    variants = ",".join([*TEN, *RIVALS, "guessing", "fixed"])
    return run(
        arm, work / "recover-learners", "recover", "--design", "mean-shift", "--variants", variants, "--subjects", 10
    )


def rules(arm: Path, work: Path, *flags: str) -> Path:
    return run(
        arm,
        work / "".join(["recover-rules", *flags]),
        "recover",
        "--design",
        "mean-shift",
        "--variants",
        "SE+all",
        *flags,
    )


def learner_confusion(arm: Path, work: Path) -> Table:
    return confusions([learners(arm, work)])


def rule_confusion(arm: Path, work: Path) -> Table:
    return confusions([rules(arm, work)])


def choice_rule_confusion(arm: Path, work: Path) -> Table:
    return confusions([rules(arm, work, "--choices-only", "--subjects=10")])


def rival_recovery(arm: Path, work: Path) -> Table:
    def row(model: str, folder: Path) -> dict[str, object]:
        found = rank_correlations(where(read(folder, "recovery"), generating=model, variant=model))
        return {"Model": model, "Rank correlations": ", ".join(f"`{name}` {it:.2f}" for name, it in found.items())}

    def on_features(model: str) -> dict[str, object]:
        folder = run(arm, work / f"recover-{model}", "recover", "--design", "six-types", "--variants", model)
        return row(model, folder) | {"Model": f"{model}, on `six-types`"}

    return [
        *(row(it, learners(arm, work)) for it in RIVALS),
        *map(on_features, ("ALCOVE", "SUSTAIN")),
        *(row(f"SE+{it}", rules(arm, work)) for it in RULES),
    ]


def predicted(arm: Path, work: Path, name: str, variants: list[str], flags: list[str]) -> dict[str, float]:
    """Each model's held-out log-likelihood on the first trials of a file's first subjects; none if it is refused."""
    file, counts, rows = work / f"{name}-part.csv", Counter[str](), []
    for row in read(work / "data", name):
        counts[row["subject"]] += 1
        if int(row["subject"]) <= SUBJECTS and counts[row["subject"]] <= TRIALS:
            rows.append(row | {"fold": counts[row["subject"]] % FOLDS})
    with file.open("w", newline="") as out:
        csv.writer(out).writerows([rows[0], *(row.values() for row in rows)])
    words = [*FLAGS.get(name, []), "--variants", ",".join(variants), "--test-where", "fold=0", *" ".join(flags).split()]
    folder = run(arm, work / "".join([file.stem, "-", variants[0], *flags]), "fit", file, *words)
    scores = read(folder, "held_out_variants") if (folder / "run.json").exists() else []
    return {row["variant"]: float(row["log_likelihood"]) for row in scores}


def first_round(arm: Path, work: Path, name: str) -> dict[str, float]:
    return predicted(arm, work, name, [*TEN, *RIVALS, "fixed", "ICM2+ffi", "SE+ffi"], [])


def chosen(arm: Path, work: Path, name: str) -> tuple[str, list[str], dict[str, object]]:
    """The best learner with the race, then its best rule, and then each extension that helps; and what each gained."""
    scores = first_round(arm, work, name)
    learner = max([*TEN, *RIVALS], key=lambda it: scores[it])
    others = [f"{learner.removesuffix('+race')}+{rule}" for rule in RULES if name != "lines" or rule != "diffusion"]
    by_rule = {learner: scores[learner]} | predicted(arm, work, name, others, [])
    model = max(by_rule, key=lambda it: by_rule[it])
    best, flags = by_rule[model], list[str]()
    for flag in [*CONDITIONS.get(name, []), *EXTENSIONS]:
        # An extension that the model cannot have is refused, or changes nothing.
        if (score := predicted(arm, work, name, [model], [*flags, flag]).get(model, best)) > best + 1:
            best, flags = score, [*flags, flag]
    gains = {
        "Learner over `fixed`": scores[learner] - scores["fixed"],
        "Rule": by_rule[model] - scores[learner],
        "Extensions": best - by_rule[model],
    }
    return model, flags, {part: f"{gain:+.0f}" for part, gain in gains.items()}


def best_models(arm: Path, work: Path) -> Table:
    choices = {name: chosen(arm, work, name) for name in FILES}
    return [
        {"Data": f"`{name}`", "Best model": f"`{' '.join([model, *flags])}`", **gains}
        for name, (model, flags, gains) in choices.items()
    ]


def best_verdicts(arm: Path, work: Path) -> Table:
    def row(label: str, checks: list[dict[str, str]]) -> dict[str, object]:
        errors = [100 * (float(it["predicted_accuracy"]) - float(it["accuracy"])) for it in checks]
        tests = [column for column in checks[0] if column.startswith("p_")]
        failures = {test: sum(float(it[test] or 1) < 0.0125 for it in checks) for test in tests}
        return {
            "Data": label,
            "Beats `fixed` and `guessing`": share(it["verdict"] in ("misfit", "ok") for it in checks),
            "Median error in accuracy, points": f"{median(errors):+.1f}",
            "Its median size": f"{median(map(abs, errors)):.1f}",
            **{f"Fail `{test}`": count for test, count in failures.items()},
        }

    def checks(name: str) -> list[dict[str, str]]:
        model, flags, _ = chosen(arm, work, name)
        return read(on(arm, work, "fit", name, "best", "--variants", model, *" ".join(flags).split()), "checks")

    found = {name: checks(name) for name in FILES}
    return [*(row(f"`{name}`", own) for name, own in found.items()), row("All", sum(found.values(), []))]


def inhibition(arm: Path, work: Path) -> Table:
    pairs = {
        "In the decision, for instances": ("ICM2+ffi", "ICM2"),
        "In the decision, for strengths": ("SE+ffi", "SE"),
        "In learning, for strengths": ("SEL", "SE"),
    }
    scores = {name: first_round(arm, work, name) for name in FILES}
    return [
        {"Data": f"`{name}`", **{label: f"{own[a] - own[b]:+.0f}" for label, (a, b) in pairs.items()}}
        for name, own in scores.items()
    ]


STUDIES = [
    learner_confusion,
    rule_confusion,
    choice_rule_confusion,
    rival_recovery,
    best_models,
    best_verdicts,
    inhibition,
]
TABLES: dict[str, Study] = {study.__name__: study for study in STUDIES}
