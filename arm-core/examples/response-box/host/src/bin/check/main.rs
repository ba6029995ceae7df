//! Runs the firmware on both emulated boards, holds it to the host, and prints what it costs. `check` starts this.

mod command;
mod qemu;
mod session;

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, elf};
use qemu::{Qemu, instructions};
use response_box_host::{Link, Planned, cell, exact, in_memory, recipe, simulated_trials};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const TRIALS: usize = 500;

struct Board {
    core: &'static str,
    machine: &'static str,
    target: &'static str,
    /// How many times fewer instructions than the printed equations a trial must take.
    least_saving: f64,
}

const BOARDS: [Board; 2] = [
    Board { core: "Cortex-M4F", machine: "mps2-an386", target: "thumbv7em-none-eabihf", least_saving: 2.5 },
    Board { core: "Cortex-M0", machine: "microbit", target: "thumbv6m-none-eabi", least_saving: 2.0 },
];

/// A line of the closing table.
struct Figure {
    name: &'static str,
    value: f64,
    decimals: usize,
    limits: (f64, f64),
}

impl Figure {
    fn new(name: &'static str, value: f64, decimals: usize) -> Self {
        Self { name, value, decimals, limits: (0.0, f64::INFINITY) }
    }

    fn within(self, least: f64, most: f64) -> Self {
        Self { limits: (least, most), ..self }
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, arm] = &arguments[..] else { return Err("give the build folder and arm, as ./check does".into()) };
    let trials = &simulated_trials(1).take(TRIALS).collect::<Vec<_>>();
    let [first, second] = thread::scope(|scope| {
        let runs = BOARDS.each_ref().map(|board| scope.spawn(move || check(board, folder, arm, trials)));
        runs.map(|run| run.join().unwrap_or_else(|_| Err("the session failed".into())))
    });
    let (first, second) = (first?, second?);
    println!("\n| Figure | {} | {} |\n|---|---|---|", BOARDS[0].core, BOARDS[1].core);
    for (left, right) in first.iter().zip(&second) {
        println!("| {} | {:.3$} | {:.3$} |", left.name, left.value, right.value, left.decimals);
    }
    match first.iter().chain(&second).find(|figure| !(figure.limits.0..=figure.limits.1).contains(&figure.value)) {
        Some(Figure { name, value, limits, .. }) => Err(format!("{name}: {value} is outside {limits:?}").into()),
        None => Ok(()),
    }
}

fn check(board: &Board, folder: &Path, arm: &Path, planned: &[Planned]) -> Result<Vec<Figure>> {
    let images = folder.join(board.target).join("release");
    // Nobody can press the other image's buttons here, so it is only booted.
    session::await_ready(&mut Qemu::boot(board.machine, &images.join("board")));
    let mut qemu = Qemu::boot(board.machine, &images.join("emulated"));
    let mut capture = session::run(&mut qemu, planned, true);
    let path = folder.join(format!("{}.csv", board.machine));
    fs::write(&path, capture.lines.join("\n") + "\n")?;

    // The host's subject presses when the board's timer says that the board's did.
    let rows: Vec<_> = capture.lines.iter().filter(|row| cell(row, "event") == "trial").cloned().collect();
    let (mut timed, mut lateness) = (planned.to_vec(), 0);
    for (trial, row) in timed.iter_mut().zip(&rows) {
        if let Some((_, micros)) = &mut trial.press {
            let measured = (cell(row, "rt").parse::<f64>()? * 1e6).round() as u32;
            lateness = lateness.max(measured.abs_diff(*micros));
            *micros = measured;
        }
    }
    let host = in_memory(|link| {
        link.send(b"header\n");
        session::run(link, &timed, false)
    });
    capture.lines.drain(capture.restoring);
    if capture.lines != host.lines {
        let difference = capture.lines.iter().zip(&host.lines).find(|(board, host)| board != host);
        return Err(format!("{} and the host differ: {difference:?}", board.core).into());
    }
    println!("{}: {} trials across a reset equal the host's, bit for bit: {}", board.core, rows.len(), path.display());

    let single =
        rows.iter().map(|row| cell(row, "log_likelihood").parse::<f64>()).sum::<std::result::Result<f64, _>>()?;
    let first = recipe(session::VARIANTS[0]);
    let (mut learner, rule) = exact(first)?;
    let double: f64 = timed.iter().map(|trial| trial.score(&mut *learner, &rule).0).sum();
    let (scored, (trials, fitted)) = (command::score(arm, &path, first)?, command::fit(arm, &path, first)?);
    let mut figures = vec![
        Figure::new("Session's log-likelihood, distance from f64", (single - double).abs(), 6).within(0.0, 0.01),
        Figure::new("The same, from arm score on the raw capture", (single - scored).abs(), 6).within(0.0, 0.01),
        Figure::new("Trials that arm fit finds in the raw capture", trials, 0).within(TRIALS as f64, TRIALS as f64),
        Figure::new("Its log-likelihood, above the true parameters'", fitted - double, 2),
        Figure::new("Worst error of a response time, microseconds", lateness.into(), 0).within(0.0, 100.0),
    ];
    figures.extend(costs(board, &qemu.ask("# cost"), &images)?);
    Ok(figures)
}

/// The figures in the firmware's own `report`, and the sizes of its images.
fn costs(board: &Board, report: &str, images: &Path) -> Result<Vec<Figure>> {
    let pairs = report.split(' ').filter_map(|word| word.split_once('='));
    let reported = pairs.map(|(name, value)| Ok((name, value.parse()?))).collect::<Result<HashMap<_, f64>>>()?;
    let [printed, own] = ["printed_micros", "micros"].map(|name| instructions(reported[name]) / reported["trials"]);
    let disagreement = (reported["total"] - reported["printed_total"]).abs();
    Ok(vec![
        Figure::new("Whole firmware, bytes of flash", flash(&images.join("board"))?, 0),
        Figure::new("RAM that the session never touched, bytes", reported["spare"], 0).within(512.0, f64::INFINITY),
        Figure::new("Counted trials, distance from printed equations", disagreement, 6).within(0.0, 0.01),
        Figure::new("Instructions a trial, equations as printed", printed, 0),
        Figure::new("Instructions a trial, arm-core", own, 0),
        Figure::new("Times fewer", printed / own, 2).within(board.least_saving, f64::INFINITY),
        Figure::new("Stack during a trial, bytes", reported["stack"], 0),
        Figure::new("One model, bytes of RAM", reported["model"], 0).within(0.0, 2048.0),
        Figure::new("One model, bytes of flash", flash(&images.join("footprint"))?, 0).within(0.0, 16384.0),
    ])
}

/// The bytes that are written to a chip to install this image.
fn flash(image: &Path) -> Result<f64> {
    let bytes = fs::read(image)?;
    let file = ElfFile32::<LittleEndian>::parse(&*bytes)?;
    let loaded = file.elf_program_headers().iter().filter(|segment| segment.p_type(LittleEndian) == elf::PT_LOAD);
    Ok(loaded.map(|segment| f64::from(segment.p_filesz(LittleEndian))).sum())
}
