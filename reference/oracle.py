"""The project's docs/model.md written out literally: slow, matrix form, the race in 400-digit arithmetic.

The arguments of `score` are the fields of a case in cases.json. Categories count from 0. A trial has `stimulus`
(a list), `feedback`, `response` and `rt` (each None where absent) and, optionally, `timed_out`. `anchors` is
(low category, high category) or None for off; `background` lists (stimulus, category); `grid` lists points.
A trial that is not scored has None for its log-likelihood. Needs numpy and mpmath.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

import mpmath as mp
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Parameters = dict[str, Any]
Trial = dict[str, Any]
Lesson = tuple[list[float], int]
Anchors = tuple[int, int] | None
Grid = list[list[float]] | None

mp.mp.dps = 400
VARIANTS = "IBM1 IBM2 ICM1 ICM2 SE SG SEP SGP SEL SGL".split()


def wald_pdf(time: float, drift: float, threshold: float) -> mp.mpf:
    t, v, b = map(mp.mpf, (time, drift, threshold))
    return b / mp.sqrt(2 * mp.pi * t**3) * mp.exp(-((v * t - b) ** 2) / (2 * t)) if t > 0 else mp.mpf(0)


def wald_tails(time: float, drift: float, threshold: float) -> tuple[mp.mpf, mp.mpf]:
    """The CDF and the survival function, each from its own formula."""
    t, v, b = map(mp.mpf, (time, drift, threshold))
    if t <= 0:
        return mp.mpf(0), mp.mpf(1)
    mirrored = mp.exp(2 * v * b) * mp.ncdf(-(v * t + b) / mp.sqrt(t))
    z = (v * t - b) / mp.sqrt(t)
    return mp.ncdf(z) + mirrored, mp.ncdf(-z) - mirrored


def kernel(variant: str, points: ArrayLike, stimulus: Array | list[float], specificity: list[float]) -> Array:
    distance = np.abs(np.asarray(points, float) - stimulus)
    return np.exp(-(distance ** (2 if variant[1] == "G" else 1)) @ np.asarray(specificity, float))


def rehearsals(trials: list[Trial], anchors: Anchors) -> Iterator[list[Lesson]]:
    """For each trial, the (stimulus, category) pairs rehearsed after it."""
    for number in range(1, len(trials) + 1):
        seen = [trial["stimulus"] for trial in trials[:number]]
        yield [(min(seen), anchors[0]), (max(seen), anchors[1])] if anchors and number % 5 == 0 else []


def lesson(trial: Trial) -> list[Lesson]:
    return [] if trial["feedback"] is None else [(trial["stimulus"], trial["feedback"])]


def strength_activations(
    variant: str, p: Parameters, trials: list[Trial], categories: int, anchors: Anchors, grid: Grid
) -> Iterator[Array]:
    points = np.array(grid or [trial["stimulus"] for trial in trials], float)
    interaction = np.full((categories, categories), -p.get("inhibition", 0.0))
    np.fill_diagonal(interaction, p["retention"])
    weights = np.zeros((categories, len(points)))

    def taught(pairs: list[Lesson]) -> Array:
        return p["learning_rate"] * sum(
            kernel(variant, points, stimulus, p["specificity"])
            * (np.eye(categories)[:, [category]] - p.get("error_weight", 0.0) * weights)
            for stimulus, category in pairs
        )

    for trial, rehearsed in zip(trials, rehearsals(trials, anchors), strict=True):
        yield weights[:, np.argmin(((points - trial["stimulus"]) ** 2).sum(1))] + p["baseline"]
        weights = np.maximum(interaction @ weights + taught(lesson(trial)), 0)
        weights = np.maximum(weights + taught(rehearsed), 0)


def instance_activations(
    variant: str, p: Parameters, trials: list[Trial], categories: int, anchors: Anchors, background: list[Lesson] | None
) -> Iterator[Array]:
    traces = [(stimulus, category, 0) for stimulus, category in background or []]
    for done, (trial, rehearsed) in enumerate(zip(trials, rehearsals(trials, anchors), strict=True)):
        activation = np.full(categories, p.get("baseline", 0.0))
        for stimulus, category, stored in traces:
            age = done - stored
            memory = (age + 1) ** -p["forgetting"] if variant.endswith("M1") else p["retention"] ** age
            activation[category] += memory * kernel(variant, stimulus, np.array(trial["stimulus"]), p["specificity"])
        yield activation
        traces += [(stimulus, category, done + 1) for stimulus, category in lesson(trial) + rehearsed]


def trial_log_likelihood(
    p: Parameters, trial: Trial, drifts: list[float], lapse: float, deadline: float | None
) -> float | None:
    if trial.get("timed_out"):
        assert deadline is not None
        race = mp.fprod(wald_tails(deadline - p["non_decision"], v, p["threshold"])[1] for v in drifts)
        return float(mp.log((1 - lapse) * race + lapse / (1 + deadline)))
    if trial["response"] is None:
        return None
    time = trial["rt"] - p["non_decision"]
    race = mp.fprod(
        wald_pdf(time, v, p["threshold"]) if c == trial["response"] else wald_tails(time, v, p["threshold"])[1]
        for c, v in enumerate(drifts)
    )
    return float(mp.log((1 - lapse) * race + lapse / (len(drifts) * (1 + trial["rt"]) ** 2)))


def score(
    variant: str,
    parameters: Parameters,
    trials: list[Trial],
    categories: int,
    anchors: Anchors = None,
    grid: Grid = None,
    background: list[Lesson] | None = None,
    lapse: float = 0.02,
    deadline: float | None = None,
) -> tuple[list[list[float]], list[float | None]]:
    """Each trial's activations and log-likelihood."""
    if variant[0] == "S":
        rows = strength_activations(variant, parameters, trials, categories, anchors, grid)
    else:
        rows = instance_activations(variant, parameters, trials, categories, anchors, background)
    activations = [row.tolist() for row in rows]
    return activations, [
        trial_log_likelihood(parameters, trial, drifts, lapse, deadline)
        for trial, drifts in zip(trials, activations, strict=True)
    ]
