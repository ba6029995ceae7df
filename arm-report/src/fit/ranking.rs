//! Which variant wins, for the group and for each subject.

use arm_fit::compare::{Group, HeldOutComparison, HeldOutGroup, probabilities, winner};
use arm_fit::{Comparison, Fit};

use crate::document::LISTED_SUBJECTS;
use crate::{Axis, Document, Figure, Grid, Plot, Shading, Style, counted, joined};

/// Below this difference in BIC, evidence is not strong (Kass & Raftery, 1995).
const STRONG: f64 = 6.0;
/// The most subjects that an axis has room to name.
const NAMED_SUBJECTS: usize = 40;

pub fn conclusion(comparison: &Comparison) -> String {
    let (ranking, subjects) = (comparison.ranking(), comparison.fits.len());
    let [best, second, ..] = ranking[..] else {
        return format!("Only {} was fitted, so there is nothing to compare it with.", ranking[0].model);
    };
    let gap = second.bic - best.bic;
    let mut sentences = vec![format!(
        "{} has the lowest {}BIC, {gap:.1} below {}{}.",
        best.model,
        if subjects > 1 { "summed " } else { "" },
        second.model,
        if gap < STRONG { ", which is too little to tell them apart" } else { "" }
    )];
    let by_exceedance = |a: &&&Group, b: &&&Group| b.protected_exceedance.total_cmp(&a.protected_exceedance);
    if let Some(frequent) = ranking.iter().min_by(by_exceedance).filter(|_| subjects > 1) {
        sentences.push(format!(
            "It is best for {} of {subjects} subjects. If subjects may differ, the probability that {} is the most \
             frequent variant is {}.",
            best.wins,
            frequent.model,
            probability(frequent.protected_exceedance)
        ));
    }
    let by_aic = ranking.iter().min_by(|a, b| a.aic.total_cmp(&b.aic)).filter(|group| group.model != best.model);
    sentences.extend(by_aic.map(|group| format!("AIC prefers {}.", group.model)));
    let predictor = comparison.held_out.iter().filter_map(|held_out| held_out.ranking.first());
    sentences.extend(predictor.map(|group| format!("{} best predicts held-out responses.", group.model)));
    let mut helpful: Vec<_> = comparison.mechanisms.iter().filter(|it| it.bic_difference <= -STRONG).collect();
    helpful.sort_by(|a, b| a.bic_difference.total_cmp(&b.bic_difference));
    if !helpful.is_empty() {
        let gains = helpful.iter().take(2).map(|it| format!("{} (by {:.0})", it.mechanism, -it.bic_difference));
        sentences.push(format!("BIC is lowered most by {}.", joined(gains)));
    }
    sentences.join(" ")
}

/// Rounding must not turn a probability into a certainty.
fn probability(value: f64) -> String {
    match value {
        ..0.01 => "under 0.01".into(),
        ..=0.99 => format!("{value:.2}"),
        _ => "over 0.99".into(),
    }
}

pub fn add(document: &mut Document, comparison: &Comparison) {
    document.heading("Which variant").show(table(comparison));
    if comparison.fits.len() > 1 {
        document.say("Frequency is the share of the population expected to use a variant, if subjects may differ. Exceedance is the protected probability that it is the most frequent.");
    }
    if !comparison.mechanisms.is_empty() {
        let changes =
            comparison.mechanisms.iter().map(|it| [it.mechanism.into(), format!("{:+.1}", it.bic_difference)]);
        document.show(Grid::new(["mechanism", "change in BIC (negative: it helps)"], changes));
    }
    if comparison.groups.len() > 1 {
        let best = |fits: &Vec<Fit>| {
            winner(fits)
                .map(|at| [fits[at].subject.clone(), fits[at].model.clone(), format!("{:.3}", probabilities(fits)[at])])
        };
        let table = Grid::new(["subject", "best", "probability"], comparison.fits.iter().filter_map(best));
        document.figure(criteria(comparison)).figure(by_subject(comparison));
        document.folded("Each subject's best variant", comparison.fits.len() <= LISTED_SUBJECTS, |it| it.show(table));
    }
    if let Some(held_out) = &comparison.held_out {
        add_held_out(document, held_out);
    }
}

fn add_held_out(document: &mut Document, held_out: &HeldOutComparison) {
    let cells = |group: &HeldOutGroup| {
        vec![
            ("variant", group.model.clone()),
            ("log-likelihood", format!("{:.1}", group.log_likelihood)),
            ("below best", format!("{:.1}", group.below_best)),
            ("its error", format!("{:.1}", group.standard_error)),
            ("wins", group.wins.to_string()),
            ("frequency", format!("{:.3}", group.expected_frequency)),
            ("exceedance", format!("{:.3}", group.protected_exceedance)),
        ]
    };
    document
        .heading("Held-out prediction")
        .say(format!(
            "For {}, each response was predicted by a fit in which it was held out. Unlike BIC, this needs no count of \
             parameters, which is in doubt where estimates are on a limit.",
            counted(held_out.subjects.len(), "subject")
        ))
        .show(Grid::of_named_cells(held_out.ranking.iter().map(cells)));
}

