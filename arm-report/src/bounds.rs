//! The page of `arm bounds`.

use arm_fit::bounds::{BlockFits, BoundFit, Form, Standing};

use crate::text::percent;
use crate::{Axis, Document, Figure, Grid, Plot, Style, counted, significant};

/// Beyond this many blocks, only each subject's last is drawn, for as many subjects.
const PANELS: usize = 150;
/// Beyond this many distinct stimuli, a panel shows an even selection.
const POINTS: usize = 800;
const BINS: usize = 16;
/// The steps in which a bound is traced across a panel.
const STEPS: usize = 200;

pub fn document(blocks: &[BlockFits], standings: &[Standing]) -> Document {
    let top = standings.iter().rev().max_by(|a, b| a.best_by_aic.total_cmp(&b.best_by_aic)).expect("there are models");
    let (share, total) = (percent(top.best_by_aic), counted(blocks.len(), "block"));
    let mut document = Document::new(
        "Decision bounds",
        &format!("By AIC, the {} model is most often best: in {share} of {total}.", top.model),
    );
    let row = |one: &Standing| {
        vec![one.model.to_string(), percent(one.best_by_aic), percent(one.best_by_bic), percent(one.accounted)]
    };
    document.show(Grid::new(
        ["model", "best by AIC", "best by BIC", "accounted for, where best"],
        standings.iter().map(row),
    ));
    let fits = || blocks.iter().flat_map(|block| &block.fits);
    document.say(format!(
        "Of {} fits, {} did not converge.",
        fits().count(),
        fits().filter(|fit| !fit.converged).count()
    ));
    if let separable @ 1.. = fits().filter(|fit| fit.separable).count() {
        document
            .say(format!("In {separable} a bound separates the responses, so its place and noise are not determined."));
    }

    let subjects = || blocks.chunk_by(|a, b| a.subject == b.subject);
    let (shown, which): (Vec<_>, _) = match blocks.len() <= PANELS {
        true => (blocks.iter().collect(), "Responses"),
        false => (subjects().filter_map(<[_]>::last).take(PANELS).collect(), "Responses in each subject's last block,"),
    };
    let more =
        if subjects().count() > PANELS { format!(" The first {PANELS} subjects are drawn.") } else { String::new() };
    let caption =
        format!("{which} and the bound with the least AIC. A stimulus that recurs shows its commoner response.{more}");
    let divided = subjects().count() < blocks.len();
    let panels = shown.into_iter().map(|block| {
        let (fit, number) =
            (block.best(BoundFit::aic), if divided { format!(", block {}", block.block) } else { "".into() });
        let plot = if block.choices.dimensions() == 2 { plane(block, &fit.form) } else { curve(block, &fit.form) };
        plot.title(format!("{}{number}: {}", block.subject, fit.model))
    });
    let best = blocks.iter().map(|block| {
        let (fit, by_bic) = (block.best(BoundFit::aic), block.best(BoundFit::bic).model.to_string());
        let noise =
            fit.form.noise().map(|noise| if fit.separable { "separable".into() } else { significant(noise, 3) });
        let names = [block.subject.clone(), block.block.clone(), fit.trials.to_string(), fit.model.to_string()];
        names.into_iter().chain([percent(fit.accounted), noise.unwrap_or_default(), by_bic])
    });
    let header = ["subject", "block", "responses", "best by AIC", "accounted for", "noise", "best by BIC"];
    document.folded("The best model of each block", false, |document| document.table(Grid::new(header, best)));
    document.heading("Each subject's bound").figure(Figure::new("bounds", caption, panels));
    document
}

/// Equal steps across `values`, and a little beyond.
fn across(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (low, high) =
        values.fold((f64::INFINITY, f64::NEG_INFINITY), |ends, value| (ends.0.min(value), ends.1.max(value)));
    let margin = if low < high { 0.06 * (high - low) } else { 0.1 * low.abs().max(1.0) };
    (0..=STEPS).map(|step| low - margin + (high - low + 2.0 * margin) * step as f64 / STEPS as f64).collect()
}

fn axis(label: &str, steps: &[f64]) -> Axis {
    Axis::new(label).range(steps[0], steps[STEPS])
}

