"""Writes rules.csv beside this file: the LBA and the diffusion far into their tails, from oracle_models.py.

The first category is chosen. `spread` is the LBA's start range, or the SD of the diffusion's drift.
"""

import itertools
from pathlib import Path

import mpmath as mp
import numpy as np
from oracle_models import diffusion, lba

TIMES = [0.003, 0.05, 0.4, 3, 60, 1e4]
EVIDENCE = [(0, 0), (2.5, 0.5), (0.5, 20), (-8, 3), (30, -30)]

if __name__ == "__main__":
    rows = ["rule,time,chosen,rival,threshold,spread,log_density"]
    for rule, time, evidence, threshold, spread in itertools.product(
        (lba, diffusion), TIMES, EVIDENCE, [0.05, 1, 4], [1e-9, 0.02, 3]
    ):
        # The formulas cancel to about this many digits.
        lost = (threshold + spread) ** 2 / time**2 + 900 if rule is lba else time / threshold**2
        if lost < (3000 if rule is lba else 400):
            with mp.workdps(100 + int(lost * 0.6)):
                p = {"threshold": mp.mpf(threshold), "start_range": spread, "drift_sd": spread}
                log = float(mp.log(rule(np.array(evidence, float), 0, time, p)))
            rows.append(",".join(map(str, [rule.__name__, time, *evidence, threshold, spread, log])))
    (Path(__file__).parent / "rules.csv").write_text("\n".join(rows) + "\n")
