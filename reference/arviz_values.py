"""Writes arviz.json: short Metropolis chains, and what ArviZ makes of them.

The chains are sticky and imperfectly mixed, and one observation is an outlier, so ties, a high R-hat and a heavy
Pareto tail are all covered. The log-likelihood of observation y is -((y - mean) / sd)² / 2 - ln sd.
"""

import json
from pathlib import Path

import arviz as az
import numpy as np
from numpy.typing import NDArray

OBSERVED = np.array([-1.1, -0.4, 0.0, 0.3, 0.5, 0.9, 1.4, 6.0])


def pointwise(draws: NDArray[np.float64]) -> NDArray[np.float64]:
    mean, sd = draws[..., :1], draws[..., 1:]
    return -(((OBSERVED - mean) / sd) ** 2) / 2 - np.log(sd)


def chain(rng: np.random.Generator) -> NDArray[np.float64]:
    draws = [np.array([1.0, 2.5])]
    for _ in range(300):
        tried = (draws[-1] + rng.normal(0, 0.9, 2)).round(3)
        accepted = tried[1] > 0 and np.log(rng.random()) < (pointwise(tried) - pointwise(draws[-1])).sum()
        draws.append(tried if accepted else draws[-1])
    return np.array(draws)


def main() -> None:
    rng = np.random.default_rng(1)
    draws = np.array([chain(rng) for _ in range(4)])
    parameters = {"mean": draws[..., 0], "sd": draws[..., 1]}
    data = az.from_dict(parameters, log_likelihood={"y": pointwise(draws)})
    loo, waic = az.loo(data, pointwise=True), az.waic(data)
    values = {
        "arviz": az.__version__,
        "observed": OBSERVED.tolist(),
        "draws": [each.tolist() for each in parameters.values()],
        "diagnostics": [
            [az.rhat(each), *(az.ess(each, method=method) for method in ("bulk", "tail", "mean"))]
            for each in parameters.values()
        ],
        "loo": [loo.elpd_loo, loo.se, loo.p_loo],
        "waic": [waic.elpd_waic, waic.se, waic.p_waic],
        "pareto_k": loo.pareto_k.values.tolist(),
    }
    lines = ",\n".join(f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in values.items())
    Path(__file__).with_name("arviz.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
