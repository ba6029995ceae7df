//! Markov chains on any log density, run until they converge.
//!
//! The chains move among positions, in rounds that each add a share to all before. Between rounds their proposals are
//! rebuilt from the draws so far. So within a round they are independent Metropolis-Hastings chains, and the
//! adaptation dies away.

use arm_std::{Generator, stream};
use libm::log;
use rand::RngExt;
use rayon::prelude::*;

use super::proposal::{Point, Proposals};
use super::{Marginal, Sampling};
use crate::search::is_within_limits;
use crate::{Error, Range, Result};

/// The steps of the first round, and the least of any.
const FIRST_ROUND: usize = 64;
/// A round adds one step for this many so far, and one draw in this many is dropped as warm-up.
const SHARE: usize = 4;
/// The starts help to shape proposals until the chains have this many draws between them.
const SETTLED: usize = 1000;
/// The mixture behind jumps gains a component for this many steps, so an easy posterior does not pay to fit many.
const STEPS_A_COMPONENT: usize = 300;
const MOST_COMPONENTS: usize = 10;

/// Chains that met the standards for R-hat and effective sample size.
#[derive(Clone, Debug, PartialEq)]
pub struct Converged {
    /// Each parameter's draws.
    pub marginals: Vec<Marginal>,
    /// The steps that each chain took, warm-up included.
    pub steps: usize,
}

/// Samples a density over `ranges`, until every parameter's R-hat and effective sample size meet `sampling`'s standard.
///
/// `density` makes a function for one chain's use, from a value for each range to the log density of those values.
/// `starts` are positions, at least one a chain, whose scatter shapes the first proposals. `sampling`'s priors are not
/// applied here.
pub fn run_chains<D: FnMut(&[f64]) -> f64>(
    ranges: &[Range],
    density: impl Fn() -> Result<D> + Sync,
    starts: &[Vec<f64>],
    sampling: &Sampling,
    seed: u64,
) -> Result<Converged> {
    sampling.check_counts()?;
    if ranges.is_empty() || !ranges.iter().all(Range::is_free) {
        return Err(Error::Invalid("there is nothing to sample in a parameter that is fixed".into()));
    }
    let is_position = |start: &Vec<f64>| start.len() == ranges.len() && is_within_limits(start);
    if starts.len() < sampling.chains || !starts.iter().all(is_position) {
        return Err(Error::Invalid("each chain needs a start, with a position from 0 to 1 for each range".into()));
    }
    let starts: Vec<Point> = starts.iter().map(|start| Point::from_column_slice(start)).collect();
    let chain = |index: usize| Chain {
        here: starts[index].clone(),
        rng: stream(seed, &format!("chain {index}")),
        draws: vec![],
    };
    let mut chains: Vec<_> = (0..sampling.chains).map(chain).collect();

    let (mut steps, mut thinning, mut rng) = (0, 1, stream(seed, "proposals"));
    loop {
        let kept = || chains.iter().flat_map(Chain::kept);
        let past = kept().chain(starts.iter().filter(|_| steps * sampling.chains < SETTLED)).cloned().collect();
        let proposals = Proposals::new(past, (steps / STEPS_A_COMPONENT).min(MOST_COMPONENTS), &mut rng);
        let draws = (steps / SHARE).max(FIRST_ROUND).min(sampling.max_steps - steps).div_ceil(thinning);
        let advanced = chains.par_iter_mut().map(|chain| {
            let mut density = density()?;
            chain.advance(|point| ln_density(ranges, &mut density, point), &proposals, draws, thinning);
            Ok(())
        });
        advanced.collect::<Result<()>>()?;
        steps += draws * thinning;

        // Beyond about eight draws for each effective one that is wanted, more only take room.
        if chains[0].kept().len() * sampling.chains > 8 * sampling.ess.max(SETTLED) {
            chains.iter_mut().for_each(|chain| halve(&mut chain.draws));
            thinning *= 2;
        }
        let exhausted = steps >= sampling.max_steps;
        if exhausted || chains[0].kept().len() * sampling.chains >= 2 * sampling.ess {
            let marginals = marginals(ranges, &chains);
            let short = Vec::from_iter(marginals.iter().filter_map(|it| it.shortfall(sampling.ess)));
            if short.is_empty() {
                return Ok(Converged { marginals, steps });
            } else if exhausted {
                return Err(Error::Unconverged { steps, shortfall: short.join("; ") });
            }
        }
    }
}

/// The density of a point: that of its values, times the rate at which each value changes with its position.
pub(super) fn ln_density(ranges: &[Range], density: &mut impl FnMut(&[f64]) -> f64, point: &Point) -> f64 {
    if !is_within_limits(point.as_slice()) {
        return f64::NEG_INFINITY;
    }
    let placed = || ranges.iter().zip(point);
    let values: Vec<_> = placed().map(|(range, &position)| range.value(position)).collect();
    let jacobian: f64 = placed().map(|(range, &position)| log(range.slope(position).abs())).sum();
    Some(density(&values) + jacobian).filter(|total| total.is_finite()).unwrap_or(f64::NEG_INFINITY)
}

fn marginals(ranges: &[Range], chains: &[Chain]) -> Vec<Marginal> {
    let marginal = |(index, range): (usize, &Range)| {
        let values = |chain: &Chain| chain.kept().iter().map(|point| range.value(point[index])).collect();
        Marginal::new(range, chains.iter().map(values).collect())
    };
    ranges.par_iter().enumerate().map(marginal).collect()
}

/// Drops every second draw, keeping the latest.
pub(crate) fn halve<T>(draws: &mut Vec<T>) {
    let mut left = draws.len();
    draws.retain(|_| {
        left -= 1;
        left.is_multiple_of(2)
    });
}

struct Chain {
    here: Point,
    rng: Generator,
    draws: Vec<Point>,
}

impl Chain {
    /// The draws after warm-up.
    fn kept(&self) -> &[Point] {
        &self.draws[self.draws.len() / SHARE..]
    }

    /// Adds `draws` draws, `thinning` steps apart.
    fn advance(
        &mut self,
        mut density: impl FnMut(&Point) -> f64,
        proposals: &Proposals,
        draws: usize,
        thinning: usize,
    ) {
        let mut ln_density = density(&self.here);
        for _ in 0..draws {
            for _ in 0..thinning {
                let (there, correction) = proposals.propose(&self.here, &mut self.rng);
                let reached = density(&there);
                if log(self.rng.random()) < reached - ln_density + correction {
                    (self.here, ln_density) = (there, reached);
                }
            }
            self.draws.push(self.here.clone());
        }
    }
}
