//! What a trial costs, beside the equations as printed.
//!
//! Times become instruction counts under QEMU's `-icount`, where every instruction takes equally long.

use core::hint::black_box;

use arm_core::{Error, Outcome, Parameter, Trial, Variant, score_trial};
use embedded_io::Write;
use response_box::{CATEGORIES, Model, POINTS, Recipe, Task};

use crate::board::{Register, micros};
use crate::printed::Printed;

const TRIALS: u32 = 200;
const TASK: Task = Task { range: (0.0, 99.0), anchors: None, lapse: 0.02, seed: 1 };
const SGP: [(Parameter, f32); 7] = [
    (Parameter::Specificity, 0.01),
    (Parameter::Retention, 0.95),
    (Parameter::LearningRate, 0.8),
    (Parameter::ErrorWeight, 0.4),
    (Parameter::Baseline, 0.5),
    (Parameter::Threshold, 1.2),
    (Parameter::NonDecision, 0.2),
];

/// The bytes of stack that `work` uses, found by painting the free memory beforehand.
#[inline(never)]
fn stack_used(work: &mut dyn FnMut()) -> usize {
    let top = cortex_m::register::msp::read() as usize;
    (STACK_FLOOR..top).step_by(4).for_each(|address| Register(address).write(PAINT));
    work();
    top - deepest_use()
}

const PAINT: u32 = 0xcccc_cccc;

/// The stack lies at the start of RAM on both boards.
const STACK_FLOOR: usize = 0x2000_0000;

fn deepest_use() -> usize {
    (STACK_FLOOR..).step_by(4).take_while(|&address| Register(address).read() == PAINT).count() * 4 + STACK_FLOOR
}

/// The microseconds and the summed log-likelihood of the same trials, whatever does the work.
#[inline(never)]
fn time(work: &mut dyn FnMut(f32, usize, usize, f32) -> f32) -> (u32, f32) {
    let (mut elapsed, mut total) = (0, 0.0);
    for number in 0..TRIALS as usize {
        let category = number % CATEGORIES;
        let stimulus = (25 + 20 * category + number * 7 % 31) as f32;
        let (choice, rt) = (usize::from(stimulus > 50.0), 0.4 + 0.05 * (number % 13) as f32);
        let arguments = black_box((stimulus, category, choice, rt));
        let start = micros();
        let log_likelihood = work(arguments.0, arguments.1, arguments.2, arguments.3);
        elapsed += micros().wrapping_sub(start);
        total += log_likelihood;
    }
    (elapsed, total)
}

#[inline(never)]
fn time_printed() -> (u32, f32) {
    let [specificity, retention, learning_rate, error_weight, baseline, threshold, non_decision] =
        SGP.map(|(_, value)| value);
    let Task { range: (least, greatest), lapse, .. } = TASK;
    let (step, weights) = ((greatest - least) / (POINTS - 1) as f32, [[0.0; CATEGORIES]; POINTS]);
    let mut printed = Printed {
        specificity,
        retention,
        learning_rate,
        error_weight,
        baseline,
        threshold,
        non_decision,
        lapse,
        least,
        step,
        weights,
    };
    let printed = black_box(&mut printed);
    time(&mut |stimulus, feedback, choice, rt| printed.trial(stimulus, feedback, choice, rt))
}

/// Also gives the bytes of stack used.
#[inline(never)]
fn time_model() -> Result<(u32, f32, usize), Error> {
    let mut built = Recipe::new(Variant::SGP, SGP)?.build(&TASK);
    let model = black_box(built.as_mut().map_err(|error| *error)?);
    let mut work = |stimulus, feedback, choice, time| {
        let trial =
            Trial { stimulus: &[stimulus], feedback: Some(feedback), outcome: Outcome::Response { choice, time } };
        score_trial(&mut model.learner, &model.rule, &trial, &mut [0.0; CATEGORIES]).unwrap_or(f32::NAN)
    };
    let (elapsed, total) = time(&mut work);
    Ok((elapsed, total, stack_used(&mut || _ = black_box(work(50.0, 0, 0, 0.7)))))
}

/// Measures, and sends one line of `name=value` words.
#[inline(never)]
pub fn report(serial: &mut impl Write) -> Result<(), Error> {
    let spare = deepest_use() - STACK_FLOOR;
    let (printed_micros, printed_total) = time_printed();
    let (micros, total, stack) = time_model()?;
    let model = size_of::<Model<f32>>();
    _ = writeln!(
        serial,
        "trials={TRIALS} micros={micros} printed_micros={printed_micros} total={total} \
         printed_total={printed_total} model={model} stack={stack} spare={spare}"
    );
    Ok(())
}
