"""The tables of docs/simulations.md, all of simulated data."""

import csv
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from studies import TEN, Row, Study, Table, output, read, run, where

SETS = range(1, 9)
# The whole of the plane of slopes and areas.
PLANE = 360 * 832 * 624


def simulated(arm: Path, work: Path, name: str, *flags: str) -> list[Row]:
    """A table of `arm trajectories` with these flags."""
    return read(run(arm, work / "_".join(["trajectories", *flags]), "trajectories", *flags), name)


def study(arm: Path, work: Path, program: str) -> list[list[Row]]:
    """The tables that a program of benches/src/bin prints, unless `work` has them already."""
    printed = output(work / f"{program}.txt", arm.with_name(program))
    return [list(csv.DictReader(table.splitlines())) for table in printed.split("\n\n")]


def of_sets(rows: list[Row], family: str) -> list[list[Row]]:
    return [where(rows, learner=f"{family}-{number}") for number in SETS]


def mean(rows: Iterable[Row], column: str) -> float:
    return fmean(float(row[column]) for row in rows)


def span(values: Iterable[float], form: str) -> str:
    ends = sorted(values)
    return " to ".join(dict.fromkeys(format(end, form) for end in (ends[0], ends[-1])))


def backward_curves(arm: Path, work: Path) -> Table:
    rows = where(simulated(arm, work, "curves"), curve="backward")
    table: Table = []
    for stimuli in ("continuous", "binary"):
        for learner in ("rule-based", "procedural"):
            at = {int(row["block"]): float(row["accuracy"]) for row in where(rows, stimuli=stimuli, learner=learner)}
            blocks = {f"Block {block}": f"{at[block]:.2f}" for block in (-1, 0, 1)}
            table.append({"Learner": learner, "Stimuli": stimuli, **blocks, "Rise": f"{at[1] - at[-1]:.2f}"})
    return table


def regions(arm: Path, work: Path) -> Table:
    def described(figure: int, learner: str, task: str) -> dict[str, object]:
        spans = where(simulated(arm, work, "regions"), learner=learner, task=task)
        area = sum((float(row["to"]) - float(row["from"])) * (float(row["high"]) - float(row["low"])) for row in spans)
        return {
            "Figure": figure,
            "Learner": f"`{learner}`",
            "Task": task,
            "Degrees of slope visited": 5 * len(spans),
            "Share of the plane": f"{area / PLANE:.2%}",
        }

    return [
        described(7, "optimal", "CS1-INI4"),
        described(7, "optimal", "CS3-INI1"),
        described(8, "adaptive", "CS3-INI3"),
        *(described(9, name, f"{cs}-INI3") for name in ("ALCOVE-contour-1", "ALCOVE-1") for cs in ("CS2", "CS4")),
    ]


def step_sizes(arm: Path, work: Path) -> Table:
    rows = simulated(arm, work, "learners")
    learners = [
        ("Optimal", 52.7, where(rows, learner="optimal")),
        ("ALCOVE, by the contour", 13.6, sum(of_sets(rows, "ALCOVE-contour"), [])),
        ("ALCOVE, by the plane", "", sum(of_sets(rows, "ALCOVE"), [])),
        ("Adaptive, CS3 from INI3", 8.9, where(rows, learner="adaptive", task="CS3-INI3")),
    ]
    return [
        {
            "Learner": name,
            "The paper": paper,
            "Step of a run": f"{mean(own, 'step_size'):.1f}",
            "Step of the mean path": f"{mean(own, 'mean_path_step'):.1f}",
        }
        for name, paper, own in learners
    ]


def optimal_ties(arm: Path, work: Path) -> Table:
    (ties,) = study(arm, work, "trajectory_ties")
    rules = {
        "The nearest of the bounds with the fewest errors": where(ties, ties="nearest"),
        "The nearest within 0.01 of the fewest expected errors (`optimal`)": where(
            simulated(arm, work, "learners"), learner="optimal"
        ),
        "Any of the bounds with the fewest errors, at random": where(ties, ties="random"),
    }
    return [
        {"Next bound": rule, "Correct": f"{mean(own, 'accuracy'):.0%}", "Step size": f"{mean(own, 'step_size'):.1f}"}
        for rule, own in rules.items()
    ]


def adaptive_mean_path(arm: Path, work: Path) -> Table:
    def steps(runs: int) -> dict[str, object]:
        rows = where(simulated(arm, work, "learners", "--learners", "adaptive", "--runs", str(runs)), task="CS3-INI3")
        return {
            "`--runs`": f"{runs:,}",
            "Step of a run": f"{mean(rows, 'step_size'):.1f}",
            "Step of the mean path": f"{mean(rows, 'mean_path_step'):.1f}",
        }

    return [steps(runs) for runs in (250, 1000, 16000)]


def alcove_sets(arm: Path, work: Path) -> Table:
    rows = simulated(arm, work, "learners")
    sets = zip(SETS, simulated(arm, work, "attention"), of_sets(rows, "ALCOVE"), strict=True)
    return [
        {
            "Set": number,
            "c": own["sensitivity"],
            "λ_w": own["weight_rate"],
            "λ_a": own["attention_rate"],
            "Correct": f"{mean(plane, 'accuracy'):.0%}",
            "Step by the contour": f"{mean(where(rows, learner=f'ALCOVE-contour-{number}'), 'step_size'):.1f}",
            "Step by the plane": f"{mean(plane, 'step_size'):.0f}",
            "Larger attention after 200 trials: median": f"{float(own['median']):.2f}",
            "Greatest": f"{float(own['greatest']):.3g}",
        }
        for number, own, plane in sets
    ]


