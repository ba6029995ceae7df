//! What simulated subjects of the paper's designs do, trial by trial.

use std::ops::Range;

use arm_core::{Rehearsal, Variant};
use arm_fit::{Settings, Surface, draw_races};
use arm_std::{Anchoring, Arm, ArmOptions, Background, Design, Placement, Subject, Values, stream};

/// A mean over 50 trials then rests on 32,000 responses to 4,000 stimuli.
const SUBJECTS: usize = 80;
const REPEATS: usize = 8;

/// One setting of the parameters. Those that are not named have their typical values.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The distance at which similarity is 1/e.
    pub width: f64,
    /// λ. With power decay, η gives a trace the same strength after 20 trials.
    pub retention: f64,
    pub inhibition: f64,
    pub anchors: Anchoring,
}

impl Setting {
    /// Every combination of these.
    pub fn region(widths: [f64; 2], retentions: &[f64], inhibitions: &[f64], anchors: Anchoring) -> Vec<Self> {
        let memories = retentions.iter().flat_map(|&retention| inhibitions.iter().map(move |&it| (retention, it)));
        memories
            .flat_map(|(retention, inhibition)| widths.map(|width| Self { width, retention, inhibition, anchors }))
            .collect()
    }

    fn values(self, model: &Arm, subject: &Subject) -> Values {
        let given = [
            ("specificity", model.variant.shape.specificity(self.width)),
            ("retention", self.retention),
            ("forgetting", -20.0 * self.retention.ln() / 21_f64.ln()),
            ("inhibition", self.inhibition),
        ];
        model.typical_values(subject).updated_by(&given.into_iter().collect())
    }
}

/// One response.
pub struct Response {
    pub trial: usize,
    pub stimulus: f64,
    pub choice: usize,
    pub correct: bool,
    pub time: f64,
}

/// The responses of many subjects. Every variant and setting meets the same stimuli.
pub struct Cohort(Vec<Response>);

impl Cohort {
    /// Under the paper's model, whose ω is 1 in units of its own: the typical ω stands in for that.
    pub fn new(design: &str, variant: Variant, setting: Setting) -> Self {
        let options = ArmOptions {
            anchors: setting.anchors,
            rehearsal: Rehearsal::InTurn,
            points: Placement::Grid(100),
            background: Background::Drawn(1),
            ..ArmOptions::default()
        };
        let (model, design, mut responses) = (Arm { variant, options }, Design::named(design).unwrap(), vec![]);
        for number in 0..SUBJECTS {
            let rng = &mut stream(1, &number.to_string());
            let subject = design.subject("", rng).unwrap();
            let values = setting.values(&model, &subject);
            let surface = Surface::at(&model, &subject, &values, &Settings::default()).unwrap();
            let drifts = Vec::from_iter((0..subject.len()).flat_map(|trial| surface.activations(trial)));
            let outcomes = draw_races(values.get("threshold").unwrap(), 0.2, &drifts.repeat(REPEATS), 2, rng).unwrap();
            for (trial, outcome) in (0..subject.len()).cycle().zip(outcomes) {
                // Slower responses would miss the third experiment's deadline, and their mean need not exist.
                if let Some((choice, time)) = outcome.choice().zip(outcome.time()).filter(|it| it.1 < 4.0) {
                    let (stimulus, correct) =
                        (subject.stimulus(trial)[0], subject.records()[trial].category == Some(choice));
                    responses.push(Response { trial, stimulus, choice, correct, time });
                }
            }
        }
        Self(responses)
    }

    pub fn mean(&self, of: impl Fn(&Response) -> Option<f64>) -> f64 {
        arm_std::statistics::mean(self.0.iter().filter_map(of)).unwrap()
    }

    pub fn accuracy(&self, trials: &[Range<usize>]) -> f64 {
        self.mean(|it| trials.iter().any(|span| span.contains(&it.trial)).then_some(it.correct.into()))
    }

    pub fn time(&self, trials: &[Range<usize>]) -> f64 {
        self.mean(|it| trials.iter().any(|span| span.contains(&it.trial)).then_some(it.time))
    }

    /// How far accuracy falls from the 20 trials before each of these trials to the 20 from it on.
    pub fn drop_at(&self, trials: [usize; 2]) -> f64 {
        self.accuracy(&trials.map(|it| it - 20..it)) - self.accuracy(&trials.map(|it| it..it + 20))
    }
}
