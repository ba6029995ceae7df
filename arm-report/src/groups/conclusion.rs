//! What a hierarchical posterior says, in words.

use arm_fit::group::{GroupPosterior, bayes_factor};
use arm_fit::posterior::Marginal;
use arm_std::group::{AVERAGE, Quantity};
use arm_std::parameter::Link;
use arm_std::text::listed;

use crate::{counted, joined, significant};

/// Which model is best, and whether it fits. The first of `all` has the highest marginal likelihood.
pub fn sentences(all: &[GroupPosterior]) -> String {
    let (best, subjects) = (&all[0], counted(all[0].subjects.len(), "subject"));
    let close = joined(all[1..].iter().filter(|it| !it.is_ruled_out_by(best)).map(|it| &it.model));
    let lead = all.get(1).and_then(|next| Some((best.evidence?.log - next.evidence?.log, &next.model)));
    let mut sentences = vec![match (all.len(), lead) {
        (1, _) => format!("{} has a converged hierarchical posterior for {subjects}.", best.model),
        (count, Some((lead, next))) if close.is_empty() => format!(
            "Of these {count} variants, {} has the highest marginal likelihood for {subjects}, by {lead:.1} in its logarithm over {next}.",
            best.model
        ),
        _ => format!(
            "For {subjects}, it is too close to call between {} and {close} by marginal likelihood.",
            best.model
        ),
    }];
    let by_loo = all.iter().max_by(|a, b| a.loo().elpd.total_cmp(&b.loo().elpd)).filter(|it| it.model != best.model);
    sentences.extend(by_loo.map(|it| format!("By LOO, {} predicts new trials best.", it.model)));
    let failed = Vec::from_iter(best.checks.iter().filter(|check| check.fails()).map(|check| {
        let cell = if check.cell.is_empty() { String::new() } else { format!(" at {}", check.cell) };
        let [predicted, observed] = [check.predicted.0, check.observed].map(|it| significant(it, 3));
        format!("{}{cell} ({predicted} predicted, {observed} observed)", check.statistic)
    }));
    sentences.push(match (failed.len(), counted(best.checks.len(), "predictive check")) {
        (0, checks) => format!("{} fails none of its {checks}.", best.model),
        (count, checks) => format!("{} misfits: it fails {count} of its {checks}, on {}.", best.model, listed(failed)),
    });
    sentences.join(" ")
}

/// A sentence on each coefficient, and then on each parameter that has cells.
pub fn effects(posterior: &GroupPosterior) -> Vec<String> {
    let mut sentences = vec![];
    for cells in posterior.cells.chunk_by(|a, b| a.0.parameter == b.0.parameter) {
        let (parameter, link) = (&cells[0].0.parameter, cells[0].0.link);
        let own = posterior.quantities.iter().filter(|it| it.0.parameter == *parameter);
        let terms = Vec::from_iter(own.clone().map(|it| Vec::from_iter(it.0.term.split(':'))));
        let is_crossed = |own: &Vec<&str>| {
            terms.iter().any(|other| other.len() > own.len() && own.iter().all(|it| other.contains(it)))
        };
        sentences.extend(own.zip(&terms).filter_map(|(it, term)| effect(it, link, is_crossed(term))));
        let each = cells.iter().map(|(cell, marginal)| format!("{} at {}", interval(marginal, |it| it), cell.levels));
        sentences.extend((cells.len() > 1).then(|| format!("The median subject's {parameter} is {}.", joined(each))));
    }
    sentences
}

/// A term that `is_crossed` is part of an interaction.
fn effect(
    both @ (Quantity { parameter, term, .. }, marginal): &(Quantity, Marginal),
    link: Link,
    is_crossed: bool,
) -> Option<String> {
    let evidence = match bayes_factor(both)? {
        100.0.. => "over 100 for an effect".into(),
        factor @ 3.0.. => format!("{} for an effect", significant(factor, 2)),
        factor if factor <= 1.0 / 3.0 => format!("{} for no effect", significant(1.0 / factor, 2)),
        factor => format!("{}, which decides nothing", significant(factor, 2)),
    };
    let further = if term.contains(':') { "a further " } else { "" };
    let change = match link {
        Link::Log => format!("multiplies {parameter} by {further}{}", interval(marginal, f64::exp)),
        Link::Logit => {
            format!("multiplies {parameter} / (1 - {parameter}) by {further}{}", interval(marginal, f64::exp))
        }
        Link::Identity => format!("adds {further}{} to {parameter}", interval(marginal, |it| it)),
    };
    let cause = if term.contains(':') { "a change of 1 in all of its terms together" } else { "a change of 1" };
    let place = match () {
        () if is_crossed => ", but only where the terms that it interacts with are 0 or at their reference level",
        () if term.ends_with(&format!(".{AVERAGE}")) => ", on average over the subjects",
        () => "",
    };
    let (way, chance) = match marginal.share_below(0.0) {
        below @ 0.5.. => ("fall", below),
        below => ("rise", 1.0 - below),
    };
    let chance = if chance > 0.995 { "over 0.99".into() } else { format!("{chance:.2}") };
    Some(format!(
        "In {parameter}.{term}, {cause} {change}{place}. The probability of a {way} is {chance}, and the Bayes factor is {evidence}."
    ))
}

/// The median and the 95% interval, in other units.
pub fn interval(marginal: &Marginal, units: fn(f64) -> f64) -> String {
    let [low, median, high] = marginal.quantiles([0.025, 0.5, 0.975]).map(units);
    // To the second digit of the width, which even a retention just below 1 then shows.
    let digits = (median.abs() / (high - low)).log10().ceil().clamp(1.0, 6.0) as usize + 2;
    let [low, median, high] = [low, median, high].map(|value| significant(value, digits));
    format!("{median} (95% interval {low} to {high})")
}
