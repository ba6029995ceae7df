"""What each of our departures from Turner (2019) does to fits of real data."""

from pathlib import Path
from statistics import fmean

from real_tables import FILES, on, ranking
from studies import Study, Table, read, where

# The files that are like his, with one ordered dimension and response times, and how many subjects of each are used.
ALIKE = {"brightness": 3, "speech": 12, "orientation": 3}
# Each of his settings, and the variant that it is measured on.
SETTINGS = {
    "--rehearsal in-turn": "SGL",
    "--fix error_weight=1": "SGP",
    "--background drawn": "IBM1",
    "--grid 100": "SGP",
    "--lapse 0": "SGP",
    "--method de": "SGL",
    "--training": "SGP",
    "--paper": "SGP",
}
# ω = 1 with time in milliseconds, where a drift is √1000 times smaller.
IN_MILLISECONDS = 1000**-0.5


def departures(arm: Path, work: Path) -> Table:
    def cell(name: str, flags: str, variant: str) -> str:
        def fitted(given: str) -> Path:
            label = "departure" + given.replace(" ", "_")
            return on(arm, work, "fit", name, label, "--where", f"subject<{ALIKE[name] + 1}", *given.split())

        theirs, ours = (
            fmean(float(fit["log_likelihood"]) for fit in where(read(fitted(it), "fits"), variant=variant))
            for it in (flags, "")
        )
        return f"{theirs - ours:+.1f}; " * bool(flags) + ranking(fitted(flags))[0]["variant"]

    rows = {
        "The defaults": ("", "SGP"),
        **{f"`{flags}`, on {variant}": (flags, variant) for flags, variant in SETTINGS.items()},
    }
    return [{"Setting": label, **{f"`{name}`": cell(name, *own) for name in ALIKE}} for label, own in rows.items()]


def error_weights(arm: Path, work: Path) -> Table:
    def contrast(name: str, weight: float | None) -> str:
        flags = [
            "--variants",
            "SE,SG,SEP,SGP",
            "--where",
            "subject<13",
            *(["--fix", f"error_weight={weight}"] if weight else []),
        ]
        (row,) = where(
            read(on(arm, work, "fit", name, f"omega-{weight}", *flags), "mechanisms"), mechanism="prediction error"
        )
        return f"{float(row['bic_difference']):+.0f}"

    weights = {"ω estimated": None, "ω = 1, in seconds": 1.0, "ω = 1, in milliseconds": IN_MILLISECONDS}
    timed = [name for name in FILES if name != "base-rate-choices"]
    return [{"Data": f"`{name}`", **{label: contrast(name, it) for label, it in weights.items()}} for name in timed]


TABLES: dict[str, Study] = {study.__name__: study for study in (departures, error_weights)}
