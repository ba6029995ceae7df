//! The first lines of a fit's report: what the data support, and what they do not.

use arm_fit::Comparison;
use arm_fit::compare::{Check, Group, Lead, Verdict};
use arm_fit::predict::{Discrepancy, PredictiveChecks};
use arm_std::statistics::mean;

use super::ranking::{name, probability, ranking};
use crate::{counted, joined};

/// Below this difference in BIC, evidence is not strong (Kass & Raftery, 1995).
const STRONG: f64 = 6.0;

pub fn sentences(comparison: &Comparison) -> String {
    let checks = &comparison.checks;
    let with = |verdict| checks.iter().filter(|check| check.verdict() == verdict).count();
    let (guessing, fixed) = (with(Verdict::Guessing), with(Verdict::Fixed));
    let (learning, support) = (learning(guessing, fixed, checks), support(comparison));
    // A ranking of learners leads only if most subjects were seen to learn.
    let is_benchmark = |group: &Group| matches!(group.model.split('+').next(), Some("guessing" | "fixed"));
    let opening = match guessing + fixed {
        _ if comparison.groups.iter().all(is_benchmark) => vec![support],
        unlearned if unlearned == checks.len() => vec![format!("The data support no variant. {learning}")],
        unlearned if 2 * unlearned >= checks.len() => {
            vec![learning, format!("So the ranking of learners says little. {support}")]
        }
        _ => vec![support, learning],
    };
    let mut sentences = [opening, misfit(checks)].concat();
    if guessing + fixed < checks.len() {
        sentences.extend(comparison.lead().map(|lead| carried(&lead)).into_iter().chain(other_rankings(comparison)));
    }
    sentences.join(" ")
}

fn support(comparison: &Comparison) -> String {
    let (supported, others): (Vec<&Group>, Vec<_>) = ranking(comparison).into_iter().partition(|group| group.supported);
    let (best, summed) = (name(comparison, supported[0]), if comparison.fits.len() > 1 { "summed " } else { "" });
    match (&supported[1..], others.first()) {
        ([], None) => format!("Only {best} was fitted, so there is no other variant to compare it with."),
        ([], Some(next)) => {
            let gap = next.bic - supported[0].bic;
            format!(
                "Of the variants, the data support {best} alone: its {summed}BIC is {gap:.1} below that of {}.",
                name(comparison, next)
            )
        }
        _ => {
            let all = joined(supported.iter().map(|group| name(comparison, group)));
            format!("The data do not tell {all} apart; {best} has the lowest {summed}BIC.")
        }
    }
}

/// "3 of 9 subjects", "all 9 subjects" or "this subject".
fn among(count: usize, checks: &[Check]) -> String {
    match checks.len() {
        1 => "this subject".into(),
        all if all == count => format!("all {all} subjects"),
        all => format!("{count} of {all} subjects"),
    }
}

fn learning(guessing: usize, fixed: usize, checks: &[Check]) -> String {
    let rivals = "guessing and a fixed bound that never learns";
    let sentence = match (guessing, fixed) {
        (0, 0) => format!("A learner beat {rivals} for {}.", among(checks.len(), checks)),
        (0, _) => format!("For {} no learner beat a fixed bound that never learns.", among(fixed, checks)),
        (_, 0) => format!("For {} no learner beat guessing.", among(guessing, checks)),
        _ => format!(
            "For {} no learner beat both {rivals}: guessing did best for {guessing}, and the bound for {fixed}.",
            among(guessing + fixed, checks)
        ),
    };
    match checks.iter().filter(|check| check.bic_fixed.is_none()).count() {
        0 => sentence,
        count => {
            format!("{sentence} A fixed bound had too many parameters to be tried for {}.", counted(count, "subject"))
        }
    }
}