fn table(comparison: &Comparison) -> Grid {
    let ranking = comparison.ranking();
    let cells = |group: &Group| {
        let mut cells = vec![
            ("variant", group.model.clone()),
            ("parameters", group.parameters.to_string()),
            ("log-likelihood", format!("{:.1}", group.log_likelihood)),
            ("AIC", format!("{:.1}", group.aic)),
            ("BIC", format!("{:.1}", group.bic)),
            ("above best", format!("{:.1}", group.bic - ranking[0].bic)),
        ];
        if comparison.fits.len() > 1 {
            cells.extend([
                ("wins", group.wins.to_string()),
                ("frequency", format!("{:.3}", group.expected_frequency)),
                ("exceedance", format!("{:.3}", group.protected_exceedance)),
            ]);
        }
        cells
    };
    Grid::of_named_cells(ranking.iter().map(|group| cells(group)))
}

fn variants(label: &str, comparison: &Comparison) -> Axis {
    Axis::named(label, comparison.groups.iter().map(|group| &group.model))
}

fn criteria(comparison: &Comparison) -> Figure {
    let above_best = |criterion: fn(&Group) -> f64| {
        let least = comparison.groups.iter().map(criterion).fold(f64::INFINITY, f64::min);
        comparison.groups.iter().map(move |group| criterion(group) - least)
    };
    let mut panels = vec![
        Plot::new(Axis::new("Above the best variant"), variants("Variant", comparison))
            .title("Summed criteria")
            .bars(above_best(|group| group.bic), Style::series(5).label("BIC"))
            .dots(above_best(|group| group.aic), Style::ink().label("AIC")),
    ];
    let mut caption = "AIC and BIC over all subjects; lower is better.".to_owned();
    if let contrasts @ [_, ..] = &comparison.mechanisms[..] {
        let mechanisms = Axis::named("", contrasts.iter().map(|contrast| contrast.mechanism));
        let plot = Plot::new(Axis::new("Change in BIC (negative helps)"), mechanisms).title("Mechanisms");
        let changes = contrasts.iter().map(|contrast| contrast.bic_difference);
        panels.push(plot.bars(changes, Style::series(5)).vertical(0.0, Style::ink().weight(0.5)));
        caption += " A mechanism's change is the mean BIC of the variants with it, less that of those without.";
    }
    Figure::new("criteria", caption, panels)
}

fn by_subject(comparison: &Comparison) -> Figure {
    let (subjects, shading) = (comparison.fits.len(), Shading::new("Probability", 0.0, 1.0));
    let mut rows: Vec<_> =
        comparison.fits.iter().map(|fits| (winner(fits).unwrap_or(0), probabilities(fits))).collect();
    let heat = if subjects <= NAMED_SUBJECTS {
        let names = Axis::named("Subject", comparison.fits.iter().map(|fits| &fits[0].subject));
        Plot::new(variants("Variant", comparison), names).matrix(rows.into_iter().map(|row| row.1), shading)
    } else {
        rows.sort_by(|(a, of_a), (b, of_b)| b.cmp(a).then(of_a[*a].total_cmp(&of_b[*b])));
        let cells = rows.into_iter().enumerate().flat_map(|(row, (_, shares))| {
            let cell = move |x: f64, share| ([(x - 0.5, row as f64), (x + 0.5, row as f64 + 1.0)], share);
            shares.into_iter().enumerate().map(move |(column, share)| cell(column as f64, share))
        });
        let order = Axis::new("Subjects, sorted by their best variant").range(0.0, subjects as f64);
        Plot::new(variants("Variant", comparison), order).height(440).heat(cells, shading)
    };
    let mut panels = vec![heat.title("Each subject")];
    let mut caption =
        format!("Each variant's probability, in proportion to exp(-BIC/2), for {}.", counted(subjects, "subject"));
    if subjects > 1 {
        let groups = || comparison.groups.iter();
        panels.push(
            Plot::new(Axis::new("Share or probability").range(0.0, 1.0), variants("Variant", comparison))
                .title("The population")
                .bars(groups().map(|group| group.expected_frequency), Style::series(4).label("expected frequency"))
                .dots(groups().map(|group| group.protected_exceedance), Style::ink().label("protected exceedance")),
        );
        caption += &format!(
            " Protected exceedance is the probability that a variant is the most frequent in the population. It allows \
             that all are equally frequent, which has probability {}.",
            probability(comparison.omnibus_risk)
        );
    }
    Figure::new("probabilities", caption, panels)
}
