"""Prints the coefficients in src/erfcx_fit.rs: near-minimax rational fits to erfcx on x >= 0. Needs mpmath."""

import mpmath as mp

mp.mp.dps = 60


def fit(degree: int, nodes: int = 160, rounds: int = 30) -> tuple[list[mp.mpf], list[mp.mpf], mp.mpf]:
    """P of `degree - 1` over Q of `degree`, exact at 0 and infinity, by reweighted least squares (Lawson)."""
    xs = [3 * mp.tan(mp.pi * (i + 0.5) / nodes / 2) ** 2 for i in range(nodes)]
    ys = [mp.erfc(x) * mp.exp(x * x) for x in xs]
    root_pi = mp.sqrt(mp.pi)
    scales, weights = [(1 + x / 2) ** degree for x in xs], [mp.mpf(1)] * nodes
    for done in range(rounds):
        rows, targets = [], []
        for x, y, scale, weight in zip(xs, ys, scales, weights, strict=True):
            row = [x**k for k in range(1, degree)] + [-y * x**k for k in range(1, degree)]
            row[degree - 2] -= y * root_pi * x**degree
            factor = mp.sqrt(weight) / (scale * y)
            rows.append([factor * term for term in row])
            targets.append(factor * (y - 1))
        design = mp.matrix(rows)
        solution = list(mp.lu_solve(design.T * design, design.T * mp.matrix(targets)))
        top = [0, *solution[: degree - 1][::-1], 1]
        bottom = [root_pi * top[1], *solution[degree - 1 :][::-1], 1]
        scales = [mp.polyval(bottom, x) for x in xs]
        errors = [abs(mp.polyval(top, x) / scale / y - 1) for x, y, scale in zip(xs, ys, scales, strict=True)]
        if done > 3:
            total = mp.fdot(weights, errors)
            weights = [weight * error / total for weight, error in zip(weights, errors, strict=True)]
    return top, bottom, max(errors)


if __name__ == "__main__":
    for degree in (5, 10):
        top, bottom, error = fit(degree)
        print(f"// relative error {float(error):.1e}")
        for p, q in zip(top, bottom, strict=True):
            print(f"[{float(p)!r}, {float(q)!r}],")
