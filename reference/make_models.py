"""Writes models.json beside this file, from oracle_models.py.

Every case has right-or-wrong feedback, resets, an effect on every parameter and, if it can, a circular dimension.
"""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
from oracle import Array, Trial
from oracle_models import score, target

TRIALS = 40
RESETS = (17, 22)
PERIOD = 180
LEARNERS = "ICM1 ICM2 SE SG SEP SGP SEL SGL SGPL".split()
RULES = "race luce softmax".split()
BETWEEN_0_AND_1 = ("retention", "inhibition", "feed_forward")
CENTRES = {
    "prototype": {"specificity_1": 0.01, "specificity_2": 0.04, "retention": 0.8, "output_gain": 3.0},
    "delta": {"weight_rate": 0.3, "sharpness": 3.0, "output_gain": 2.5},
    "SUSTAIN": {
        "attention_focus": 4.0,
        "cluster_competition": 2.0,
        "learning_rate": 0.3,
        "sharpness": 9.0,
        "output_gain": 2.5,
    },
    "race": {"threshold": 1.3, "non_decision": 0.15},
    "ffi": {"threshold": 1.3, "non_decision": 0.15, "feed_forward": 0.5},
    "lba": {"threshold": 0.7, "start_range": 0.6, "non_decision": 0.15},
    "diffusion": {"threshold": 0.8, "drift_sd": 0.9, "non_decision": 0.15},
    "luce": {"determinism": 1.7},
    "softmax": {"determinism": 1.7},
}

# The right side of each formula: the levels that have a value of their own, and the terms that have a coefficient.
FORMULAS = {
    "phase + log(trial)": ([], ["phase_test", "phase_transfer", "log_trial"]),
    "0 + pace": (["accuracy", "speed"], []),
    "0 + phase + load": (["study", "test", "transfer"], ["load"]),
    "pace * scale(load)": ([], ["pace_speed", "scale_load", "pace_speed:scale_load"]),
    "factor(list) + log(load):scale(trial)": ([], ["list_9", "list_10", "log_load:scale_trial"]),
}


