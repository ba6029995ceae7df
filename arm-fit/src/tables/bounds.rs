//! The tables of `arm bounds`.

use arm_std::results::Table;

use crate::bounds::{BlockFits, BoundFit, Form, Polynomial, Standing};

/// A fit's discriminant, if it has this dimension.
fn discriminant(fit: &BoundFit, dimension: usize) -> Option<&Polynomial> {
    fit.form.discriminant().filter(|h| dimension < h.dimensions())
}

/// `bounds`: a row for each block and model.
pub fn bounds(blocks: &[BlockFits]) -> Table<'_> {
    let mut table = Table::of("bounds", blocks.iter().flat_map(|block| block.fits.iter().map(move |fit| (block, fit))));
    table
        .column("subject", |(block, _)| &block.subject)
        .column("block", |(block, _)| &block.block)
        .column("model", |(_, fit)| fit.model.to_string())
        .column("trials", |(_, fit)| fit.trials)
        .column("parameters", |(_, fit)| fit.parameters)
        .column("log_likelihood", |(_, fit)| fit.log_likelihood)
        .column("aic", |(_, fit)| fit.aic())
        .column("bic", |(_, fit)| fit.bic())
        .column("accounted", |(_, fit)| fit.accounted)
        .column("best_aic", |(block, fit)| block.best(BoundFit::aic).model == fit.model)
        .column("best_bic", |(block, fit)| block.best(BoundFit::bic).model == fit.model)
        .column("separable", |(_, fit)| fit.separable)
        .column("converged", |(_, fit)| fit.converged)
        .column("label", |(block, fit)| {
            &block.labels[if let Form::Corner { label, .. } = fit.form { label } else { 0 }]
        })
        .column(
            "probability",
            |(_, fit)| if let Form::Guess(probability) = fit.form { Some(probability) } else { None },
        )
        .column("noise", |(_, fit)| fit.form.noise())
        .column("slope", |(_, fit)| fit.form.line().map(|line| line.slope()))
        .column("corner", |(_, fit)| match fit.form {
            Form::Corner { above, .. } => Some(above.map(|up| if up { "high" } else { "low" }).join(" ")),
            _ => None,
        })
        .column("constant", |(_, fit)| discriminant(fit, 0).map(Polynomial::constant));

    let dimensions = 0..blocks.iter().map(|block| block.choices.dimensions()).max().unwrap_or(0);
    for at in dimensions.clone() {
        table.column(format!("weight_{}", at + 1), move |(_, fit)| Some(discriminant(fit, at)?.weight(at)));
    }
    for (a, b) in dimensions.clone().flat_map(|first| (first..dimensions.end).map(move |second| (first, second))) {
        table.column(format!("weight_{}_{}", a + 1, b + 1), move |(_, fit)| {
            Some(discriminant(fit, b).filter(|h| !h.is_linear())?.product(a, b))
        });
    }
    for at in dimensions {
        table.column(format!("criterion_{}", at + 1), move |(_, fit)| fit.form.criterion(at));
    }
    table.into()
}

/// `bound_models`: a row for each model.
pub fn bound_models(standings: &[Standing]) -> Table<'_> {
    let mut table = Table::of("bound_models", standings);
    table
        .column("model", |standing| standing.model.to_string())
        .column("best_by_aic", |standing| standing.best_by_aic)
        .column("best_by_bic", |standing| standing.best_by_bic)
        .column("accounted", |standing| standing.accounted);
    table.into()
}
