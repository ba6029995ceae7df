"""Runs every command at every stated limit, within 4 GiB and 60 CPU seconds, and prints a table.

    python benches/limits.py ARM [WORD ...]

A case passes if it finishes, is refused, or says how long it will take. One that has said so is watched a little longer
and then stopped. The last rows show how memory grows with the number of subjects. With words, only the rows that hold
one of them are run. The exit code is 1 if any case fails. Linux only.
"""

import multiprocessing
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MEMORY = 4 << 30
CPU_SECONDS = 60
WATCHED_SECONDS = 0.5
FORECAST = "should take roughly"


@dataclass(frozen=True)
class Trials:
    """A file of simulated trials, in which every subject has the same ones."""

    trials: int = 2000
    subjects: int = 1
    categories: int = 2
    dimensions: int = 1
    continuous: bool = False
    padding: int = 0

    def rows(self) -> Iterator[str]:
        draw = random.Random(1)
        for trial in range(self.trials):
            category = trial if trial < self.categories else draw.randrange(self.categories)
            response = category if trial < self.categories or draw.random() < 0.8 else draw.randrange(self.categories)
            values = [250 + 100 * category / self.categories + 100 * draw.random() for _ in range(self.dimensions)]
            stimulus = ",".join(f"{value:.6f}" if self.continuous else f"{value // 7 * 7:.0f}" for value in values)
            others = f"{300 + trial // 7 % 9},{draw.randrange(64)},{draw.randrange(4)},{'x' * self.padding}"
            yield f"{trial + 1},{stimulus},c{category},c{response},{0.3 + draw.random():.3f},{others}\n"

    def write(self, path: Path) -> None:
        stimulus = ",".join(f"stimulus_{number + 1}" for number in range(self.dimensions))
        rows = list(self.rows())
        with path.open("w") as file:
            file.write(f"subject,trial,{stimulus},category,response,rt,criterion,item,cue,note\n")
            for subject in range(self.subjects):
                file.writelines(f"s{subject},{row}" for row in rows)


@dataclass(frozen=True)
class Design:
    """A design file with one block."""

    trials: int = 100_000
    categories: int = 2
    dimensions: int = 1
    columns: int = 0

    def write(self, path: Path) -> None:
        each = [f"{{ normal = {{ mean = {[10 * it] * self.dimensions}, sd = 5 }} }}" for it in range(self.categories)]
        columns = ", ".join(f"column_{number} = 1" for number in range(self.columns))
        path.write_text(
            f"version = 1\ncategories = {[f'c{it}' for it in range(self.categories)]}\n"
            f"[stimuli]\nall = [{', '.join(each)}]\n"
            f"[[block]]\ntrials = {self.trials}\nstimuli = 'all'\ncolumns = {{ {columns} }}\n"
        )


VALUES = "specificity=0.1,retention=0.9,learning_rate=0.5,baseline=0.5,threshold=1.3,non_decision=0.2"
FIT, SAMPLE, SCORE = "fit DATA", "sample DATA --variant SE", f"score DATA --variant SE --set {VALUES}"
PREDICT = SCORE.replace("score", "predict")
OF_MODELS = [FIT, SAMPLE, f"{SAMPLE} --hierarchical", SCORE, PREDICT, "recover DATA"]
OF_FILES = [*OF_MODELS, SCORE.replace("score", "simulate"), "bounds DATA", "trajectories DATA"]
OF_DESIGNS = ["simulate --design DATA", "recover --design DATA"]
PATHS = "trajectories DATA --learners adaptive"


def each(commands: list[str], flags: str) -> list[str]:
    return [f"{command} {flags}" for command in commands]