fn plane(block: &BlockFits, form: &Form) -> Plot {
    let mut trials: Vec<_> =
        block.choices.trials().map(|(stimulus, response)| ((stimulus[0], stimulus[1]), response)).collect();
    trials.sort_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)).then(a.1.cmp(&b.1)));
    let commoner: Vec<_> = trials.chunk_by(|a, b| a.0 == b.0).map(|same| same[same.len() / 2]).collect();
    let (xs, ys) = (across(trials.iter().map(|trial| trial.0.0)), across(trials.iter().map(|trial| trial.0.1)));
    let mut plot = Plot::new(axis("Dimension 1", &xs), axis("Dimension 2", &ys)).height(300);
    for (response, label) in block.labels.iter().enumerate() {
        let own = commoner.iter().step_by(commoner.len().div_ceil(POINTS)).filter(|trial| trial.1 == response);
        let style = Style::series(response).weight(if commoner.len() > 60 { 0.6 } else { 1.2 }).opacity(0.75);
        plot = plot.points(own.map(|trial| trial.0), style.label(format!("response {label}")));
    }
    plot.line(outline(form, &xs, &ys), Style::ink().label("bound"))
}

/// The bound, in pieces with gaps between.
fn outline(form: &Form, xs: &[f64], ys: &[f64]) -> Vec<(f64, f64)> {
    let h = match form {
        Form::Guess(_) => return vec![],
        &Form::Corner { criteria: [x, y], above, .. } => {
            let far = |steps: &[f64], at: f64, up: bool| if up { steps[STEPS].max(at) } else { steps[0].min(at) };
            return vec![(far(xs, x, above[0]), y), (x, y), (x, far(ys, y, above[1]))];
        }
        Form::Curve { h, .. } => h,
    };
    // Each root of h along `solved`, at each step along the other dimension.
    let branch = |solved: usize, sign: f64| {
        let other = 1 - solved;
        let point = move |&at: &f64| {
            let (a, b) = (h.product(solved, solved), h.weight(solved) + h.product(0, 1) * at);
            let c = h.constant() + at * (h.weight(other) + h.product(other, other) * at);
            let rise = sign * (b * b - 4.0 * a * c).sqrt();
            let root = if rise * b > 0.0 { -2.0 * c / (b + rise) } else { (rise - b) / (2.0 * a) };
            // Each way of solving draws the parts that it crosses more squarely, and a little more so that they meet.
            let sideways = h.weight(other) + 2.0 * h.product(other, other) * at + h.product(0, 1) * root;
            let [along, up] = [xs, ys].map(|steps| steps[STEPS] - steps[0]);
            let stretch = if solved == 1 { along / up } else { up / along };
            let root = if (sideways * stretch).abs() <= 2.0 * rise.abs() { root } else { f64::NAN };
            if solved == 1 { (at, root) } else { (root, at) }
        };
        [ys, xs][solved].iter().map(point).chain([(f64::NAN, f64::NAN)])
    };
    [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().flat_map(|(solved, sign)| branch(solved, sign)).collect()
}

/// The share of A responses against the stimulus, or with many dimensions against the distance from the bound.
fn curve(block: &BlockFits, form: &Form) -> Plot {
    let h = form.discriminant().filter(|h| h.dimensions() > 1);
    let mut trials: Vec<_> =
        block.choices.trials().map(|trial| (h.map_or(trial.0[0], |h| h.at(trial.0)), trial)).collect();
    trials.sort_by(|a, b| a.0.total_cmp(&b.0));
    let xs = across(trials.iter().map(|trial| trial.0));
    let bin = |x: f64| ((x - xs[0]) / (xs[STEPS] - xs[0]) * BINS as f64) as usize;
    let observed = trials.chunk_by(|a, b| bin(a.0) == bin(b.0)).map(|same| {
        let (sum, count) = (same.iter().map(|trial| trial.0).sum::<f64>(), same.len() as f64);
        (sum / count, same.iter().filter(|trial| trial.1.1 == 0).count() as f64 / count)
    });
    let fitted: Vec<_> = match h {
        Some(_) => trials.iter().map(|&(x, (stimulus, _))| (x, form.probability(stimulus))).collect(),
        None => xs.iter().map(|&x| (x, form.probability(&[x]))).collect(),
    };
    let share = Axis::new(format!("Share of response {}", block.labels[0])).range(-0.03, 1.03);
    let plot = Plot::new(axis(if h.is_some() { "Distance from the bound" } else { "Stimulus" }, &xs), share);
    let criterion = form.criterion(0).filter(|_| h.is_none());
    let plot = criterion.into_iter().fold(plot, |plot, at| plot.vertical(at, Style::guide().label("criterion")));
    plot.line(fitted, Style::series(0).label("fitted")).points(observed, Style::ink().label("observed"))
}
