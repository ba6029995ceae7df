//! Observed against predicted means over runs of trials.

use super::prediction::{Answered, Prediction};

/// The normal quantile of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_964;

/// Something to average over the trials that were answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure<'a> {
    /// The share of responses that name the true category.
    Accuracy,
    /// The geometric mean of the response times. The plain mean would be infinite with lapses.
    Time,
    /// The share of responses with this label.
    Response(&'a str),
}

/// A [`Measure`] over some trials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The mean number of its trials, counted from 1.
    pub trial: f64,
    /// The responses in it.
    pub responses: usize,
    /// What the subjects did.
    pub observed: f64,
    /// What the model expects.
    pub predicted: f64,
    /// Where `observed` falls 95% of the time if the model and its values are true, by the normal approximation.
    pub interval: (f64, f64),
}

/// Sums over responses.
#[derive(Clone, Copy, Default)]
struct Sums {
    responses: usize,
    trial: f64,
    observed: f64,
    predicted: f64,
    variance: f64,
}

impl Measure<'_> {
    /// The measure over each `width` trials in turn, pooled over subjects. A run with no response is left out.
    pub fn over_trials(self, predictions: &[Prediction<'_>], width: usize) -> Vec<Window> {
        let mut windows: Vec<Sums> = vec![];
        for prediction in predictions {
            for (trial, values) in self.values(prediction) {
                let window = trial.index / width.max(1);
                windows.resize(windows.len().max(window + 1), Sums::default());
                windows[window].add(trial, values);
            }
        }
        windows.iter().filter(|sums| sums.responses > 0).map(|sums| self.window(sums)).collect()
    }

    /// The measure in up to `count` bins of the stimulus's value on one `dimension`, each with its mean value.
    pub fn over_stimuli(self, predictions: &[Prediction<'_>], dimension: usize, count: usize) -> Vec<(f64, Window)> {
        let placed = predictions.iter().flat_map(|it| {
            self.values(it).filter_map(move |own| Some((*it.subject.stimulus(own.0.index).get(dimension)?, own)))
        });
        let window = |bin: Vec<(f64, _)>| {
            let mut sums = Sums::default();
            bin.iter().for_each(|&(_, (trial, values))| sums.add(trial, values));
            (bin.iter().map(|it| it.0 / bin.len() as f64).sum(), self.window(&sums))
        };
        binned(placed.collect(), count).into_iter().map(window).collect()
    }

    /// Each trial that has the measure, with its observed value, its expected value and its variance.
    fn values<'p>(self, prediction: &'p Prediction<'_>) -> impl Iterator<Item = (&'p Answered, [f64; 3])> {
        let labelled = prediction.subject.labels().iter().position(|label| self == Measure::Response(label));
        prediction.trials.iter().filter_map(move |trial| {
            let (indicator, [mean, square]) = (
                |category: usize| {
                    let probability = trial.probabilities[category];
                    [f64::from(trial.choice == category), probability, probability * (1.0 - probability)]
                },
                trial.moments,
            );
            let values = match self {
                Self::Accuracy => indicator(prediction.subject.records()[trial.index].category?),
                Self::Time => [trial.log_time?, mean, (square - mean * mean).max(0.0)],
                Self::Response(_) => indicator(labelled?),
            };
            Some((trial, values))
        })
    }

    /// The measure over all trials, if any has it.
    pub fn overall(self, predictions: &[Prediction<'_>]) -> Option<Window> {
        self.over_trials(predictions, usize::MAX).pop()
    }

    fn window(self, sums: &Sums) -> Window {
        let count = sums.responses as f64;
        let mean = |sum: f64| if self == Self::Time { libm::exp(sum / count) } else { (sum / count).clamp(0.0, 1.0) };
        let margin = Z_95 * sums.variance.sqrt();
        Window {
            trial: sums.trial / count,
            responses: sums.responses,
            observed: mean(sums.observed),
            predicted: mean(sums.predicted),
            interval: (mean(sums.predicted - margin), mean(sums.predicted + margin)),
        }
    }
}

impl Sums {
    fn add(&mut self, trial: &Answered, [observed, predicted, variance]: [f64; 3]) {
        self.responses += 1;
        self.trial += (trial.index + 1) as f64;
        self.observed += observed;
        self.predicted += predicted;
        self.variance += variance;
    }
}

/// Things at places along a line, in up to `count` bins of about equal size. Those at one place stay together.
pub(super) fn binned<T: Clone>(mut placed: Vec<(f64, T)>, count: usize) -> Vec<Vec<(f64, T)>> {
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut bins, mut below) = (vec![vec![]; count], 0);
    for same in placed.chunk_by(|a, b| a.0 == b.0) {
        bins[(below + same.len() / 2) * count / placed.len()].extend_from_slice(same);
        below += same.len();
    }
    bins.retain(|bin| !bin.is_empty());
    bins
}
