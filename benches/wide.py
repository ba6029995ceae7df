"""Times every command on small and large simulated inputs, on one thread, and prints a table.

    python benches/wide.py [WORD ...]

With words, it runs only the rows that hold one of them. Needs `cargo build --release`.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

ARM = Path(__file__).parent.parent / "target/release/arm"

# name: subjects, trials, categories, dimensions, whether stimuli are whole numbers
INPUTS = {
    "200 trials": (1, 200, 2, 1, True),
    "900 trials": (1, 900, 2, 1, True),
    "9,000 trials": (1, 9000, 2, 1, True),
    "200 continuous trials": (1, 200, 2, 1, False),
    "2,000 continuous trials": (1, 2000, 2, 1, False),
    "600 trials, 2 dimensions": (1, 600, 2, 2, False),
    "600 trials, 4 dimensions": (1, 600, 2, 4, False),
    "1,000 trials, 30 categories": (1, 1000, 30, 1, True),
    "100 subjects x 200 trials": (100, 200, 2, 1, True),
    "1,000 subjects x 1,000 trials": (1000, 1000, 2, 1, True),
}
VALUES = "specificity=0.1,retention=0.9,baseline=0.5,threshold=1.3,non_decision=0.2"
EXTENSIONS = ["--threshold-by condition", "--response-bias", "--start-variability", "--normalised", "--choices-only"]
ROWS = [
    *[(name, "fit") for name in list(INPUTS)[:-1]],
    *[(f"{trials} trials", "fit --variants SGP") for trials in ("900", "9,000")],
    *[(f"{trials} continuous trials", "fit --grid 100 --variants SGP") for trials in ("200", "2,000")],
    *[("900 trials", f"fit {flags}") for flags in [*EXTENSIONS, "--held-out", "--method de", "--variants ALCOVE"]],
    *[(f"{trials} trials", "sample --variant SGP") for trials in ("200", "9,000")],
    *[(name, f"score --variant ICM2 --set {VALUES}") for name in ("200 trials", "1,000 subjects x 1,000 trials")],
    *[(name, "bounds") for name in ("600 trials, 2 dimensions", "1,000 subjects x 1,000 trials")],
    ("", "simulate --subjects 1"),
    ("", "simulate --subjects 1000"),
    ("", "recover --design mean-shift --subjects 2"),
]


def design(trials: int, categories: int, dimensions: int, whole: bool) -> str:
    rng = random.Random(1)
    means = [[20 * c + rng.uniform(-5, 5) for _ in range(dimensions)] for c in range(categories)]
    stimuli = ", ".join(f"{{ normal = {{ mean = {mean}, sd = 8 }} }}" for mean in means)
    head = f"version = 1\ncategories = {[f'c{c}' for c in range(categories)]}\n" + "decimals = 0\n" * whole
    blocks = [f"[[block]]\ntrials = {trials // 2}\nstimuli = 'all'\ncondition = '{label}'\n" for label in "ab"]
    return f"{head}[stimuli]\nall = [{stimuli}]\n" + "".join(blocks)


def run(arguments: list[str], output: Path) -> tuple[float, float]:
    """The CPU seconds and peak MiB of one command."""
    with output.open("w") as file:
        command = [str(ARM), *arguments, "--threads", "1"]
        child = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL, cwd=output.parent)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def trials_file(name: str, folder: Path) -> str:
    path = folder / f"{name}.csv"
    if not path.exists():
        subjects, trials, categories, dimensions, whole = INPUTS[name]
        (folder / "design.toml").write_text(design(trials, categories, dimensions, whole))
        run(["simulate", "--design", "design.toml", "--subjects", str(subjects), "--set", "specificity=0.005"], path)
    return path.name


def main() -> None:
    print("| Command | Input | CPU s | Peak MiB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, command in ROWS:
            label = f"`{command.removesuffix(f' --set {VALUES}')}` | {name}"
            if not sys.argv[1:] or any(word in label for word in sys.argv[1:]):
                files = [trials_file(name, Path(scratch))] if name else []
                seconds, memory = run([*command.split(), *files], Path(scratch, "output"))
                print(f"| {label} | {seconds:.3g} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
