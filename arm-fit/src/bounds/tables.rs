//! `bounds.csv` and `bound_models.csv`.

use std::io::{self, Write};

use arm_std::results::{Table, number, text};

use super::{BlockFits, BoundFit, Form, Standing};

/// Writes `bounds.csv`: a row for each block and model.
pub fn write_bounds(blocks: &[BlockFits], out: impl Write) -> io::Result<()> {
    let dimensions = blocks.iter().map(|block| block.choices.dimensions()).max().unwrap_or(0);
    let pairs = || (0..dimensions).flat_map(|first| (first..dimensions).map(move |second| (first, second)));
    let leading = "subject,block,model,trials,parameters,log_likelihood,aic,bic,accounted,best_aic,best_bic,separable,\
                   converged,label,probability,noise,slope,corner,constant";
    let mut header: Vec<_> = leading.split(',').map(String::from).collect();
    header.extend((1..=dimensions).map(|number| format!("weight_{number}")));
    header.extend(pairs().map(|(first, second)| format!("weight_{}_{}", first + 1, second + 1)));
    header.extend((1..=dimensions).map(|number| format!("criterion_{number}")));
    let mut table = Table::new(out, header)?;
    for block in blocks {
        for fit @ BoundFit { form, .. } in &block.fits {
            let (label, probability, corner) = match *form {
                Form::Guess(probability) => (0, Some(probability), String::new()),
                Form::Curve { .. } => (0, None, String::new()),
                Form::Corner { label, above, .. } => {
                    (label, None, above.map(|up| if up { "high" } else { "low" }).join(" "))
                }
            };
            let h = |dimension: usize| form.discriminant().filter(|h| dimension < h.dimensions());
            let is_best = |criterion| block.best(criterion).model == fit.model;
            let mut row = vec![text(&block.subject), text(&block.block), fit.model.to_string()];
            row.extend([fit.trials, fit.parameters].map(|count| count.to_string()));
            row.extend([fit.log_likelihood, fit.aic(), fit.bic(), fit.accounted].map(number));
            row.extend(
                [is_best(BoundFit::aic), is_best(BoundFit::bic), fit.separable, fit.converged].map(|is| is.to_string()),
            );
            row.push(text(&block.labels[label]));
            row.extend([probability, form.noise(), form.line().map(|line| line.slope())].map(number));
            row.extend([corner, number(h(0).map(|h| h.constant()))]);
            row.extend((0..dimensions).map(|dimension| number(h(dimension).map(|h| h.weight(dimension)))));
            row.extend(pairs().map(|(a, b)| number(h(b).filter(|h| !h.is_linear()).map(|h| h.product(a, b)))));
            row.extend((0..dimensions).map(|dimension| number(form.criterion(dimension))));
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `bound_models.csv`: a row for each model.
pub fn write_standings(standings: &[Standing], out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["model", "best_by_aic", "best_by_bic", "accounted"])?;
    for Standing { model, best_by_aic, best_by_bic, accounted } in standings {
        table.row([model.to_string(), number(*best_by_aic), number(*best_by_bic), number(*accounted)])?;
    }
    table.finish()
}
