"""Writes paper.json beside this file: Turner's (2019) equations as he prints them, in his notation.

It shares only the Wald distribution with the other oracles. Categories count from 0.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import mpmath as mp
import numpy as np
from oracle import VARIANTS, Array, Parameters, wald_pdf, wald_tails

C = 2
POINTS = 100


def kernel(variant: str, x: Array, e: float, p: Parameters) -> Array:
    """Eq. 3, and its Gaussian form."""
    similarity: Array = np.exp(-p["specificity"] * np.abs(x - e) ** (2 if variant[1] == "G" else 1))
    return similarity


def lessons(stimuli: list[float], feedback: list[int]) -> Iterator[list[tuple[float, int]]]:
    """What each trial teaches: its feedback, and on every fifth the lower and then the upper anchor."""
    for t in range(1, len(stimuli) + 1):
        anchors = [(min(stimuli[:t]), 0), (max(stimuli[:t]), C - 1)]
        yield [(stimuli[t - 1], feedback[t - 1]), *(anchors if t % 5 == 0 else [])]


def strengths(variant: str, p: Parameters, stimuli: list[float], feedback: list[int]) -> Iterator[Array]:
    x, weights = np.linspace(min(stimuli), max(stimuli), POINTS), np.zeros((C, POINTS))
    interaction = np.where(np.eye(C), p["retention"], -p.get("inhibition", 0))
    omega = int(variant.endswith("P"))
    for probe, taught in zip(stimuli, lessons(stimuli, feedback), strict=True):
        yield weights[:, np.argmin(np.abs(x - probe))] + p["baseline"]
        for e, f in taught:
            spread = np.outer(kernel(variant, x, e, p), np.ones(C)).T
            error = np.outer(np.eye(C)[f], np.ones(POINTS)) - omega * weights
            weights = np.maximum(interaction @ weights + p["learning_rate"] * spread * error, 0)  # Eq. 9


def instances(variant: str, p: Parameters, stimuli: list[float], feedback: list[int]) -> Iterator[Array]:
    x, labels, ages = np.zeros(0), np.zeros((C, 0)), np.zeros(0)
    for probe, taught in zip(stimuli, lessons(stimuli, feedback), strict=True):
        memory = (ages + 1) ** -p["forgetting"] if variant.endswith("M1") else p["retention"] ** ages  # Eq. 1, 15
        yield labels @ (kernel(variant, x, probe, p) * memory) + p["baseline"]  # Eq. 17, 22
        x, ages = np.r_[x, [e for e, _ in taught]], np.r_[ages + 1, np.zeros(len(taught))]
        labels = np.c_[labels, np.eye(C)[:, [f for _, f in taught]]]


def race(activations: list[float], choice: int, rt: float, p: Parameters) -> float:
    """Eq. 10 and 11."""
    time, theta = rt - p["non_decision"], p["threshold"]
    others = [1 - wald_tails(time, a, theta)[0] for j, a in enumerate(activations) if j != choice]
    return float(mp.log(wald_pdf(time, activations[choice], theta) * mp.fprod(others)))


def parameters(variant: str) -> Parameters:
    p = {"specificity": 0.004 if variant[1] == "G" else 0.07, "baseline": 0.4, "threshold": 1.2, "non_decision": 0.2}
    p |= {"forgetting": 0.6} if variant.endswith("M1") else {"retention": 0.93}
    p |= {"learning_rate": 0.7} if variant[0] == "S" else {}
    return p | ({"inhibition": 0.09} if variant.endswith("L") else {})


if __name__ == "__main__":
    rng = np.random.default_rng(2019)
    feedback = rng.integers(C, size=42).tolist()
    stimuli = np.round(rng.normal(40 + 20 * np.array(feedback), 6.67), 3).tolist()
    choices, rts = rng.integers(C, size=42).tolist(), np.round(0.3 + rng.gamma(2, 0.25, 42), 3).tolist()
    cases = []
    # Background exemplars are random, and cases.json covers them.
    for variant in (it for it in VARIANTS if it[1] != "B"):
        p, learner = parameters(variant), strengths if variant[0] == "S" else instances
        trials = zip((row.tolist() for row in learner(variant, p, stimuli, feedback)), choices, rts, strict=True)
        cases.append([variant, p, [[*row, race(row, choice, rt, p)] for row, choice, rt in trials]])
    content = {"trials": list(zip(stimuli, feedback, choices, rts, strict=True)), "cases": cases}
    (Path(__file__).parent / "paper.json").write_text(json.dumps(content, separators=(",", ":")) + "\n")