def experiment(rng: np.random.Generator, categories: int, lapse: float) -> dict[str, Any]:
    """Trials whose stimuli repeat, and lie on either side of the circle's seam and beyond it."""
    items = [[float(rng.integers(-PERIOD, 2 * PERIOD)), round(rng.normal(50, 15), 1)] for _ in range(TRIALS * 2 // 3)]
    trials = []
    for index in range(TRIALS):
        category, response = (int(rng.integers(categories)) for _ in range(2))
        trial: Trial = {"stimulus": items[rng.integers(len(items))], "category": category, "response": response}
        trial |= {"rt": round(0.3 + rng.gamma(2, 0.25), 3), "told_right": response == category}
        if index % 7 == 3:
            trial["told_right"] = not trial["told_right"]
        if index % 9 == 5:
            trial["told_right"] = None
        if index % 16 == 10:
            trial |= {"response": None, "rt": None, "told_right": None}
        trials.append(trial | {"reset": index in RESETS})
    columns = {
        "phase": rng.choice(["transfer", "study", "test"], TRIALS),
        "pace": rng.choice(["speed", "accuracy"], TRIALS),
        "list": rng.choice([10, 2, 9], TRIALS),
        "load": np.round(rng.uniform(0.5, 3, TRIALS), 2),
    }
    cells = {name: [str(cell) for cell in column] for name, column in columns.items()}
    return {"categories": categories, "periods": [PERIOD, 0], "lapse": lapse, "columns": cells, "trials": trials}


def predictors(columns: dict[str, list[str]]) -> dict[str, Array]:
    """Each level's indicator under its own name and with its column's, and each function of each covariate."""
    found = {}
    for name in ("phase", "pace", "list"):
        for level in columns[name]:
            found[level] = found[f"{name}_{level}"] = (np.array(columns[name]) == level).astype(float)
    for name, x in {"load": np.array(columns["load"], float), "trial": np.arange(1.0, TRIALS + 1)}.items():
        found |= {name: x, f"log_{name}": np.log(x), f"scale_{name}": (x - x.mean()) / x.std(ddof=1)}
    return found


def centres(learner: str, rule: str) -> dict[str, float]:
    """The model's parameters, each with the value about which it is drawn."""
    power = 2 if learner[1] == "G" else 1
    p = {"specificity_1": 40.0**-power, "specificity_2": 25.0**-power}
    p |= {"forgetting": 0.6} if learner == "ICM1" else {"retention": 0.9}
    for letter, name, centre in [("S", "learning_rate", 0.9), ("P", "error_weight", 0.5), ("L", "inhibition", 0.1)]:
        if letter in learner:
            p[name] = centre
    baseline = {} if rule in ("softmax", "diffusion") else {"baseline": 0.4}
    return CENTRES.get(learner, p) | baseline | CENTRES[rule]


def linked(is_share: bool, value: float) -> float:
    return float(np.log(value / (1 - value) if is_share else value))


def unlinked(is_share: bool, value: Array) -> Array:
    return 1 / (1 + np.exp(-value)) if is_share else np.exp(value)


def effect(
    rng: np.random.Generator, name: str, centre: float, formula: str, x: dict[str, Array], is_share: bool
) -> tuple[dict[str, float], Array]:
    """Random values and coefficients by name, and the parameter's value on each trial."""
    levels, terms = FORMULAS[formula]
    values: dict[str, float] = {}
    total = np.zeros(TRIALS)
    for key, column in {f"{name}_{level}": x[level] for level in levels}.items() or [(name, np.ones(TRIALS))]:
        values[key] = float(f"{unlinked(is_share, linked(is_share, centre) + rng.uniform(-0.3, 0.3, 1))[0]:.4g}")
        total += linked(is_share, values[key]) * column
    for term in terms:
        values[f"{name}.{term}"] = round(float(rng.choice([-1, 1]) * rng.uniform(0.05, 0.25)), 3)
        total += values[f"{name}.{term}"] * np.prod([x[part] for part in term.split(":")], axis=0)
    return values, unlinked(is_share, total)


def case(rng: np.random.Generator, model: str, design: dict[str, Any], practised: bool = False) -> dict[str, Any]:
    values: dict[str, float] = {}
    effects, courses, x = [], {}, predictors(design["columns"])
    formulas = itertools.cycle(rng.permutation(list(FORMULAS)).tolist())
    parameters = centres(*model.split("+")) | ({"prior_knowledge": 8.0} if practised else {})
    for (name, centre), formula in zip(parameters.items(), formulas, strict=False):
        is_share = name in BETWEEN_0_AND_1 or (name == "learning_rate" and model.startswith("SUSTAIN"))
        own, courses[name] = effect(rng, name, centre, formula, x, is_share)
        values |= own
        effects.append(f"{name} ~ {formula}")

    trials = []
    for index, trial in enumerate(design["trials"]):
        p: dict[str, Any] = {name: float(course[index]) for name, course in courses.items()}
        p["specificity"] = [p.get("specificity_1"), p.get("specificity_2")]
        taught = target(design["categories"], response=trial["response"], told_right=trial["told_right"])
        trials.append(trial | {"values": p, "target": taught})
    periods = {dimension: period for dimension, period in enumerate(design["periods"]) if period}
    activations, log_likelihoods = score(model, trials, design["categories"], periods, design["lapse"])
    rows = [[*row.tolist(), term or 0.0] for row, term in zip(activations, log_likelihoods, strict=True)]
    return {"model": model, "effects": effects, "values": values, "rows": rows}


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


if __name__ == "__main__":
    rng = np.random.default_rng(2019)
    designs = [experiment(rng, 3, 0.02), experiment(rng, 4, 0.0)]
    models = ["+".join(pair) for pair in itertools.product(LEARNERS, RULES)]
    cases = [{"experiment": i % 2} | case(rng, model, designs[i % 2]) for i, model in enumerate(models)]
    designs += [experiment(rng, 2, 0.0), experiment(rng, 2, 0.02), experiment(rng, 3, 0.0)]
    designs[3]["periods"] = designs[4]["periods"] = [0, 0]
    for learner, rule in itertools.product(
        ["ICM1", "SGP", "prototype", "delta", "SUSTAIN"], [*RULES, "ffi", "lba", "diffusion"]
    ):
        i = {(False, False): 1, (False, True): 2, (True, True): 3, (True, False): 4}[
            learner in CENTRES, rule in ("diffusion", "race")
        ]
        if learner in CENTRES or rule not in RULES:
            cases.append({"experiment": i} | case(rng, f"{learner}+{rule}", designs[i]))
    cases += [
        {"experiment": 0} | case(rng, f"{it}+race", designs[0], practised=True) for it in ("ICM1", "ICM2", "SGPL")
    ]
    lists = [",\n".join(map(compact, items)) for items in (designs, cases)]
    (Path(__file__).parent / "models.json").write_text(f'{{"experiments":[\n{lists[0]}\n],"cases":[\n{lists[1]}\n]}}\n')