CASES: dict[str, tuple[Trials | Design, list[str]]] = {
    "1,000,000 continuous trials": (Trials(1_000_000, continuous=True), [*OF_FILES, f"{FIT} --variants ICM2"]),
    "1,000,000 trials of few stimuli": (Trials(1_000_000), [*OF_FILES, "bounds DATA --block-size 1"]),
    "10,000,000 trials in all": (Trials(1000, subjects=10_000), OF_FILES),
    "100,000 subjects": (Trials(12, subjects=100_000), [*OF_FILES, f"{FIT} --variants ICM2"]),
    "64 categories": (Trials(20_000, categories=64), OF_FILES),
    "64 dimensions": (Trials(5000, dimensions=64), OF_FILES),
    "1 GiB in lines of 1 MB": (Trials(1073, padding=999_950), OF_FILES),
    "64 levels": (Trials(), each(OF_MODELS, "--effect threshold~0+factor(item)")),
    "256 columns": (Trials(20_000), each(OF_MODELS, "--effect threshold~0+factor(item):factor(cue)")),
    "a grid of 1,000,000": (Trials(), each([*OF_MODELS, "simulate"], "--grid 1000000")),
    "a path of 100,000": (Trials(100_000, continuous=True), ["trajectories DATA", PATHS, f"{PATHS} --runs 20"]),
    "100,000 runs": (
        Trials(5000, continuous=True),
        each(["trajectories DATA", PATHS, "trajectories"], "--runs 100000"),
    ),
    "the most draws": (Trials(500), each([SAMPLE], "--ess 100000 --chains 64 --max-steps 1000000000 --pointwise")),
    "a fold a trial": (Trials(), [f"{FIT} --held-out --folds 2000", f"{FIT} --held-out --method de"]),
    "100,000 threads": (Trials(200), each([*OF_FILES, "simulate"], "--threads 100000")),
    "a design of 100,000 trials": (Design(), [*OF_DESIGNS, *each(OF_DESIGNS, "--subjects 100")]),
    "the widest design": (Design(categories=64, dimensions=32, columns=64), OF_DESIGNS),
    "10,000 studies": (Design(100), each(OF_DESIGNS[1:], "--hierarchical --studies 10000")),
    "a simulated group": (Design(100), each(OF_DESIGNS, "--hierarchical --subjects 100000")),
    "100,000 simulated": (Design(100), each(OF_DESIGNS, "--subjects 100000")),
}

# Each runs with the number of subjects given, and with three times as many.
GROWTH = {
    f"{FIT} --variants ICM2+luce": 200,
    "sample DATA --variant ICM2+luce --ess 400": 10,
    SCORE: 1000,
    PREDICT: 1000,
    "bounds DATA": 1000,
    f"{PATHS} --runs 50": 100,
    "recover DATA --variants ICM2+luce --subjects SUBJECTS": 200,
    "simulate --subjects SUBJECTS": 500,
}


@dataclass(frozen=True)
class Outcome:
    verdict: str
    seconds: float
    kilobytes: int
    said: str


def restrict() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run(arm: Path, command: str, folder: Path, watched: float) -> Outcome:
    """Runs `command` until it ends, or for `watched` seconds after its forecast."""
    log, deadline = folder / "log", float("inf")
    saved = [] if command.startswith(("score", "predict", "simulate")) else ["--out", "results", "--overwrite"]
    with log.open("w") as errors:
        arguments = [str(arm), *command.split(), *saved]
        child = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=restrict)
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        if FORECAST in log.read_text():
            deadline = min(deadline, time.monotonic() + watched)
        if time.monotonic() > deadline:
            os.kill(child.pid, signal.SIGTERM)
        time.sleep(0.05)
    _, status, usage = ended
    code, lines = os.waitstatus_to_exitcode(status), log.read_text().splitlines() or [""]
    verdict = {0: "finished", 2: "refused", -signal.SIGTERM: "said how long"}.get(code, "FAILED")
    said = next((line for line in lines if FORECAST in line), "") if code in (0, -signal.SIGTERM) else lines[-1]
    return Outcome(verdict, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, said)


def main() -> int:
    arm, words, failures = Path(sys.argv[1]).resolve(), sys.argv[2:], 0

    def is_wanted(row: str) -> bool:
        return not words or any(word in row for word in words)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for limit, (source, commands) in CASES.items():
            wanted = [command for command in commands if is_wanted(f"{limit}: {command}")]
            if wanted:
                # In a process of its own, since a child's peak memory starts from its parent's.
                writer = multiprocessing.Process(target=source.write, args=[folder / "DATA"])
                writer.start()
                writer.join()
            for command in wanted:
                it = run(arm, command, folder, WATCHED_SECONDS)
                failures += it.verdict == "FAILED"
                shown = command.replace(f" --set {VALUES}", "")
                cells = [limit, shown, it.verdict, f"{it.seconds:.1f} s", f"{it.kilobytes >> 10} MB", it.said[:120]]
                print("|", " | ".join(cells), "|", flush=True)

        for command, fewer in GROWTH.items():
            if is_wanted(f"growth: {command}"):
                peaks = []
                for count in (fewer, 3 * fewer):
                    Trials(100, subjects=count).write(folder / "DATA")
                    it = run(arm, command.replace("SUBJECTS", str(count)), folder, float("inf"))
                    failures += it.verdict != "finished"
                    peaks.append(it.kilobytes)
                shown = command.replace(f" --set {VALUES}", "")
                print(f"| growth | {shown} | {(peaks[1] - peaks[0]) / (2 * fewer):.0f} kB a subject |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
