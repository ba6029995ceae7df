"""Writes wald.csv and cases.json beside this file, from oracle.py."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mpmath as mp
import numpy as np
from oracle import VARIANTS, Parameters, Trial, score, wald_pdf, wald_tails

HERE = Path(__file__).parent


def random_parameters(rng: np.random.Generator, variant: str, dimensions: int) -> Parameters:
    def draw(low: float, high: float) -> float:
        return round(float(rng.uniform(low, high)), 4)

    scale = 0.1 if variant[1] == "G" else 1
    p: Parameters = {"specificity": [draw(0.03 * scale, 0.15 * scale) for _ in range(dimensions)]}
    p |= {"forgetting": draw(0.3, 0.9)} if variant.endswith("M1") else {"retention": draw(0.85, 0.99)}
    if variant[0] == "S":
        p["learning_rate"] = draw(0.3, 2.5)
    if variant.endswith("P"):
        p["error_weight"] = draw(0.2, 1)
    if variant.endswith("L"):
        p["inhibition"] = draw(0.02, 0.2)
    if variant[1] != "B":
        p["baseline"] = draw(0, 1.5)
    return p | {"threshold": draw(0.9, 1.8), "non_decision": draw(0.1, 0.24)}


def random_trials(
    rng: np.random.Generator,
    count: int,
    categories: int,
    dimensions: int,
    digits: int = 0,
    gaps: bool = False,
    deadline: float | None = None,
) -> list[Trial]:
    trials = []
    for _ in range(count):
        category = int(rng.integers(categories))
        stimulus = np.round(30 + 20 * category + 8 * rng.normal(size=dimensions), digits).tolist()
        response = category if rng.random() < 0.75 else int(rng.integers(categories))
        trial: Trial = {"stimulus": stimulus, "feedback": category, "response": response}
        trial["rt"] = round(0.25 + float(rng.gamma(2, 0.25)), 3)
        if gaps and rng.random() < 0.25:
            trial["feedback"] = None
        if gaps and rng.random() < 0.1:
            trial["rt"] = 0.05
        if gaps and rng.random() < 0.1:
            trial |= {"response": None, "rt": None}
        elif deadline and trial["rt"] > deadline:
            trial |= {"response": None, "rt": None, "timed_out": True}
        trials.append(trial)
    return trials


def cases(rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    settings: list[tuple[str, int, int, dict[str, Any], dict[str, Any]]] = [
        ("plain", 2, 1, {}, {"lapse": 0}),
        ("anchors", 2, 1, {}, {"anchors": [0, 1]}),
        ("three categories, grid", 3, 1, {"digits": 2}, {"anchors": [0, 2], "grid": [[5.0 * i] for i in range(21)]}),
        ("two dimensions", 2, 2, {"digits": 1}, {}),
        ("gaps and deadline", 2, 1, {"gaps": True, "deadline": 1.1}, {"anchors": [0, 1], "deadline": 1.1}),
    ]
    for (name, categories, dimensions, shape, options), variant in itertools.product(settings, VARIANTS):
        inputs: dict[str, Any] = {"variant": variant, "categories": categories, "lapse": 0.02} | options
        if variant[0] == "I":
            inputs.pop("grid", None)
        if variant[1] == "B":
            inputs["background"] = [
                [np.round(rng.uniform(10, 90, dimensions), 1).tolist(), c] for c in range(categories) for _ in range(5)
            ]
        inputs["parameters"] = random_parameters(rng, variant, dimensions)
        inputs["trials"] = random_trials(rng, 24, categories, dimensions, **shape)
        activations, log_likelihoods = score(**inputs)
        yield {"name": f"{variant}: {name}"} | inputs | {"activations": activations, "log_likelihoods": log_likelihoods}


if __name__ == "__main__":
    rows = ["time,drift,threshold,log_pdf,log_cdf,log_survival"]
    for point in itertools.product(
        [1e-4, 0.01, 0.1, 0.4, 1, 5, 60, 1e4], [-1, 0, 1e-6, 0.5, 2.5, 8, 20, 300], [0.05, 1, 3, 20]
    ):
        logs = [float(mp.log(value)) for value in (wald_pdf(*point), *wald_tails(*point))]
        rows.append(",".join(map(repr, [*point, *logs])))
    (HERE / "wald.csv").write_text("\n".join(rows) + "\n")
    lines = [json.dumps(case, separators=(",", ":")) for case in cases(np.random.default_rng(2019))]
    (HERE / "cases.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
