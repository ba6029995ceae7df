//! The paper's qualitative findings, each over a region of the parameters.
//!
//! A difference between the two contexts of Experiment 3 rests on 320,000 responses, and has a standard error of about
//! 0.002 in accuracy and 1 ms in time. A drop in accuracy has one of about 0.01.

use std::slice::from_ref;

use arm_core::Variant as V;
use arm_std::Anchoring::{Off, On};

use crate::cohort::{Cohort, Setting};

/// Checks that `claim` holds for each of `variants` throughout a region, given what is `measured` of its subjects.
#[track_caller]
fn check<T: std::fmt::Debug>(variants: &[V], region: &[Setting], measured: fn(V, Setting) -> T, claim: fn(&T) -> bool) {
    for (&variant, &setting) in variants.iter().flat_map(|variant| region.iter().map(move |it| (variant, it))) {
        let found = measured(variant, setting);
        assert!(claim(&found), "{variant} with {setting:?} gives {found:.3?}");
    }
}

/// Accuracy and time in the "out" blocks, less those in the "in" blocks, after the first of each.
fn out_less_in(variant: V, setting: Setting) -> [f64; 2] {
    let cohort = Cohort::new("variance-shift", variant, setting);
    let [inner, outer] =
        [10, 60].map(|first| Vec::from_iter((1..6).map(|pair| first + 100 * pair).map(|it| it..it + 50)));
    [Cohort::accuracy, Cohort::time].map(|of| of(&cohort, &outer) - of(&cohort, &inner))
}

/// The drop in accuracy on entering a new context, and on returning to the familiar one.
fn drops(variant: V, setting: Setting) -> [f64; 2] {
    let cohort = Cohort::new("mean-shift", variant, setting);
    [[100, 300], [200, 400]].map(|trials| cohort.drop_at(trials))
}

#[test]
fn every_variant_gains_from_practice_follows_base_rates_and_suffers_more_from_a_mean_shift() {
    let measured = |variant, setting| {
        let cohort = Cohort::new("frequency-shift", variant, setting);
        let gain = |of: fn(&Cohort, &[_]) -> f64| of(&cohort, from_ref(&(50..100))) - of(&cohort, from_ref(&(0..10)));
        let [common, rare] = [1, 3].map(|block| {
            cohort.mean(|it| {
                (it.trial / 100 == block && (it.stimulus - 50.0).abs() <= 5.0).then_some((it.choice == 0).into())
            })
        });
        [
            gain(Cohort::accuracy),
            -gain(Cohort::time),
            common - rare,
            drops(variant, setting)[0] - cohort.drop_at([100, 300]),
        ]
    };
    check(&V::TEN, &Setting::region([7.0, 30.0], &[0.9, 0.97], &[0.05], On), measured, |all| {
        all.iter().all(|&it| it > 0.02)
    });
}

#[test]
fn inhibition_or_power_decay_spares_accuracy_on_returning_to_a_familiar_context() {
    let region = Setting::region([15.0, 20.0], &[0.97], &[0.1, 0.2], On);
    let is_spared = |&[new, familiar]: &[f64; 2]| new > 0.05 && familiar < 0.02;
    check(&[V::SEL, V::SGL], &region, drops, is_spared);
    check(&[V::IBM1, V::ICM1], &region[..2], drops, is_spared);
    check(&[V::IBM2, V::ICM2, V::SE, V::SG], &region[..2], drops, |[_, familiar]| *familiar > 0.02);
    // Prediction error makes so little of either that there is nothing to spare.
    check(&[V::SEP, V::SGP], &region[..2], drops, |[new, _]| *new < 0.05);
}

#[test]
fn strong_inhibition_resists_a_new_context() {
    let cost = |variant, setting| {
        let [weak, strong] =
            [0.02, 0.3].map(|inhibition| Cohort::new("mean-shift", variant, Setting { inhibition, ..setting }));
        let gap = |trials| weak.accuracy(from_ref(&trials)) - strong.accuracy(from_ref(&trials));
        gap(150..200) - gap(50..100)
    };
    check(&[V::SEL, V::SGL], &Setting::region([10.0, 20.0], &[0.97], &[0.0], On), cost, |cost| *cost > 0.03);
}

#[test]
fn without_anchors_out_blocks_are_slower_and_with_a_narrow_kernel_less_accurate() {
    check(&V::TEN, &Setting::region([4.0, 7.0], &[0.9], &[0.1], Off), out_less_in, |[accuracy, time]| {
        *accuracy < 0.0 && *time > 0.0
    });
    check(&V::TEN, &Setting::region([15.0, 30.0], &[0.9], &[0.1], Off), out_less_in, |[_, time]| *time > 0.0);
}

#[test]
fn with_anchors_out_blocks_are_more_accurate_but_only_suppression_makes_them_faster() {
    let region = Setting::region([30.0, 35.0], &[0.96, 0.97], &[0.1], On);
    check(&[V::SGP, V::SGL], &region, out_less_in, |[accuracy, time]| *accuracy > 0.0 && *time < 0.0);
    check(&[V::IBM2, V::ICM2, V::SE, V::SG], &region, out_less_in, |[accuracy, time]| *accuracy > 0.0 && *time > 0.0);
    // The others are as accurate, and within a few milliseconds of no difference in time.
    check(&[V::IBM1, V::ICM1, V::SEP, V::SEL], &region, out_less_in, |[accuracy, time]| {
        *accuracy > 0.0 && time.abs() < 0.008
    });
}
