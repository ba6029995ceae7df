"""Verdicts on the real data, and how far their fits can be trusted."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median

from studies import TEN, Row, Study, Table, read, run, share, where

FILES = [
    "brightness",
    "brightness-full",
    "orientation",
    "orientation-spread",
    "garner",
    "speech",
    "lines",
    "features",
    "six-types",
    "base-rate-choices",
]
SEEDS = range(1, 6)
# What a file needs in order to be fitted as it was run.
FLAGS = {"six-types": ["--reset-by", "problem"]}
# Turner's (2019) contrasts, in the order of mechanisms.csv.
PUBLISHED = {
    "Data Set 1": [-215, -1485, -864, -163, -1684, -1350],
    "Experiment 2": [-472, -824, -1049, 247, -643, -1379],
    "Experiment 3": [1723, -2017, -3759, -481, -3212, -1275],
}


def on(arm: Path, work: Path, command: str, name: str, label: str, *flags: object) -> Path:
    """The results of a command on one of the real files."""
    return run(arm, work / f"{name}-{label}", command, work / "data" / f"{name}.csv", *FLAGS.get(name, []), *flags)


def fitted(arm: Path, work: Path, name: str, seed: int = 1) -> Path:
    return on(arm, work, "fit", name, f"IBM1-seed-{seed}", "--seed", seed)


def ranking(folder: Path) -> list[Row]:
    return sorted(read(folder, "variants"), key=lambda row: float(row["bic"]))


def real_verdicts(arm: Path, work: Path) -> Table:
    def row(name: str) -> dict[str, object]:
        folder = fitted(arm, work, name)
        checks = read(folder, "checks")
        counts = Counter(check["verdict"] for check in checks)
        return {
            "Data": f"`{name}`",
            **{f"`{verdict}`": counts[verdict] for verdict in ("guessing", "fixed", "misfit", "ok")},
            "Accuracy": f"{fmean(float(it['accuracy']) for it in checks):.2f}",
            "Predicted": f"{fmean(float(it['predicted_accuracy']) for it in checks):.2f}",
            "Supported, the winner first": ", ".join(it["variant"] for it in where(ranking(folder), supported="TRUE")),
        }

    return [row(name) for name in FILES]


def real_times(arm: Path, work: Path) -> Table:
    def row(name: str) -> dict[str, object]:
        trials, seconds = read(work / "data", name), Path(f"{fitted(arm, work, name)}.seconds").read_text()
        subjects = len({trial["subject"] for trial in trials})
        return {
            "Data": f"`{name}`",
            "Subjects": subjects,
            "Trials each": f"{len(trials) // subjects:,}",
            "CPU s": f"{float(seconds):.0f}",
        }

    return [row(name) for name in FILES]


def mechanisms(arm: Path, work: Path) -> Table:
    found = {f"`{name}`": read(fitted(arm, work, name), "mechanisms") for name in FILES}
    names = [row["mechanism"].capitalize() for row in found["`speech`"]]
    contrasts = {name: [round(float(row["bic_difference"])) for row in rows] for name, rows in found.items()}
    contrasts |= {f"Turner (2019), {name}": own for name, own in PUBLISHED.items()}
    return [
        {"Data": data, **{name: f"{it:+}" for name, it in zip(names, own, strict=True)}}
        for data, own in contrasts.items()
    ]


def agreement(name: str, folders: list[Path]) -> dict[str, object]:
    maxima, signs = defaultdict(list), defaultdict(set)
    for folder in folders:
        for fit in read(folder, "fits"):
            maxima[fit["subject"], fit["variant"]].append(float(fit["log_likelihood"]))
        for contrast in read(folder, "mechanisms"):
            signs[contrast["mechanism"]].add(float(contrast["bic_difference"]) < 0)
    spans = [max(own) - min(own) for own in maxima.values()]
    row: dict[str, object] = {
        "Data": name,
        "Fits that agree within 0.5": share(span <= 0.5 for span in spans),
        "Widest span": f"{max(spans):.1f}",
    }
    return row | ({"Contrasts that change sign": sum(len(own) > 1 for own in signs.values())} if signs else {})


def seeds(arm: Path, work: Path) -> Table:
    return [agreement(f"`{name}`", [fitted(arm, work, name, seed) for seed in SEEDS]) for name in FILES]


def rival_seeds(arm: Path, work: Path) -> Table:
    def row(name: str, subjects: int, learner: str) -> dict[str, object]:
        flags = ["--variants", learner, "--where", f"subject<{subjects + 1}", "--seed"]
        folders = [on(arm, work, "fit", name, f"{learner}-seed-{seed}", *flags, seed) for seed in SEEDS]
        return {"Learner": learner} | agreement(f"`{name}`", folders)

    files = {"brightness": 3, "speech": 10, "six-types": 4}
    return [
        row(name, count, learner)
        for learner in ("prototype", "delta", "ALCOVE", "SUSTAIN")
        for name, count in files.items()
    ]


def standard_errors(arm: Path, work: Path) -> Table:
    def row(name: str) -> dict[str, object]:
        fits = {(fit["subject"], fit["variant"]): fit for fit in read(fitted(arm, work, name), "fits")}
        ratios = []
        # A variant that is the same as another has that one's posterior.
        for variant in {variant for (_, variant), fit in fits.items() if not fit["same_as"]}:
            folder = on(arm, work, "sample", name, variant, "--variant", variant, "--ess", 400, "--max-steps", 15_000)
            for marginal in read(folder, "posterior") if (folder / "run.json").exists() else []:
                if error := fits[marginal["subject"], variant][f"se_{marginal['parameter']}"]:
                    ratios.append(float(error) / float(marginal["sd"]))
        inside = sum(int(fit["parameters"]) - len(fit["at_limit"].split()) for fit in fits.values())
        given = sum(column.startswith("se_") and bool(cell) for fit in fits.values() for column, cell in fit.items())
        return {
            "Data": f"`{name}`",
            "Estimates off a limit that have an error": f"{given / inside:.0%}",
            "Within a factor of 2": share(0.5 <= ratio <= 2 for ratio in ratios),
            "Under a fifth": sum(ratio < 0.2 for ratio in ratios),
        }

    return [row(name) for name in ("brightness", "speech", "garner", "orientation")]


def real_medians(arm: Path, work: Path) -> Table:
    def span(parameter: str) -> str:
        files = [read(fitted(arm, work, name), "fits") for name in ("brightness", "orientation", "speech")]
        cells = [[fit[parameter] for fit in where(fits, variant=variant)] for fits in files for variant in TEN]
        medians = [median(map(float, own)) for own in cells if own[0]]
        return f"{min(medians):.2f} to {max(medians):.2f}"

    names = "retention forgetting learning_rate error_weight inhibition baseline threshold non_decision".split()
    return [{f"`{name}`": span(name) for name in names}]


def instructions(arm: Path, work: Path) -> Table:
    folder = on(arm, work, "fit", "brightness", "instructions", "--threshold-by", "instruction")

    def row(check: Row) -> dict[str, object]:
        (fit,), (gain,) = (
            where(read(folder, it), subject=check["subject"], variant=check["variant"]) for it in ("fits", "extensions")
        )
        thresholds = {f"`{name}`": f"{float(fit[name]):.2f}" for name in ("threshold_accuracy", "threshold_speed")}
        return {
            "Subject": fit["subject"],
            "Best variant": fit["variant"],
            **thresholds,
            "Gain in BIC": f"{float(gain['bic_gain']):.0f}",
        }

    return [row(check) for check in read(folder, "checks")]


def real_bounds(arm: Path, work: Path) -> Table:
    def row(name: str, *flags: str) -> dict[str, object]:
        fits = read(on(arm, work, "bounds", name, "bounds", *flags), "bounds")
        winners = Counter(fit["model"] for fit in where(fits, best_bic="TRUE"))
        ((model, wins),) = winners.most_common(1)
        return {
            "Data": " ".join([f"`{name}`", *flags]),
            "Fits that converge": share(fit["converged"] == "TRUE" for fit in fits),
            "Separable": len(where(fits, separable="TRUE")),
            "Most often best by BIC": f"`{model}`, {wins / winners.total():.0%}",
        }

    return [row("garner", "--block-size", "120"), row("base-rate-choices")]


STUDIES = [
    real_verdicts,
    real_times,
    mechanisms,
    seeds,
    rival_seeds,
    standard_errors,
    real_medians,
    instructions,
    real_bounds,
]
TABLES: dict[str, Study] = {study.__name__: study for study in STUDIES}
