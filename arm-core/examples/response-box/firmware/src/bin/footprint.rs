//! One model and nothing else. The size of this image is what a model costs in flash, software arithmetic included.
#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;

use arm_core::{Axis, Error, Grid, Lapses, Outcome, Race, Rates, Shape, Similarity, Strengths, Trial, score_trial};
use response_box::{CATEGORIES, POINTS};
use response_box_firmware as _;

/// The compiler is told nothing of the settings or the trials, so it keeps the code for every strength variant.
fn run() -> Result<Infallible, Error> {
    let any = || black_box(0.0_f32);
    let kernel = Similarity::new(black_box(Shape::Gaussian), [any()])?;
    let rates = Rates::new(any(), any())?.with_error_weight(any())?.with_inhibition(any())?;
    let grid = Grid::new([Axis::new(any(), any(), POINTS)?])?;
    let learner = Strengths::new(kernel, rates, grid, CATEGORIES, [0.0; (CATEGORIES + 2) * POINTS])?;
    let mut learner = learner.with_baseline(any())?.with_anchors(0, 1)?;
    let rule = Lapses::new(Race::new(any(), any())?, any())?;
    loop {
        let trial = Trial { stimulus: &[any()], feedback: black_box(None), outcome: black_box(Outcome::Missing) };
        black_box(score_trial(black_box(&mut learner), &rule, &trial, &mut [0.0; CATEGORIES])?);
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let Err(error) = run();
    panic!("{:?}", black_box(error))
}
