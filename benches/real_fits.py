"""Verdicts on real files, and how far their fits can be trusted. Finished runs in WORK_FOLDER are used again.

python benches/real_fits.py verdicts|seeds|alcove|errors target/release/arm WORK_FOLDER FILE...
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from studies import TEN, read, run, share, show

SEEDS = range(1, 6)
# What a file needs in order to be fitted as it was run.
FLAGS = {"six-types": ["--reset-by", "problem"]}


def fitted(arm: Path, work: Path, file: Path, seed: int = 1, variants: str = ",".join(TEN)) -> Path:
    out = work / f"{file.stem}-{variants.split(',')[0]}-seed-{seed}"
    return run(arm, out, "fit", file, "--variants", variants, "--seed", seed, *FLAGS.get(file.stem, []))


def verdicts(arm: Path, work: Path, file: Path) -> dict[str, object]:
    folder = fitted(arm, work, file)
    checks, ranking = read(folder, "checks"), sorted(read(folder, "variants"), key=lambda row: float(row["bic"]))
    counts = Counter(check["verdict"] for check in checks)
    means = [sum(float(it[name]) for it in checks) / len(checks) for name in ("accuracy", "predicted_accuracy")]
    return {
        **{f"`{verdict}`": counts[verdict] for verdict in ("guessing", "fixed", "misfit", "ok")},
        "Accuracy, predicted": f"{means[0]:.2f}, {means[1]:.2f}",
        "Supported": ", ".join(row["variant"] for row in ranking if row["supported"] == "TRUE"),
        **{row["mechanism"]: f"{float(row['bic_difference']):+.0f}" for row in read(folder, "mechanisms")},
    }


def seeds(arm: Path, work: Path, file: Path, variants: str = ",".join(TEN)) -> dict[str, object]:
    maxima, signs = defaultdict(list), defaultdict(set)
    for folder in (fitted(arm, work, file, seed, variants) for seed in SEEDS):
        for fit in read(folder, "fits"):
            maxima[fit["subject"], fit["variant"]].append(float(fit["log_likelihood"]))
        for contrast in read(folder, "mechanisms"):
            signs[contrast["mechanism"]].add(float(contrast["bic_difference"]) < 0)
    spans = [max(own) - min(own) for own in maxima.values()]
    return {
        "Agree within 0.5": share(span <= 0.5 for span in spans),
        "Widest span": f"{max(spans):.2f}",
        "Contrasts that change sign": sum(len(own) > 1 for own in signs.values()),
    }


def alcove(arm: Path, work: Path, file: Path) -> dict[str, object]:
    return seeds(arm, work, file, "ALCOVE")


def errors(arm: Path, work: Path, file: Path) -> dict[str, object]:
    fits = {(fit["subject"], fit["variant"]): fit for fit in read(fitted(arm, work, file), "fits")}
    ratios, sampled = [], set()
    # A variant that is the same as another has that one's posterior.
    for variant in {variant for (_, variant), fit in fits.items() if not fit["same_as"]}:
        flags = ["--variant", variant, "--ess", 400, "--max-steps", 15_000, *FLAGS.get(file.stem, [])]
        folder = run(arm, work / f"{file.stem}-{variant}", "sample", file, *flags)
        for marginal in read(folder, "posterior") if (folder / "run.json").exists() else []:
            sampled.add((marginal["subject"], variant))
            if error := fits[marginal["subject"], variant][f"se_{marginal['parameter']}"]:
                ratios.append(float(error) / float(marginal["sd"]))
    given = [
        (fit["parameters"], fit["at_limit"].split(), [cell for name, cell in fit.items() if name[:3] == "se_" and cell])
        for fit in fits.values()
    ]
    inside = sum(int(free) - len(limited) for free, limited, _ in given)
    return {
        "Posteriors that converged": f"{len(sampled)} of {sum(not fit['same_as'] for fit in fits.values())}",
        "Have an error": f"{sum(len(own) for *_, own in given) / inside:.1%}",
        "Within a factor of 2": share(0.5 <= ratio <= 2 for ratio in ratios),
        "Under a fifth": sum(ratio < 0.2 for ratio in ratios),
    }


def main(study: str, arm: Path, work: Path, files: list[Path]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    studies = {"verdicts": verdicts, "alcove": alcove, "errors": errors}
    rows = {
        file.stem: seeds(arm, work, file) if study == "seeds" else studies[study](arm, work, file) for file in files
    }
    header = list(next(iter(rows.values())))
    show(["File", *header], ([f"`{name}`", *(row.get(it, "") for it in header)] for name, row in rows.items()))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), list(map(Path, sys.argv[4:])))
