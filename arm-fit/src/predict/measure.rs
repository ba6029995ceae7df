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

/// A [`Measure`] over a run of trials.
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
            let (labels, records) = (prediction.subject.labels(), prediction.subject.records());
            let labelled = labels.iter().position(|label| self == Measure::Response(label));
            for trial in &prediction.trials {
                let values = match self {
                    Self::Accuracy => records[trial.index].category.map(|category| trial.indicator(category)),
                    Self::Time => trial.log_time.map(|observed| (observed, trial.log_times)),
                    Self::Response(_) => labelled.map(|category| trial.indicator(category)),
                };
                if let Some((observed, drawn)) = values {
                    let window = trial.index / width.max(1);
                    windows.resize(windows.len().max(window + 1), Sums::default());
                    windows[window].add(trial, observed, drawn);
                }
            }
        }
        windows.iter().filter(|sums| sums.responses > 0).map(|sums| self.window(sums)).collect()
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

impl Answered {
    /// 1 if the response was `category`; then the draws' sum of that, and of its square.
    fn indicator(&self, category: usize) -> (f64, (f64, f64)) {
        let count = f64::from(self.choices[category]);
        (f64::from(self.choice == category), (count, count))
    }
}

impl Sums {
    fn add(&mut self, trial: &Answered, observed: f64, (sum, squares): (f64, f64)) {
        let draws: f64 = trial.choices.iter().copied().map(f64::from).sum();
        self.responses += 1;
        self.trial += (trial.index + 1) as f64;
        self.observed += observed;
        self.predicted += sum / draws;
        // The last factor adds the error of the draws' own mean.
        self.variance += (squares - sum * sum / draws).max(0.0) / (draws - 1.0) * (1.0 + 1.0 / draws);
    }
}
