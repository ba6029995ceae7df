"""Any learner joined to any decision rule, written out literally. Needs numpy and mpmath.

A trial is a dict: `stimulus` (a list), `target` (a weight for each category, or None without feedback), `response`
and `rt` (None where absent), `values` (every parameter on that trial) and, optionally, `reset`. Prior knowledge
needs `category`, and SUSTAIN `told_right`. Categories count from 0.
Anchors, grids, background exemplars and time-outs are in oracle.py.
"""

from collections.abc import Callable, Iterator

import mpmath as mp
import numpy as np
from numpy.typing import ArrayLike
from oracle import Array, Parameters, Trial, wald_pdf, wald_tails

Periods = dict[int, float]
Rule = Callable[..., mp.mpf]


def target(
    categories: int, shown: int | None = None, response: int | None = None, told_right: bool | None = None
) -> Array | None:
    """What a trial teaches: the category shown, or what follows from being told right or wrong."""
    if told_right is None or response is None:
        return None if shown is None else np.eye(categories)[shown]
    chosen = np.eye(categories)[response]
    return chosen if told_right else (1 - chosen) / (categories - 1)


def similarity(
    points: ArrayLike, stimulus: list[float], specificity: list[float], power: int, periods: Periods
) -> Array:
    distance = np.abs(np.asarray(points, float) - stimulus)
    for dimension, period in periods.items():
        turned = distance[..., dimension] % period
        distance[..., dimension] = np.minimum(turned, period - turned)
    return np.exp(-(distance**power) @ np.asarray(specificity, float))


def knowledge(name: str, trials: list[Trial], points: list[list[float]], categories: int, periods: Periods) -> Array:
    """Each category's weight at each point before a stretch of `trials`."""
    p, weights = trials[0]["values"], np.zeros((categories, len(points)))
    for trial in trials if "prior_knowledge" in p else []:
        near = similarity(points, trial["stimulus"], p["specificity"], 2 if name[1] == "G" else 1, periods)
        weights[trial["category"]] += p["prior_knowledge"] * near / len(trials)
    return weights


def strengths(name: str, trials: list[Trial], categories: int, periods: Periods) -> Iterator[Array]:
    points, weights = [trial["stimulus"] for trial in trials], np.zeros((categories, len(trials)))
    weights += knowledge(name, trials, points, categories, periods)
    for index, trial in enumerate(trials):
        p = trial["values"]
        yield weights[:, index]
        new = p["retention"] * weights - p.get("inhibition", 0.0) * (weights.sum(0) - weights)
        if trial["target"] is not None:
            near = similarity(points, trial["stimulus"], p["specificity"], 2 if name[1] == "G" else 1, periods)
            new = new + p["learning_rate"] * near * (trial["target"][:, None] - p.get("error_weight", 0.0) * weights)
        weights = np.maximum(new, 0)


def instances(name: str, trials: list[Trial], categories: int, periods: Periods) -> Iterator[Array]:
    for now, trial in enumerate(trials):
        first, retentions = trials[0]["values"], [earlier["values"].get("retention") for earlier in trials[:now]]
        left = (now + 1) ** -first["forgetting"] if name == "ICM1" else np.prod(retentions)
        activation = left * knowledge(name, trials, [trial["stimulus"]], categories, periods)[:, 0]
        for then, trace in enumerate(trials[:now]):
            if trace["target"] is not None:
                p = trace["values"]
                if name == "ICM1":
                    memory = (now - then) ** -p["forgetting"]
                else:
                    memory = np.prod([later["values"]["retention"] for later in trials[then + 1 : now]])
                activation += (
                    memory
                    * trace["target"]
                    * similarity(trace["stimulus"], trial["stimulus"], p["specificity"], 1, periods)
                )
        yield activation


