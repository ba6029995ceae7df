//! Which variant wins, for the group and for each subject.

use arm_fit::compare::{Check, Group, HeldOutComparison, HeldOutGroup, probabilities, winner};
use arm_fit::{Comparison, Fit};

use crate::document::LISTED_SUBJECTS;
use crate::{Axis, Document, Figure, Grid, Plot, Shading, Style, counted};

/// The most subjects that an axis has room to name.
const NAMED_SUBJECTS: usize = 40;

/// The models from the lowest BIC to the highest, with those that are the same counted once.
pub fn ranking(comparison: &Comparison) -> Vec<&Group> {
    comparison.ranking().into_iter().filter(|group| group.same_as.is_none()).collect()
}

/// All the names of one of those, as in `SEP = SGP`.
pub fn name(comparison: &Comparison, group: &Group) -> String {
    Vec::from_iter(comparison.twins(group).map(|it| &*it.model)).join(" = ")
}

/// Rounding must not turn a probability into a certainty.
pub fn probability(value: f64) -> String {
    match value {
        ..0.01 => "under 0.01".into(),
        ..=0.99 => format!("{value:.2}"),
        _ => "over 0.99".into(),
    }
}

pub fn add(document: &mut Document, comparison: &Comparison) {
    document.heading("Which variant").show(table(comparison));
    if comparison.fits.len() > 1 && comparison.has_rivals() {
        document.say("Frequency is the share of the population expected to use a variant, if subjects may differ. Exceedance is the protected probability that it is the most frequent.");
    }
    if !comparison.mechanisms.is_empty() {
        let changes =
            comparison.mechanisms.iter().map(|it| [it.mechanism.into(), format!("{:+.1}", it.bic_difference)]);
        document.show(Grid::new(["mechanism", "change in BIC (negative: it helps)"], changes));
    }
    if comparison.has_rivals() {
        document.figure(criteria(comparison)).figure(by_subject(comparison));
    }
    let table =
        Grid::of_named_cells(comparison.fits.iter().zip(&comparison.checks).map(|(fits, check)| verdict(fits, check)));
    document.folded("Each subject's best variant and verdict", comparison.fits.len() <= LISTED_SUBJECTS, |it| {
        it.show(table)
    });
    if let Some(held_out) = &comparison.held_out {
        add_held_out(document, held_out);
    }
}

fn verdict(fits: &[Fit], check: &Check) -> Vec<(&'static str, String)> {
    let best = &fits[winner(fits).unwrap_or(0)];
    let (names, shares): (Vec<_>, Vec<_>) = fits
        .iter()
        .zip(probabilities(fits))
        .filter(|(fit, _)| fit.identity() == best.identity())
        .map(|(fit, share)| (&*fit.model, share))
        .unzip();
    let gain = |other: Option<f64>| other.map(|other| format!("{:+.1}", other - check.bic)).unwrap_or_default();
    let mut cells = vec![
        ("subject", check.subject.clone()),
        ("verdict", check.verdict().name().into()),
        ("best", names.join(" = ")),
    ];
    cells.extend((fits.len() > 1).then(|| ("probability", format!("{:.3}", shares.iter().sum::<f64>()))));
    cells.extend([("BIC gain on fixed", gain(check.bic_fixed)), ("on guessing", gain(check.bic_guessing))]);
    cells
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
            "For {}, responses were predicted by fits that had not seen them. Unlike BIC, this needs no count of \
             parameters, which is in doubt where estimates are on a limit.",
            counted(held_out.subjects.len(), "subject")
        ))
        .show(Grid::of_named_cells(held_out.ranking.iter().map(cells)));
}

fn table(comparison: &Comparison) -> Grid {
    let ranking = ranking(comparison);
    let cells = |group: &Group| {
        let mut cells = vec![
            ("variant", name(comparison, group)),
            ("parameters", group.parameters.to_string()),
            ("log-likelihood", format!("{:.1}", group.log_likelihood)),
            ("AIC", format!("{:.1}", group.aic)),
            ("BIC", format!("{:.1}", group.bic)),
            ("above best", format!("{:.1}", group.bic - ranking[0].bic)),
        ];
        cells.extend(comparison.has_rivals().then(|| ("supported", if group.supported { "yes" } else { "no" }.into())));
        if comparison.fits.len() > 1 && comparison.has_rivals() {
            let twins = comparison.twins(group).count() as f64;
            cells.extend([
                ("wins", group.wins.to_string()),
                ("frequency", format!("{:.3}", twins * group.expected_frequency)),
                ("exceedance", format!("{:.3}", twins * group.protected_exceedance)),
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
