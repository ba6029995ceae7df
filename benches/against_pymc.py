"""Compares a small hierarchical posterior and its marginal likelihood with PyMC's.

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
import pytensor.tensor as pt
from pytensor.tensor import TensorVariable as Tensor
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
    return (density + below + pt.log1mexp(2 * distance * other + mirrored - below)).sum()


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
        pm.Potential("data", likelihood(trials, pt.sigmoid(own[:, 0]), pt.exp(own[:, 1]), threshold))
        covariance = root @ root.T
        for place, name in enumerate(PRIORS):
            pm.Deterministic(f"{name}.intercept", mean[place] - int(name == "threshold") * effect * group.mean())
            pm.Deterministic(f"{name}.sd", pt.sqrt(covariance[place, place]))
        pm.Deterministic(
            "baseline.correlation.threshold", covariance[1, 2] / pt.sqrt(covariance[1, 1] * covariance[2, 2])
        )
    return built


def main() -> None:
    simulated = arm("simulate", "--subjects", SUBJECTS, "--between", "group=a|b", "--set", "threshold.group_b=0.2")
    trials = pd.read_csv(io.StringIO(simulated)).query(f"trial <= {TRIALS}")
    draws, evidence = ours(trials)
    with model(trials):
        posterior = pm.sample(1000, chains=4, cores=1, target_accept=0.9, random_seed=1, progressbar=False).posterior
        tempered = pm.sample_smc(1500, chains=4, cores=1, random_seed=1, progressbar=False).sample_stats
    print("| Quantity | Our mean (SD) | PyMC's | Difference in errors |")
    for name in (it for it in draws if it in posterior):
        both = [draws[name].to_numpy().reshape(4, -1), posterior[name].to_numpy()]
        error = np.hypot(*(np.asarray(az.mcse(it)).item() for it in both))
        cells = " | ".join(f"{it.mean():.3f} ({it.std():.3f})" for it in both)
        print(f"| `{name}` | {cells} | {(both[0].mean() - both[1].mean()) / error:+.1f} |")
    stages = tempered.log_marginal_likelihood.to_numpy().reshape(4, -1)
    logs = np.array([np.nansum(np.hstack(list(chain))) for chain in stages])
    own, error = evidence.log_marginal_likelihood, logs.std(ddof=1) / 2
    cells = f"{own:.2f} ± {evidence.mc_error:.2f} | {logs.mean():.2f} ± {error:.2f}"
    print(f"| Log marginal likelihood | {cells} | {(own - logs.mean()) / np.hypot(error, evidence.mc_error):+.1f} |")


if __name__ == "__main__":
    main()