def prototype(name: str, trials: list[Trial], categories: int, periods: Periods) -> Iterator[Array]:
    mass, total = np.zeros(categories), np.zeros((categories, len(trials[0]["stimulus"])))
    for trial in trials:
        p = trial["values"]
        places = total / np.where(mass > 0, mass, 1)[:, None]
        yield p["output_gain"] * (mass > 0) * similarity(places, trial["stimulus"], p["specificity"], 1, {})
        if trial["target"] is not None:
            kept = p["retention"] ** trial["target"]
            mass, total = (
                kept * mass + trial["target"],
                kept[:, None] * total + np.outer(trial["target"], trial["stimulus"]),
            )


def delta(name: str, trials: list[Trial], categories: int, periods: Periods) -> Iterator[Array]:
    weights = np.zeros((categories, len(trials[0]["standard"]) + 1))
    for trial in trials:
        p, x = trial["values"], np.r_[1, trial["standard"]]
        outputs = weights @ x
        odds = np.exp(p["sharpness"] * (outputs - outputs.max()))
        yield p["output_gain"] * odds / odds.sum()
        if trial["target"] is not None:
            weights = weights + p["weight_rate"] * np.outer(trial["target"] - outputs, x) / (x @ x)


def sustain(name: str, trials: list[Trial], categories: int, periods: Periods) -> Iterator[Array]:
    """Love, Medin and Gureckis's (2004) Eq. 5 to 14, on stimuli that run from 0 to 1."""
    tuning = np.ones(len(trials[0]["share"]))
    places, weights = np.zeros((0, len(tuning))), np.zeros((0, categories))

    def compete(x: Array, p: Parameters) -> tuple[int, float]:
        salience = tuning ** p["attention_focus"]
        active = np.exp(-tuning * np.abs(x - places)) @ salience / salience.sum()
        winner = np.flatnonzero(active >= active.max() * (1 - 1e-10))[-1]
        inhibition = active ** p["cluster_competition"]
        return winner, active[winner] * inhibition[winner] / inhibition.sum()

    for trial in trials:
        p, x, told = trial["values"], trial["share"], trial["response"]
        winner, output = compete(x, p) if len(places) else (0, 0.0)
        outputs = weights[winner] * output if len(places) else np.zeros(categories)
        odds = np.exp(p["sharpness"] * outputs)
        yield p["output_gain"] * odds / odds.sum()
        if trial["target"] is None:
            continue
        rival = np.delete(outputs, told).max()
        if not len(places) or (rival > outputs[told] if trial["told_right"] else rival < outputs[told]):
            places, weights = np.r_[places, [x]], np.r_[weights, np.zeros((1, categories))]
            winner, output = compete(x, p)
        outputs, is_told = weights[winner] * output, np.arange(categories) == told
        others = np.minimum(outputs, 0) if trial["told_right"] else outputs
        taught = np.where(is_told, np.maximum(outputs, 1) if trial["told_right"] else np.minimum(outputs, 0), others)
        reach = tuning * np.abs(x - places[winner])
        weights[winner] += p["learning_rate"] * (taught - outputs) * output
        places[winner] += p["learning_rate"] * (x - places[winner])
        tuning = tuning + p["learning_rate"] * np.exp(-reach) * (1 - reach)


def race(drifts: Array, response: int, time: float, p: Parameters) -> mp.mpf:
    others = [wald_tails(time, v, p["threshold"])[1] for c, v in enumerate(drifts) if c != response]
    return wald_pdf(time, drifts[response], p["threshold"]) * mp.fprod(others)


def ffi(evidence: Array, response: int, time: float, p: Parameters) -> mp.mpf:
    return race(evidence - p["feed_forward"] * (evidence.sum() - evidence) / (len(evidence) - 1), response, time, p)


