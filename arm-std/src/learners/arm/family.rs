//! A variant of ARM with its settings.

use std::sync::Arc;

use arm_core::{DecayLaw, Learner, Parameter, Rehearsal, RepresentationKind, Shape, Variant};
use rand_core::Rng;

use super::parameters::{ByRole, prior_knowledge, ranges, typical};
use super::vectorised::Vectorised;
use super::{ArmLearner, ArmOptions, Background, Placement};
use crate::data::limits::GRID_POINTS;
use crate::model::{Course, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::Acts;
use crate::rules::WaldRace;
use crate::text::counted;
use crate::{Anchoring, Composition, Error, Extensions, Range, Result, Stretch, Subject, Values, VectorLevel};

/// A variant of ARM with its settings. As a [`Model`](crate::Model), it is joined to the race.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// The mechanisms.
    pub variant: Variant,
    /// Anchors, points and background exemplars.
    pub options: ArmOptions,
}

impl Arm {
    /// A variant with the default settings.
    pub fn new(variant: Variant) -> Self {
        Self { variant, options: ArmOptions::default() }
    }

    /// The variant joined to the race, with these effects and extensions.
    pub fn extended(self, extensions: Extensions) -> Composition<'static> {
        Composition::new(self, WaldRace::default()).extended(extensions)
    }

    /// [`Composition::typical_values`] with the race. The kernel's width is in proportion to the stimuli's range.
    pub fn typical_values(&self, subject: &Subject) -> Values {
        self.clone().extended(Extensions::default()).typical_values(subject)
    }

    /// [`Composition::simulate`] with the race.
    pub fn simulate(&self, subject: &Subject, values: &Values, lapse: f64, rng: &mut impl Rng) -> Result<Subject> {
        self.clone().extended(Extensions::default()).simulate(subject, values, lapse, rng)
    }

    /// A learner that knows nothing yet, to step through `subject`'s trials by hand. Its evidence has the baseline.
    pub fn learner(&self, subject: &Subject, values: &Values) -> Result<ArmLearner> {
        let own = values.ordered(self.parameters(subject)?.iter().map(|range| &range.name))?;
        let baseline = self.profile().baseline.map_or(Ok(0.0), |_| values.require(Parameter::Baseline.name()))?;
        self.plain(&Stretch::whole(subject)?, &own, Parameter::Baseline.check(baseline)?)
    }

    pub(crate) fn plain(&self, stretch: &Stretch<'_>, values: &[f64], baseline: f64) -> Result<ArmLearner> {
        ArmLearner::new(self.variant, &self.options, stretch, values, baseline)
    }

    fn memory_in_words(&self) -> Vec<String> {
        let clauses: [Option<String>; 3] = match self.variant.representation {
            RepresentationKind::Instances { background, decay } => [
                Some(match decay {
                    DecayLaw::Power => "each trial left a trace that decayed as a power of its age".into(),
                    DecayLaw::Exponential => "each trial left a trace that decayed exponentially".into(),
                }),
                background.then(|| match &self.options.background {
                    Background::Even => "memory began with five background exemplars' worth for each category, spread evenly over the stimulus range".into(),
                    Background::Drawn(seed) => format!("memory began with five background exemplars a category, drawn across the stimulus range with seed {seed}"),
                    Background::Listed(all) => format!("memory began with {}", counted(all.len(), "given exemplar")),
                }),
                None,
            ],
            RepresentationKind::Strengths { prediction_error, inhibition } => [
                Some(match &self.options.points {
                    Placement::Stimuli => "strengths were kept at each distinct stimulus".into(),
                    Placement::Grid(count) => format!("strengths were kept on an even grid of {count} points a dimension"),
                    Placement::Listed(points) => format!("strengths were kept at {}", counted(points.len(), "given point")),
                }),
                prediction_error.then(|| "learning was driven by prediction error, with the weight of the prediction (ω, which is 1 in Turner's Eq. 9) as the parameter error_weight".into()),
                inhibition.then(|| "categories inhibited each other".into()),
            ],
        };
        clauses.into_iter().flatten().collect()
    }
}