def subjects(arm: Path, work: Path, groups: list[str], *flags: str) -> Table:
    """How each of these kinds of simulated subject fares, against the learners that were run."""
    paths, cooling, structures = (simulated(arm, work, it, *flags) for it in ("trajectories", "cooling", "structures"))

    def described(group: str) -> dict[str, object]:
        own = [row for row in paths if row["subject"].startswith(f"simulated-{group}-CS")]
        against = {
            "optimal": [where(own, learner="optimal")],
            "adaptive": [where(own, learner="adaptive")],
            "ALCOVE's plane": of_sets(own, "ALCOVE"),
            "its contour": of_sets(own, "ALCOVE-contour"),
        }
        violations = {
            f"Violate {name}": span((fmean(row["verdict"] == "violates" for row in rows) for rows in sets), ".0%")
            for name, sets in against.items()
            if all(sets)
        }
        (cooled,) = where(cooling, group=group)
        return {
            "Subjects": group,
            "Correct": f"{mean(own, 'accuracy'):.0%}",
            "Meet the criterion": sum(int(row["learned"]) for row in where(structures, group=group)),
            **violations,
            "Moves downhill": f"{float(cooled['downhill']):.0%}",
            "Fall in 100 trials": f"{float(cooled['cooling']):.0%}",
            "Cools": "yes" if cooled["cools"] == "TRUE" else "no",
        }

    return [described(group) for group in groups]


def simulated_paths(arm: Path, work: Path) -> Table:
    return subjects(arm, work, [*TEN, "optimal", "ALCOVE-1", "adaptive", "jumper"])


def long_memory_paths(arm: Path, work: Path) -> Table:
    flags = ("--learners", "optimal", "--set", "retention=0.995,forgetting=0.1,threshold=3")
    return subjects(arm, work, TEN, *flags)


def human_signatures(arm: Path, work: Path) -> Table:
    (rows,) = study(arm, work, "trajectory_signatures")
    # Each figure's column and form, and what the paper reports of people.
    figures = {
        "Meet the criterion": ("learned", ".0%", "96%"),
        "Median trials to it, averaged over structures": ("trials", ".0f", "72"),
        "Structures differ (χ²)": ("differ", ".0%", "no"),
        "Step size": ("step_size", ".0f", "139"),
        "Over 5% of moves outside the optimal region": ("over_5", ".0%", "66%"),
        "Over 20% of moves outside": ("over_20", ".0%", "42%"),
        "Mean of C": ("mean_c", ".0f", "0.23"),
        "Its standard deviation": ("sd_c", ".0f", "3.38"),
        "The mean differs from 0 (t)": ("c_not_0", ".0%", "no"),
        "Moves downhill": ("downhill", ".0%", ""),
        "The size of C falls (F)": ("trend", ".0%", "yes"),
        "Cools, by the regression": ("cools", ".0%", ""),
    }
    names = [
        "Optimal" if row["learner"] == "optimal" else f"{row['learner'].title()} {row['strength']}" for row in rows
    ]
    return [
        {"Figure": figure, "People": people}
        | {name: format(float(row[column]), form) for name, row in zip(names, rows, strict=True)}
        for figure, (column, form, people) in figures.items()
    ]


def violation_errors(arm: Path, work: Path) -> Table:
    rows, own_trials, _ = study(arm, work, "trajectory_errors")
    learners = {"Optimal": "optimal", "Adaptive": "adaptive", "ALCOVE's plane, by set": "ALCOVE"}
    columns = {
        "False alarms": (rows, "false_alarms"),
        "On the worst task": (rows, "worst_false_alarms"),
        "By the paper's 5% rule": (rows, "at_5_percent"),
        "Jumpers flagged": (rows, "jumper_flagged"),
        "False alarms on a path's own trials": (own_trials, "false_alarms_on_own_trials"),
    }
    return [
        {"Learner": name}
        | {
            header: span((float(row[column]) / 100 for row in table if row["learner"].startswith(learner)), ".1%")
            for header, (table, column) in columns.items()
        }
        for name, learner in learners.items()
    ]


def cooling_errors(arm: Path, work: Path) -> Table:
    *_, rows = study(arm, work, "trajectory_errors")
    return [
        {
            "Rate": "γ" if row["rate"] == "constant" else "γ / (1 + n / 42)",
            "SD of the log noise": row["jitter"],
            "Cooling found": f"{row['regression']}%",
            "By the paper's trend": f"{row['paper_trend']}%",
        }
        for row in rows
    ]


TABLES: dict[str, Study] = {
    "backward_curves": backward_curves,
    "regions": regions,
    "step_sizes": step_sizes,
    "optimal_ties": optimal_ties,
    "adaptive_mean_path": adaptive_mean_path,
    "alcove_sets": alcove_sets,
    "human_signatures": human_signatures,
    "simulated_paths": simulated_paths,
    "long_memory_paths": long_memory_paths,
    "violation_errors": violation_errors,
    "cooling_errors": cooling_errors,
}
