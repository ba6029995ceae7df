"""Times ALCOVE beside a Numba version, and the bound fits beside statsmodels, and checks that they agree.

    cargo build --release -p arm-benches --bin bounds
    python benches/bounds_peers.py

Both sides get the same 600 simulated trials and one thread. Needs numpy, numba and statsmodels.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import math
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np
from statsmodels.discrete.discrete_model import Probit

TRIALS = 600
ALCOVE_TRIALS = 200
AGREEMENT = 1e-6


@numba.njit(fastmath=True)
def alcove(stimuli: np.ndarray, categories: np.ndarray, c: float, weight_rate: float, rate: float) -> np.ndarray:
    """The last trial's outputs and the final attention, with a node added at each stimulus."""
    trials, dimensions = stimuli.shape
    attention, blames = np.full(dimensions, 1 / dimensions), np.zeros(dimensions)
    weights, hidden = np.zeros((trials, 2)), np.zeros(trials)
    outputs, errors = np.zeros(2), np.zeros(2)
    for trial in range(trials):
        outputs[:] = 0
        for node in range(trial + 1):
            distance = 0.0
            for d in range(dimensions):
                distance += attention[d] * abs(stimuli[trial, d] - stimuli[node, d])
            hidden[node] = math.exp(-c * distance)
            for k in range(2):
                outputs[k] += weights[node, k] * hidden[node]
        for k in range(2):
            errors[k] = (max(1.0, outputs[k]) if k == categories[trial] else min(-1.0, outputs[k])) - outputs[k]
        blames[:] = 0
        for node in range(trial + 1):
            blame = (errors[0] * weights[node, 0] + errors[1] * weights[node, 1]) * hidden[node]
            for d in range(dimensions):
                blames[d] += blame * abs(stimuli[trial, d] - stimuli[node, d])
            for k in range(2):
                weights[node, k] += weight_rate * errors[k] * hidden[node]
        for d in range(dimensions):
            attention[d] = max(0.0, attention[d] - rate * c * blames[d])
    return np.concatenate((outputs, attention))


def probit(stimuli: np.ndarray, responses: np.ndarray, terms: int) -> np.ndarray:
    """The log-likelihood and the coefficients of the first terms of 1, x, y, x², xy and y²."""
    x, y = stimuli.T
    fit = Probit(responses == 0, np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y][:terms])).fit(disp=False)
    return np.append(fit.llf, fit.params)


def seconds(work: Callable[[], np.ndarray], calls: int = 50) -> float:
    """The CPU time of one call: the median of five rounds."""

    def one_round() -> float:
        start = time.process_time()
        for _ in range(calls):
            work()
        return (time.process_time() - start) / calls

    return statistics.median(one_round() for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=Path(__file__).parent.parent / "target/release/bounds")
    binary = parser.parse_args().binary

    # CS1 in standard deviations, answered by the best bound with noise.
    rng = np.random.default_rng(1)
    categories = rng.integers(2, size=TRIALS)
    stimuli = np.array([[525, 288], [575, 202]])[categories] / math.sqrt(3000) + rng.normal(size=(TRIALS, 2))
    responses = ((stimuli - stimuli.mean(axis=0)) @ [0.5, -0.86] + 0.6 * rng.normal(size=TRIALS) > 0).astype(int)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "simulated.csv"
        table = np.column_stack([stimuli, categories, responses])
        np.savetxt(data, table, "%.17g", ",", header="stimulus_1,stimulus_2,category,response", comments="")
        printed = subprocess.run([binary, data], capture_output=True, text=True, check=True).stdout

    peers: dict[str, Callable[[], np.ndarray]] = {
        "alcove": lambda: alcove(stimuli[:ALCOVE_TRIALS], categories, 0.75, 0.01, 0.005),
        "linear": lambda: probit(stimuli, responses, 3),
        "quadratic": lambda: probit(stimuli, responses, 6),
    }
    print("work,ms,peer_ms,times_faster,greatest_difference")
    for line in printed.splitlines():
        name, *cells = line.split(",")
        ours, *results = map(float, cells)
        difference = np.abs(peers[name]() - results).max()
        theirs = seconds(peers[name])
        print(f"{name},{ours * 1e3:.3f},{theirs * 1e3:.3f},{theirs / ours:.1f},{difference:.1e}")
        if not difference < AGREEMENT:
            raise SystemExit(f"{name} disagrees with its peer")


if __name__ == "__main__":
    main()