impl LearnerFamily for Arm {
    fn profile(&self) -> LearnerProfile {
        let ArmOptions { anchors, points, background, .. } = &self.options;
        let is_listed = matches!(background, Background::Listed(_));
        LearnerProfile {
            baseline: self.variant.uses(Parameter::Baseline).then(|| typical(self.variant)[2]),
            circular: true,
            memory: match (self.variant.representation, points) {
                (RepresentationKind::Instances { decay: DecayLaw::Power, .. }, _) => Memory::Episodes,
                (RepresentationKind::Instances { .. }, _) => Memory::Traces,
                (_, Placement::Grid(count)) => Memory::Grid(*count),
                _ => Memory::Stimuli,
            },
            // Rounding would move a stimulus that is midway between two points of a grid.
            unit_free: *points == Placement::Stimuli && !is_listed,
            symmetric: !(is_listed
                || matches!(points, Placement::Listed(_))
                || matches!(anchors, Anchoring::Between(..))
                || self.variant.has_background() && *background != Background::Even),
            anchors: Some(*anchors),
            ..LearnerProfile::named(self.variant.name())
        }
    }

    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        if let Memory::Grid(count) = self.profile().memory
            && count
                .checked_pow(subject.varying_dimensions().len().max(1) as u32)
                .is_none_or(|points| points > GRID_POINTS)
        {
            let refusal = format!(
                "a grid must be of at most a million points in all; give --grid fewer than {count} a dimension"
            );
            return Err(Error::TooLarge(refusal));
        }
        // Rehearsals and background exemplars need no feedback.
        let untaught = self.variant.has_background() || self.options.anchors.applies_to(subject);
        let settled =
            |range: Range| match self.options.unit_error_weight && range.name() == Parameter::ErrorWeight.name() {
                true => range.typically(1.0).limited_to(1.0, 1.0),
                false => Ok(range),
            };
        let ranges = ranges(self.variant, subject, if untaught { Acts::Always } else { Acts::OnFeedback });
        ranges
            .into_iter()
            .chain(self.options.prior_knowledge.then(|| prior_knowledge(self.variant)))
            .map(settled)
            .collect()
    }

    fn methods(&self, subjects: &[&Subject]) -> Vec<String> {
        let anchored = subjects.iter().filter(|subject| self.options.anchors.applies_to(subject)).count();
        let manner = match self.options.rehearsal {
            Rehearsal::InTurn if self.variant.uses(Parameter::LearningRate) => {
                "the low one and then the high one, each by all of Turner's Eq. 9"
            }
            _ => "both at once and with no decay",
        };
        let mut clauses = vec![
            "learning followed the Adaptive Representation Model (Turner, 2019)".into(),
            match anchored {
                0 => "there were no anchors".into(),
                _ => format!(
                    "every fifth trial ended with a rehearsal of the two extreme stimuli so far, {manner} (anchors, for {anchored} of {})",
                    counted(subjects.len(), "subject")
                ),
            },
            format!(
                "similarity was {}",
                if self.variant.shape == Shape::Gaussian { "Gaussian" } else { "exponential" }
            ),
        ];
        clauses.extend(self.memory_in_words());
        clauses.extend(self.options.prior_knowledge.then(|| "each category began with prior_knowledge times its stimuli's summed similarity over the number of trials, which then decayed like the rest of memory".into()));
        clauses
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        Ok(Box::new(self.plain(stretch, values, 0.0)?))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        courses: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        Ok(Some(Box::new(Vectorised::new(self.variant, &self.options, subject, courses, level)?)))
    }

    fn extended(&self, extensions: &Extensions) -> Option<Arc<dyn LearnerFamily>> {
        let options = ArmOptions { prior_knowledge: true, ..self.options.clone() };
        extensions.prior_knowledge.then(|| Arc::new(Self { options, variant: self.variant }) as _)
    }

    fn precursors(&self) -> Vec<Arc<dyn LearnerFamily>> {
        one_mechanism_fewer(self.variant)
            .into_iter()
            .map(|variant| Arc::new(Self { variant, ..self.clone() }) as _)
            .collect()
    }

    /// Eq. 9's `y - ω P`.
    fn prediction_error(&self, values: &[f64], target: f64, evidence: f64) -> f64 {
        target
            - ByRole::new(self.variant, self.options.prior_knowledge, values)
                .error_weight
                .map_or(0.0, |weight| weight * evidence)
    }
}

/// The variants that are one step nearer to ICM2. Those that `variant` contains are among them, or precede them.
fn one_mechanism_fewer(variant: Variant) -> Vec<Variant> {
    use RepresentationKind::{Instances, Strengths};
    let simpler = match variant.representation {
        Instances { background, decay } => {
            vec![Instances { background: false, decay }, Instances { background, decay: DecayLaw::Exponential }]
        }
        Strengths { .. } if variant == Variant::SE => vec![Variant::ICM2.representation],
        Strengths { prediction_error, inhibition } => {
            vec![Strengths { prediction_error: false, inhibition }, Strengths { prediction_error, inhibition: false }]
        }
    };
    let simpler = simpler.into_iter().map(|representation| Variant { representation, ..variant });
    simpler.chain([Variant { shape: Shape::Exponential, ..variant }]).filter(|&other| other != variant).collect()
}
