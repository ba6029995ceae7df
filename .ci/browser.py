"""Makes reports from simulated trials and checks them in Chromium.

Usage: browser.py ARM [FOLDER]. With a folder, the reports and a screenshot of each are kept there.
"""

import csv
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import Browser, sync_playwright

TWO_GROUPS = "--hierarchical --variants IBM2 --between group=a|b --effect threshold~group"
WIDTHS = (1280, 360)
NAMES = ["<script>alert(1)</script>", "=1+1", '"><img src=x>&amp;', "a-participant-with-a-very-long-name-" * 3]

MANY_CATEGORIES = f"""
version = 1
categories = {["<script>", "=1+1", *(f"tone {number}" for number in range(13))]}
stimuli.all = [{", ".join(f"{{ normal = {{ mean = {mean}, sd = 0.5 }} }}" for mean in range(15))}]
decimals = 1
block = [{{ trials = 300, stimuli = "all" }}]
"""
SHORT = """
version = 1
categories = ["a", "b"]
stimuli.all = [{ listed = [1, 2, 3] }, { listed = [3, 4, 5] }]
block = [{ trials = 60, stimuli = "all" }]
"""

# Runs in the page, and lists what a reader would find wrong.
INSPECT = """() => {
    const faults = [], root = document.documentElement;
    document.querySelectorAll('details').forEach(folded => folded.open = true);
    if (root.scrollWidth > root.clientWidth) faults.push('the page is wider than the screen');
    if (document.querySelector('script, img, iframe')) faults.push('text became markup');
    if (/\\b(NaN|inf)\\b/.test(document.body.textContent)) faults.push('a number is not finite');
    if (!document.querySelector('.panels > svg')) faults.push('there is no figure');
    for (const tile of document.querySelectorAll('figure > div > svg')) {
        const frame = tile.getBoundingClientRect(), scale = frame.width / tile.viewBox.baseVal.width;
        const texts = [...tile.querySelectorAll('text')].filter(text => text.textContent.trim())
            .map(text => ({ words: text.textContent.trim(), box: text.getBoundingClientRect() }));
        if (scale < 0.85) faults.push(`too small to read: ${tile.ariaLabel}`);
        texts.forEach(({ words, box }, index) => {
            const { left, right, top, bottom } = frame;
            if (Math.max(left - box.left, box.right - right, top - box.top, box.bottom - bottom) > 1)
                faults.push(`clipped: ${words}`);
            for (const other of texts.slice(0, index)) {
                const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
                const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
                if (Math.min(across, down) > 3 * scale) faults.push(`overlap: ${words} and ${other.words}`);
            }
        });
    }
    return faults;
}"""

# Damage that the checks must notice, and the words in which they do.
SABOTAGE = [
    ("</h1>", "</h1><script>1</script>", "text became markup"),
    ("</h1>", "</h1><script>1</script>", "console:"),
    (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:\">",
        '"><link rel=stylesheet href=x.css>',
        "request:",
    ),
    ("</h1>", '</h1><div style="width: 2000px">wide</div>', "wider than the screen"),
    ("\nTrial\n", f"\n{'Trial ' * 30}\n", "clipped:"),
    ("\n100\n", f"\n{'100' * 8}\n", "overlap:"),
]


