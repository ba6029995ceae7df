//! Predictive checks: whether a subject's responses could have come from the model.
//!
//! Each check is of some counts, such as the errors that were faster than their predicted median. Its p-value is the
//! least of theirs times their number (Bonferroni).

use arm_core::bound::Normal;
use libm::{exp, log};
use serde::{Deserialize, Serialize};

use super::measure::binned;
use super::{Prediction, TimeDistribution};

/// A check fails below this p-value, so that all four together fail at most 5% of true models.
const LEVEL: f64 = 0.05 / 4.0;
/// The bins of each dimension of the stimulus.
const BINS: usize = 8;

/// The outcome of one check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discrepancy {
    /// The probability of one as great, if the model is true.
    pub p: f64,
    /// Whether the count that is furthest off is above the expected one: more are correct, or more are fast.
    pub is_excess: bool,
}

/// The four checks. There is none where there is nothing to count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PredictiveChecks {
    /// Of the correct responses in each cell.
    pub accuracy: Option<Discrepancy>,
    /// Of each response, in each cell and bin of each dimension of the stimulus.
    pub responses: Option<Discrepancy>,
    /// Of the correct responses up to each predicted quantile of their times, in each cell.
    pub correct_times: Option<Discrepancy>,
    /// The same of the errors.
    pub error_times: Option<Discrepancy>,
}

impl PredictiveChecks {
    /// Checks one subject's predictions: one for each cell.
    pub fn new(cells: &[Prediction<'_>]) -> Self {
        let times = |correct| {
            let counts = cells.iter().flat_map(|cell| {
                TimeDistribution::SHARES.map(|share| {
                    let (count, expected) = cell.times.up_to(correct, share)?;
                    Discrepancy::of((0..cell.times.count(correct)).map(|index| (index < count, expected)))
                })
            });
            worst(counts)
        };
        let accuracy = |cell: &Prediction<'_>| {
            let known = cell.trials.iter().filter_map(|it| Some((it, cell.subject.records()[it.index].category?)));
            Discrepancy::of(known.map(|(it, category)| (it.choice == category, it.probabilities[category])))
        };
        let (accuracy, responses) = (worst(cells.iter().map(accuracy)), worst(cells.iter().flat_map(responses)));
        Self { accuracy, responses, correct_times: times(true), error_times: times(false) }
    }

    /// Whether any of them fails.
    pub fn any_fails(&self) -> bool {
        [self.accuracy, self.responses, self.correct_times, self.error_times].iter().flatten().any(Discrepancy::fails)
    }
}

fn responses(cell: &Prediction<'_>) -> Vec<Option<Discrepancy>> {
    let subject = cell.subject;
    let along = |at: usize| binned(cell.trials.iter().map(|it| (subject.stimulus(it.index)[at], it)).collect(), BINS);
    // Of two responses, the second only mirrors the first.
    let counted = if subject.categories() == 2 { 1 } else { subject.categories() };
    let bins = Vec::from_iter(subject.varying_dimensions().into_iter().flat_map(along));
    let each = bins.iter().flat_map(|bin| (0..counted).map(move |category| (bin, category)));
    each.map(|(bin, category)| {
        Discrepancy::of(bin.iter().map(|(_, it)| (it.choice == category, it.probabilities[category])))
    })
    .collect()
}

fn worst(counts: impl Iterator<Item = Option<Discrepancy>>) -> Option<Discrepancy> {
    let counts = Vec::from_iter(counts.flatten());
    let worst = counts.iter().min_by(|a, b| a.p.total_cmp(&b.p))?;
    Some(Discrepancy { p: (worst.p * counts.len() as f64).min(1.0), ..*worst })
}

impl Discrepancy {
    /// Whether the check fails.
    pub fn fails(&self) -> bool {
        self.p < LEVEL
    }

    /// The two-sided test of a count, from whether each event happened and its probability. The signed root of the
    /// deviance is close to normal even where few events are expected, which the count itself is not.
    fn of(events: impl Iterator<Item = (bool, f64)>) -> Option<Self> {
        let (happened, chances): (Vec<_>, Vec<_>) =
            events.map(|(it, chance)| (it, chance.clamp(1e-12, 1.0 - 1e-12))).unzip();
        let (count, expected) = (happened.iter().filter(|&&it| it).count() as f64, chances.iter().sum::<f64>());
        chances.first()?;
        // A half toward the expected count allows for its being whole.
        let corrected = expected.clamp(count - 0.5, count + 0.5);
        // Newton's method finds the shift of all log odds under which that count is the expected one.
        let mut shift = 0.0;
        for _ in 0..100 {
            let odds = exp(shift);
            let shifted = chances.iter().map(|chance| chance * odds / (1.0 - chance + chance * odds));
            let (mean, variance) = shifted.fold((0.0, 0.0), |sums, it| (sums.0 + it, sums.1 + it * (1.0 - it)));
            let step: f64 = (corrected - mean) / variance;
            shift += step.clamp(-1.0, 1.0);
            if step.abs() < 1e-6 {
                break;
            }
        }
        let odds = exp(shift);
        let deviance = 2.0 * (shift * corrected - chances.iter().map(|it| log(1.0 - it + it * odds)).sum::<f64>());
        Some(Self { p: 2.0 * Normal::at(-deviance.max(0.0).sqrt()).cdf(), is_excess: count > expected })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact distribution of a count, by convolution.
    fn exact(chances: &[f64]) -> Vec<f64> {
        chances.iter().fold(vec![1.0], |known, chance| {
            let at = |count: usize| known.get(count).copied().unwrap_or(0.0);
            (0..=known.len()).map(|count| at(count) * (1.0 - chance) + at(count.wrapping_sub(1)) * chance).collect()
        })
    }

    #[test]
    fn a_true_model_fails_no_more_often_than_the_level_and_not_far_less() {
        let lopsided = Vec::from_iter((0..300).map(|index| if index < 50 { 0.98 } else { 0.003 }));
        for chances in [vec![0.5; 400], vec![0.02; 300], vec![0.9; 60], lopsided] {
            let p =
                |count: usize| Discrepancy::of((0..).zip(&chances).map(|(index, &it)| (index < count, it))).unwrap().p;
            let failing: f64 = (0..).zip(exact(&chances)).filter(|&(count, _)| p(count) < LEVEL).map(|it| it.1).sum();
            // Whole counts cannot meet the level exactly: one step in the tail is a factor of up to about 5.
            assert!((LEVEL / 5.0..=LEVEL).contains(&failing), "{failing}");
        }
    }
}