def lba(evidence: Array, response: int, time: float, p: Parameters) -> mp.mpf:
    t, spread = mp.mpf(time), mp.mpf(p["start_range"])

    def density_and_survival(v: mp.mpf) -> tuple[mp.mpf, mp.mpf]:
        near, far = p["threshold"] / t - v, (p["threshold"] + spread) / t - v
        density = (v * (mp.ncdf(far) - mp.ncdf(near)) + mp.npdf(near) - mp.npdf(far)) / spread
        finished = 1 + t * (near * mp.ncdf(near) - far * mp.ncdf(far) + mp.npdf(near) - mp.npdf(far)) / spread
        return density / mp.ncdf(v), 1 - finished / mp.ncdf(v)

    return mp.fprod(density_and_survival(mp.mpf(v))[c != response] for c, v in enumerate(evidence))


def diffusion(evidence: Array, response: int, time: float, p: Parameters) -> mp.mpf:
    t, half, sd = mp.mpf(time), mp.mpf(p["threshold"]), mp.mpf(p["drift_sd"])
    v, terms = mp.mpf(evidence[response] - evidence[1 - response]), int(10 * mp.sqrt(t) / half) + 10
    driftless = mp.fsum(
        d * mp.npdf(d / mp.sqrt(t)) / t**1.5 for d in (half * (1 + 4 * k) for k in range(-terms, terms))
    )
    return (
        driftless * mp.exp((sd**2 * half**2 + 2 * v * half - v**2 * t) / (2 * (1 + sd**2 * t))) / mp.sqrt(1 + sd**2 * t)
    )


def luce(evidence: Array, response: int, p: Parameters) -> mp.mpf:
    weights = [mp.mpf(v) ** p["determinism"] for v in evidence]
    return weights[response] / mp.fsum(weights) if any(weights) else mp.mpf(1) / len(evidence)


def softmax(evidence: Array, response: int, p: Parameters) -> mp.mpf:
    weights = [mp.exp(p["determinism"] * mp.mpf(v)) for v in evidence]
    return weights[response] / mp.fsum(weights)


def trial_log_likelihood(rule: Rule, trial: Trial, evidence: Array, lapse: float) -> float | None:
    p, response, count = trial["values"], trial["response"], len(evidence)
    if response is None:
        return None
    if rule in (luce, softmax):
        return float(mp.log((1 - lapse) * rule(evidence, response, p) + lapse / count))
    time = trial["rt"] - p["non_decision"]
    density = rule(evidence, response, time, p) if time > 0 else 0
    return float(mp.log((1 - lapse) * density + lapse / (count * (1 + trial["rt"]) ** 2)))


LEARNERS = {"ICM1": instances, "ICM2": instances, "prototype": prototype, "delta": delta, "SUSTAIN": sustain}
RULES: dict[str, Rule] = {rule.__name__: rule for rule in (race, ffi, lba, diffusion, luce, softmax)}


def score(
    model: str, trials: list[Trial], categories: int, periods: Periods | None = None, lapse: float = 0.02
) -> tuple[list[Array], list[float | None]]:
    """Each trial's activations and log-likelihood, for a model such as `SGP` or `prototype+lba`, with anchors off."""
    learner, _, rule = model.partition("+")
    stimuli = np.array([trial["stimulus"] for trial in trials], float)
    coded = zip(
        (stimuli - stimuli.mean(0)) / stimuli.std(0), (stimuli - stimuli.min(0)) / np.ptp(stimuli, 0), strict=True
    )
    trials = [trial | {"standard": z, "share": x} for trial, (z, x) in zip(trials, coded, strict=True)]
    starts = [0] + [index for index, trial in enumerate(trials) if index and trial.get("reset")] + [len(trials)]
    rows = [
        row
        for start, end in zip(starts, starts[1:], strict=False)
        for row in LEARNERS.get(learner, strengths)(learner, trials[start:end], categories, periods or {})
    ]
    activations = [row + trial["values"].get("baseline", 0.0) for row, trial in zip(rows, trials, strict=True)]
    return activations, [
        trial_log_likelihood(RULES[rule or "race"], t, a, lapse) for t, a in zip(trials, activations, strict=True)
    ]
