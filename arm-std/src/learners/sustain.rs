//! SUSTAIN's parameters, and its clusters in vector lanes.

use arm_core::rivals::{self, SustainRates, Winner};
use arm_core::{Domain, Error, Learner, Scalar};

use super::linked::{self, CodedTrials, Plain, rate};
use super::scores::StandardScores;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::{Acts, Terrain};
use crate::vector::{Column, REGISTER, Vector, on_vectors, sum_in, zeros};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// Above this learning rate, clusters move far enough to change which one wins, and the likelihood has steps.
const STEADY: f64 = 0.003;

/// `SUSTAIN` (Love, Medin & Gureckis, 2004), linked to a rule as ALCOVE is. Their decision consistency is `sharpness`.
///
/// Each dimension that varies runs from 0 at the subject's least stimulus to 1 at the greatest.
#[derive(Clone, Copy, Debug)]
pub struct Sustain;

type Network = rivals::Sustain<f64, Vec<f64>>;

fn rates(value: impl Fn(usize) -> f64) -> Result<SustainRates<f64>, Error> {
    SustainRates::new(value(0), value(1), value(2))
}

/// With room for a cluster on every trial, in whole vectors.
fn network(rates: SustainRates<f64>, dimensions: usize, categories: usize, trials: usize) -> Result<Network, Error> {
    let room = trials.max(1).next_multiple_of(REGISTER);
    Network::new(rates, dimensions, categories, vec![0.0; 2 * dimensions + room * (dimensions + categories)])
}

impl LearnerFamily for Sustain {
    fn profile(&self) -> LearnerProfile {
        linked::profile("SUSTAIN", Memory::Episodes)
    }

    /// With one dimension there is no attention to focus.
    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        let focus = rate("attention_focus", 0.0, 30.0, Acts::Always)
            .logarithmic_from(-1.0)
            .plausible(1.0, 12.0)
            .neutral_at(0.0);
        let is_single = subject.varying_dimensions().len() < 2;
        let own = [
            focus.typically(if is_single { 0.0 } else { 9.0 }).with(|it| it.redundant = is_single),
            rate("cluster_competition", 0.01, 100.0, Acts::Always).plausible(0.5, 10.0).typically(3.0),
            rate("learning_rate", 1e-4, 1.0, Acts::OnFeedback)
                .within(Domain::SHARE)
                .plausible(0.01, 0.5)
                .typically(0.1)
                .with(|it| it.terrain = Terrain::Rugged(STEADY)),
        ];
        Ok(linked::parameters(own, 9.0))
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["learning followed supervised SUSTAIN (Love, Medin & Gureckis, 2004), with each dimension running from 0 to 1 over the subject's stimuli, and the evidence was output_gain times its choice probabilities".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let (coding, categories) = (StandardScores::of_range(stretch.subject), stretch.subject.categories());
        let network = network(rates(|place| values[place])?, coding.dimensions(), categories, stretch.trials.len())?;
        Plain::boxed(network, coding, values, |network, values| {
            rates(|place| values[place]).map(|it| network.retune(it))
        })
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let coding = StandardScores::of_range(subject);
        Ok(Some(Box::new(Vectorised {
            trials: CodedTrials::new(subject, |it| coding.coded(it), level),
            logs: zeros(subject.len()),
        })))
    }
}

struct Vectorised {
    trials: CodedTrials,
    /// Each cluster's log activation on the latest trial.
    logs: Column,
}

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        on_vectors!(self.trials.level, 1, |v| self.run(v, courses, evidence))?;
        self.trials.link(courses, evidence);
        Ok(())
    }
}

impl Vectorised {
    #[inline(always)]
    fn run<V: Vector>(&mut self, v: V, courses: &[Course], evidence: &mut Evidence) -> Result<(), Error> {
        let CodedTrials { dimensions, categories, ref stretches, .. } = self.trials;
        let (mut outputs, on) = (vec![0.0; categories], |trial| rates(|place| courses[place].at(trial)));
        let varies = courses[..3].iter().any(Course::varies);
        for stretch in stretches {
            let mut network = network(on(stretch.start)?, dimensions, categories, stretch.len())?;
            for trial in stretch.clone() {
                if varies {
                    network.retune(on(trial)?);
                }
                let (stimulus, target) = self.trials.trial(trial);
                let winner = winner(v, &network, stimulus, &mut self.logs);
                network.write_outputs(winner, &mut outputs);
                evidence.set_trial(trial, &outputs);
                if let Some(target) = target {
                    network.teach(stimulus, target, winner)?;
                }
            }
        }
        Ok(())
    }
}

/// The core's own, with a cluster in each lane.
#[inline(always)]
fn winner<V: Vector>(v: V, network: &Network, stimulus: &[f64], logs: &mut [f64]) -> Option<Winner<f64>> {
    let last = network.clusters().checked_sub(1)?;
    let (length, mut greatest) = ((last + 1).next_multiple_of(REGISTER), v.lit(f64::MIN));
    for first in (0..length).step_by(V::WIDTH) {
        let log = network.log_activation(
            stimulus,
            #[inline(always)]
            |dimension| v.load(network.positions(dimension), first),
        );
        let log = V::select(v.lit(last as f64).less(places(v, first)), v.lit(f64::MIN), log);
        log.store(logs, first);
        greatest = greatest.max(log);
    }
    let (greatest, mut newest) = (most(greatest), v.lit(0.0));
    let inhibition = sum_in::<REGISTER, V>(
        v,
        length,
        #[inline(always)]
        |first| {
            let lead = v.load(logs, first) - v.lit(greatest);
            newest = V::select(lead.less(v.lit(-Winner::<f64>::TIE)), newest, newest.max(places(v, first)));
            V::select(lead.less(v.lit(f64::MIN / 2.0)), v.lit(0.0), network.rates().inhibition(lead))
        },
    );
    Some(Winner::new(most(newest) as usize, greatest, inhibition))
}

/// The places of the clusters from `first` on.
#[inline(always)]
fn places<V: Vector>(v: V, first: usize) -> V {
    v.load(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], 0) + v.lit(f64::from(first as u32))
}

/// The greatest lane.
#[inline(always)]
fn most<V: Vector>(v: V) -> f64 {
    let mut lanes = [0.0; REGISTER];
    v.store(&mut lanes, 0);
    lanes[1..V::WIDTH].iter().fold(lanes[0], |most, &lane| Scalar::max(most, lane))
}