def make_reports(arm: Path, folder: Path) -> dict[str, list[str]]:
    """Writes each report into a subfolder, and returns their names with the text that each must show."""

    def run(command: str) -> str:
        done = subprocess.run([arm, *command.split()], cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"arm {command}: {done.stderr}")
        return done.stdout

    rows = list(csv.reader(io.StringIO(run(f"simulate --subjects {len(NAMES)}"))))
    with (folder / "names.csv").open("w", newline="") as out:
        csv.writer(out).writerows([rows[0], *([NAMES[int(row[0]) - 1], *row[1:]] for row in rows[1:])])
    (folder / "many.toml").write_text(MANY_CATEGORIES)
    (folder / "short.toml").write_text(SHORT)
    shutil.copy(Path(__file__).parent.parent / "docs/designs/plane.toml", folder)
    simulations = {
        "one": "",
        "crowd": "--design short.toml --subjects 400",
        "choices": "--subjects 2 --choices-only",
        "plane": "--design plane.toml --subjects 2",
        "many": "--design many.toml",
    }
    for name, options in simulations.items():
        (folder / f"{name}.csv").write_text(run(f"simulate {options}"))

    reports = {
        "one": ("fit one.csv", ["Response time", "What S"]),
        "names": ("fit names.csv", NAMES),
        "crowd": ("fit crowd.csv --variants ICM2,SE,SEP", ["400 subjects"]),
        "choices": ("fit choices.csv --variants ICM2,SE", ["scored without their times"]),
        "plane": ("fit plane.csv --variants ICM2,SG --deadline deadline", ["Stimulus 2"]),
        "many": ("fit many.csv --variants IBM2,SE", ["Category <script>"]),
        "rival": ("fit one.csv --variants ALCOVE --held-out --folds 2", ["How well ALCOVE fits", "2-fold"]),
        "effect": ("fit one.csv --variants SE,SGP+luce --effect learning_rate~log(trial)", ["SGP+luce", "log_trial"]),
        "posterior": ("sample names.csv --variant ICM2", NAMES[:2]),
        "group": ("sample names.csv --hierarchical --variants ICM2,IBM2 --by block", ["median subject"]),
        "planning": (f"recover --design short.toml --subjects 4 --studies 2 {TWO_GROUPS}", ["excluded 0"]),
        "bounds": ("bounds names.csv", NAMES[:2]),
        "trajectories": ("trajectories --learners optimal,adaptive --runs 20", []),
        "recovery": ("recover --design mean-shift --variants IBM2,SE,SGP --subjects 4", ["True value"]),
    }
    for name, (command, _) in reports.items():
        run(f"{command} --out {name} --overwrite")
    return {name: expected for name, (_, expected) in reports.items()}


def inspect(browser: Browser, report: Path, width: int, expected: list[str], screenshot: Path | None) -> list[str]:
    """What is wrong with a report on a screen of this width."""
    faults: list[str] = []
    page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"console: {error}"))
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    if screenshot:
        page.screenshot(path=screenshot, full_page=True)
    faults += page.evaluate(INSPECT)
    text = page.text_content("body") or ""
    page.close()
    faults += [f"request: {url}" for url in requests if url != report.as_uri()]
    return faults + [f"not shown as text: {words}" for words in expected if words not in text]


def check_files(report: Path) -> list[str]:
    """Every figure must also be a well-formed SVG file."""
    files = [ElementTree.parse(file) for file in (report.parent / "figures").glob("*.svg")]
    figures = report.read_text().count("<figure>")
    return [] if len(files) == figures else [f"{figures} figures have {len(files)} files"]


def main(arm: Path, folder: Path, keep: bool) -> None:
    """Exits with every fault found, if there is one."""
    reports, faults = make_reports(arm, folder), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, expected in reports.items():
            report = folder / name / "report.html"
            found = check_files(report)
            for width in WIDTHS:
                found += inspect(browser, report, width, expected, folder / f"{name}-{width}.png" if keep else None)
            faults += [f"{name}: {fault}" for fault in dict.fromkeys(found)]
        damaged = folder / "damaged.html"
        for old, new, words in SABOTAGE:
            damaged.write_text((folder / "one/report.html").read_text().replace(old, new))
            if not any(words in fault for fault in inspect(browser, damaged, WIDTHS[1], [], None)):
                faults.append(f"the check for `{words}` missed a damaged page")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(reports)} reports are sound at {len(WIDTHS)} widths, and {len(SABOTAGE)} damaged pages were caught.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
        kept.mkdir(parents=True, exist_ok=True)
        main(Path(sys.argv[1]).resolve(), kept, keep=len(sys.argv) > 2)
