//! One model's maximum for one subject.

use arm_std::{Composition, Error, Model, Result, Subject, stream};

use crate::carried::Carried;
use crate::search::{Objective, Peak, evolve, explore};
use crate::stand_in::StandIn;
use crate::uncertainty::Uncertainty;
use crate::{Estimate, Fit, Limit, Method, Settings, Surface};

/// Where among their plausible values two models are compared, to see whether they are one.
const PROBES: [f64; 2] = [0.35, 0.6];

/// A fit, with what other models' searches can take from it.
#[derive(Clone)]
pub(crate) struct Maximum {
    pub fit: Fit,
    /// The best maxima met on the way.
    peaks: Vec<Carried>,
    /// The highest of those and some other points, each with its log-likelihood.
    probes: Vec<(Carried, f64)>,
}

impl Maximum {
    /// Searches from the maxima of `simpler` models. If it is the same as one of them, that one's maximum is its own.
    /// Only a fit `in_full` has standard errors and the choices' share of its log-likelihood.
    pub fn find(
        simpler: Vec<&Self>,
        subject: &Subject,
        model: &Composition<'_>,
        settings: &Settings,
        in_full: bool,
    ) -> Result<Self> {
        let mut surface = Surface::new(model, subject, settings)?;
        let (trials, parameters) = (surface.scored().filter(|&scored| scored).count(), surface.free().len());
        if trials <= parameters {
            return Err(Error::TooFewTrials { trials, parameters, model: model.name() });
        }
        let neutral = StandIn::trials(model, &surface, settings);
        let mut stand_in = StandIn::new(model, &neutral, &surface, settings)?;
        let mut rng = stream(settings.seed, &model.name());

        let twin = simpler.iter().find(|other| other.is_same_as(&mut surface));
        let peaks = match twin {
            Some(twin) => {
                let starts = twin.peaks.iter().map(|peak| peak.starts_on(&surface).swap_remove(0));
                let (log_likelihood, converged) = (twin.fit.log_likelihood, twin.fit.converged);
                starts.map(|positions| Peak { positions, log_likelihood, converged }).collect()
            }
            None => {
                let known = simpler.iter().flat_map(|other| &other.peaks);
                let starts = Vec::from_iter(known.flat_map(|peak| peak.starts_on(&surface)));
                let taken = Vec::from_iter(starts.iter().map(|start| stand_in.taken(start)));
                let mut peaks = match settings.method {
                    Method::Climb => explore(&mut stand_in, &taken, &mut rng),
                    Method::De => vec![evolve(&mut stand_in, &taken, &mut rng)],
                };
                peaks
                    .iter_mut()
                    .for_each(|peak| peak.positions = surface.restrained(&stand_in.returned(&peak.positions)));
                // On the true stimuli a start could be higher by a rounding error, and a fit never ends below one.
                peaks[0].log_likelihood = surface.evaluate(&peaks[0].positions);
                for start in starts.into_iter().map(|start| Peak::at(&mut surface, start)) {
                    if start.log_likelihood > peaks[0].log_likelihood {
                        peaks[0] = Peak { converged: peaks[0].converged, ..start };
                    }
                }
                peaks
            }
        };
        let Peak { ref positions, log_likelihood, converged } = peaks[0];
        let values = surface.values_at(positions);
        if !surface.log_likelihood(&values)?.is_finite() {
            return Err(Error::Impossible(model.name()));
        }
        let (timed, peak) = (surface.model().is_timed(), stand_in.taken(positions));
        let uncertainty = in_full.then(|| Uncertainty::new(&mut stand_in, &peak, &mut rng)).flatten();
        let Uncertainty { standard_errors, rugged } = uncertainty.unwrap_or(Uncertainty::unknown(parameters));
        let mut errors = stand_in.returned(&standard_errors).into_iter();
        let pressed =
            Vec::from_iter(surface.model().excesses(&values, None).filter(|(_, excess)| *excess > 1.0 - 1e-9));
        let estimates = surface.ranges().iter().zip(&values).enumerate().map(|(place, (range, &value))| {
            let is_high = value == range.limits().1 || pressed.iter().any(|(places, _)| places.contains(&place));
            let ends = [(value == range.limits().0, Limit::Low), (is_high, Limit::High)];
            let (free, limit) =
                (range.is_free(), ends.into_iter().find(|end| range.is_free() && end.0).map(|end| end.1));
            let standard_error = free.then(|| errors.next()?).flatten().filter(|_| limit.is_none());
            Estimate { name: range.name().into(), value, free, limit, standard_error, column: range.column }
        });
        let fit = Fit {
            subject: subject.name().into(),
            model: model.name(),
            trials,
            timed,
            log_likelihood,
            choice_log_likelihood: if timed {
                in_full.then(|| surface.choice_log_likelihood()).flatten()
            } else {
                Some(log_likelihood)
            },
            estimates: estimates.collect(),
            converged,
            rugged,
            same_as: twin.map(|twin| twin.fit.identity().into()),
            base: None,
        };
        let others = PROBES.map(|share| surface.free().iter().map(|it| it.plausible_position(share)).collect());
        let probes = [positions.clone()]
            .into_iter()
            .chain(others)
            .map(|at| (Carried::new(&surface, &at), surface.evaluate(&at)));
        let probes = probes.collect();
        Ok(Self { fit, peaks: peaks.iter().map(|peak| Carried::new(&surface, &peak.positions)).collect(), probes })
    }

    /// Whether `surface` is this model under another name: it has as many free parameters, and the same likelihood at
    /// every probe.
    fn is_same_as(&self, surface: &mut Surface<'_>) -> bool {
        self.fit.parameters() == surface.free().len()
            && self.probes.iter().all(|(probe, expected)| {
                let found = surface.evaluate(&probe.starts_on(surface)[0]);
                (found - expected).abs() < 1e-10 * expected.abs()
            })
    }
}