/// How each subject's best variant fails its checks.
fn misfit(checks: &[Check]) -> Vec<String> {
    type Pick = fn(&PredictiveChecks) -> Option<Discrepancy>;
    let faults: [(Pick, Option<bool>, &str); 6] = [
        (|it| it.accuracy, Some(true), "under-predicts accuracy"),
        (|it| it.accuracy, Some(false), "over-predicts accuracy"),
        (|it| it.responses, None, "misses how responses follow the stimulus"),
        (|it| it.correct_times, None, "misses the times of correct answers"),
        (|it| it.error_times, Some(false), "makes errors too fast"),
        (|it| it.error_times, Some(true), "makes errors too slow"),
    ];
    let found = faults.into_iter().filter_map(|(pick, is_excess, words)| {
        let has = |it: &Discrepancy| it.fails() && is_excess.is_none_or(|side| side == it.is_excess);
        let count = checks.iter().filter_map(|check| pick(&check.predictive)).filter(has).count();
        (count > 0).then(|| if checks.len() > 1 { format!("{words} for {count}") } else { words.into() })
    });
    let is_one = checks.iter().all(|check| check.model == checks[0].model);
    let best = if is_one { &checks[0].model } else { "Each subject's own best variant" };
    let failing = match checks.iter().filter(|check| check.predictive.any_fails()).count() {
        0 => format!("{best} passes the predictive checks for {}.", among(checks.len(), checks)),
        count => format!("{best} misfits {}: it {}.", among(count, checks), joined(found)),
    };
    let accuracy = |pick: fn((f64, f64)) -> f64| mean(checks.iter().filter_map(|check| check.accuracy).map(pick));
    let accuracy = accuracy(|it| it.0).zip(accuracy(|it| it.1));
    let accuracy = accuracy.map(|(observed, predicted)| {
        format!("It predicts an accuracy of {predicted:.2}, against {observed:.2} observed.")
    });
    [failing].into_iter().chain(accuracy).collect()
}

fn carried(&Lead { over, choices, times }: &Lead<'_>) -> String {
    let how = match (choices >= 1.0, times >= 1.0) {
        (true, true) => "Choices and times both carry",
        (true, false) => "Only the choices carry",
        (false, true) => "Only the times carry",
        (false, false) => "Only having fewer parameters carries",
    };
    format!(
        "{how} the winner's lead over {over}: it gains {choices:+.1} in log-likelihood on choices, and {times:+.1} on times."
    )
}

fn other_rankings(comparison: &Comparison) -> Vec<String> {
    let (ranking, subjects) = (ranking(comparison), comparison.fits.len());
    let mut sentences = vec![];
    let whole = |group: &Group| group.protected_exceedance * comparison.twins(group).count() as f64;
    let frequent =
        ranking.iter().min_by(|a, b| whole(b).total_cmp(&whole(a))).filter(|_| subjects > 1 && comparison.has_rivals());
    // A small edge for every subject gives a high exceedance, which would contradict the first sentence.
    if let Some(frequent) = frequent.filter(|it| !it.supported || ranking.iter().filter(|it| it.supported).count() == 1)
    {
        sentences.push(format!(
            "If subjects may differ, the probability that {} is the most frequent variant is {}.",
            name(comparison, frequent),
            probability(whole(frequent))
        ));
    }
    let by_aic = ranking.iter().min_by(|a, b| a.aic.total_cmp(&b.aic)).filter(|group| !group.supported);
    sentences.extend(by_aic.map(|group| format!("AIC prefers {}.", name(comparison, group))));
    if let Some(all @ [best, _, ..]) = comparison.held_out.as_ref().map(|held_out| &held_out.ranking[..]) {
        let close = joined(all[1..].iter().filter(|it| it.below_best <= 2.0 * it.standard_error).map(|it| &it.model));
        let doubt = if close.is_empty() { close } else { format!(", but not clearly better than {close}") };
        sentences.push(format!("{} best predicts held-out responses{doubt}.", best.model));
    }
    let mut helpful: Vec<_> =
        comparison.mechanisms.iter().filter(|it| it.bic_difference <= -STRONG.max(subjects as f64)).collect();
    helpful.sort_by(|a, b| a.bic_difference.total_cmp(&b.bic_difference));
    if !helpful.is_empty() {
        let gains = helpful.iter().take(2).map(|it| format!("{} (by {:.0})", it.mechanism, -it.bic_difference));
        sentences.push(format!("BIC is lowered most by {}.", joined(gains)));
    }
    sentences
}
