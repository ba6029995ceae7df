"""Compares a small hierarchical posterior with PyMC's, and its marginal likelihood with plain integration.

    python benches/against_pymc.py

The model is written out again from docs/model.md and docs/groups.md. It needs pymc, and a release build of `arm`.
"""

import io
import subprocess
import tempfile
from pathlib import Path

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
import pytensor
import pytensor.tensor as pt
from pytensor.tensor import TensorVariable as Tensor
from scipy.ndimage import map_coordinates, spline_filter
from studies import ROOT

SUBJECTS, TRIALS = 4, 50
SPECIFICITY, NON_DECISION, FREEDOM = 0.12, 0.2, 4
# The mean and SD of each intercept's prior, and the scale of its SD's.
PRIORS = {"retention": (2.2, 1.0, 0.5), "baseline": (-1.2, 1.0, 0.5), "threshold": (0.3, 0.5, 0.3)}
EFFECT_SD = 0.3
MODEL = [
    *["--hierarchical", "--variant", "ICM2", "--anchors", "off", "--lapse", "0", "--effect", "threshold ~ group"],
    *["--fix", f"specificity={SPECIFICITY},non_decision={NON_DECISION}"],
]


def arm(*words: object) -> str:
    command = [str(word) for word in (ROOT / "target/release/arm", *words, *MODEL)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def ours(trials: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    priors = [f"{name}.intercept=normal:{a}:{b},{name}.sd=half-t:{c}" for name, (a, b, c) in PRIORS.items()]
    priors.append(f"threshold.group_b=normal:0:{EFFECT_SD}")
    with tempfile.TemporaryDirectory() as folder:
        trials.to_csv(data := Path(folder, "trials.csv"), index=False)
        arm("sample", data, "--prior", ",".join(priors), "--ess", 4000, "--out", out := Path(folder, "results"))
        return pd.read_csv(out / "group_draws.csv"), pd.read_csv(out / "evidence.csv").iloc[0]


def likelihood(trials: pd.DataFrame, retention: Tensor, baseline: Tensor, threshold: Tensor) -> Tensor:
    """Of instances that decay exponentially, and a race of two Wald accumulators. Subjects are the first axis."""
    stimulus, category, response, rt = (
        trials[it].to_numpy().reshape(SUBJECTS, TRIALS) for it in ("stimulus", "category", "response", "rt")
    )
    time, ages = rt - NON_DECISION, np.arange(TRIALS)
    earlier = ages[:, None] - 1 - ages
    similarity = np.exp(-SPECIFICITY * np.abs(stimulus[:, :, None] - stimulus[:, earlier])) * (earlier >= 0)
    agrees, decay = category[:, earlier] == response[:, :, None], (retention[:, None] ** ages)[:, None, :]
    chosen, other = ((decay * (similarity * it)).sum(-1) + baseline[:, None] for it in (agrees, ~agrees))
    distance, root = threshold[:, None], np.sqrt(time)
    density = pt.log(distance) - 0.5 * np.log(2 * np.pi * time**3) - (distance - chosen * time) ** 2 / (2 * time)
    below, mirrored = (pm.logcdf(pm.Normal.dist(), (sign * distance - other * time) / root) for sign in (1, -1))
    return (density + below + pt.log1mexp(2 * distance * other + mirrored - below)).sum(-1)


def model(trials: pd.DataFrame) -> pm.Model:
    means, sds, scales = np.array(list(PRIORS.values())).T
    group = (trials.groupby("subject").group.first() == "b").to_numpy()
    with pm.Model() as built:
        mean, effect = pm.Normal("mean", means, sds), pm.Normal("threshold.group_b", 0, EFFECT_SD)
        # Huang and Wand's (2013) mixture of inverse Wisharts, by Bartlett's decomposition of the precision.
        mixing = pm.HalfNormal("mixing", scales * np.sqrt(FREEDOM))
        bartlett = pt.diag(pt.sqrt(pm.ChiSquared("diagonal", FREEDOM + 2 - np.arange(3))))
        bartlett = pt.set_subtensor(bartlett[np.tril_indices(3, -1)], pm.Normal("below", shape=3))
        root = mixing[:, None] * pt.linalg.inv(bartlett).T
        own = mean + pm.Normal("scores", shape=(SUBJECTS, 3)) @ root.T
        threshold = pt.exp(own[:, 2] + effect * (group - group.mean()))
        pm.Potential("data", likelihood(trials, pt.sigmoid(own[:, 0]), pt.exp(own[:, 1]), threshold).sum())
        covariance = root @ root.T
        for place, name in enumerate(PRIORS):
            pm.Deterministic(f"{name}.intercept", mean[place] - int(name == "threshold") * effect * group.mean())
            pm.Deterministic(f"{name}.sd", pt.sqrt(covariance[place, place]))
        pm.Deterministic(
            "baseline.correlation.threshold", covariance[1, 2] / pt.sqrt(covariance[1, 1] * covariance[2, 2])
        )
    return built


def integrated(trials: pd.DataFrame) -> tuple[float, float]:
    """The log marginal likelihood and its error, by plain Monte Carlo from the priors and a grid of likelihoods."""
    point = pt.vector()
    values = (pt.full(SUBJECTS, it) for it in (pt.sigmoid(point[0]), pt.exp(point[1]), pt.exp(point[2])))
    at = pytensor.function([point], likelihood(trials, *values))
    low, step, sizes = np.array([-2, -8, -1.5]), np.array([0.25, 0.4, 0.08]), (37, 26, 40)
    grid = np.array([at(low + step * place) for place in np.ndindex(sizes)]).reshape(*sizes, SUBJECTS)
    splines = [spline_filter(np.nan_to_num(grid[..., it]).clip(-300), mode="nearest") for it in range(SUBJECTS)]
    (means, sds, scales), rng, logs = np.array(list(PRIORS.values())).T, np.random.default_rng(1), []
    group = (trials.groupby("subject").group.first() == "b").to_numpy()
    for _ in range(100_000):
        root = rng.normal(size=(3, FREEDOM + 2)) / rng.normal(0, scales * np.sqrt(FREEDOM))[:, None]
        factor = np.linalg.cholesky(np.linalg.inv(root @ root.T))
        own = rng.normal(means, sds) + rng.normal(size=(SUBJECTS, 100, 3)) @ factor.T
        own[..., 2] += rng.normal(0, EFFECT_SD) * (group - group.mean())[:, None]
        places = ((own - low) / step).transpose(0, 2, 1)
        read = [map_coordinates(*it, mode="nearest", prefilter=False) for it in zip(splines, places, strict=True)]
        logs.append(np.log(np.exp(read).mean(1)).sum())
    weights = np.exp(np.array(logs) - max(logs))
    return max(logs) + np.log(weights.mean()), weights.std() / weights.mean() / np.sqrt(len(logs))


def main() -> None:
    simulated = arm("simulate", "--subjects", SUBJECTS, "--between", "group=a|b", "--set", "threshold.group_b=0.2")
    trials = pd.read_csv(io.StringIO(simulated)).query(f"trial <= {TRIALS}")
    draws, evidence = ours(trials)
    with model(trials):
        posterior = pm.sample(1000, chains=4, cores=1, target_accept=0.9, random_seed=1, progressbar=False).posterior
    print("| Quantity | Our mean (SD) | The other's | Difference in errors |")
    for name in (it for it in draws if it in posterior.data_vars):
        both = [draws[name].to_numpy().reshape(4, -1), posterior[name].to_numpy()]
        error = np.hypot(*(np.asarray(az.mcse(it)).item() for it in both))
        cells = " | ".join(f"{it.mean():.3f} ({it.std():.3f})" for it in both)
        print(f"| `{name}` | {cells} | {(both[0].mean() - both[1].mean()) / error:+.1f} |")
    own, (other, error) = evidence.log_marginal_likelihood, integrated(trials)
    cells = f"{own:.2f} ± {evidence.mc_error:.2f} | {other:.2f} ± {error:.2f}"
    print(f"| Log marginal likelihood | {cells} | {(own - other) / np.hypot(error, evidence.mc_error):+.1f} |")


if __name__ == "__main__":
    main()
