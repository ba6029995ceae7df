//! `extensions.csv`.

use std::io::{self, Write};

use arm_std::results::{Table, number, text};

use crate::Comparison;

/// Writes `extensions.csv`: for each subject and model, the fit with its extensions beside the fit without them.
pub fn write_extensions(comparison: &Comparison, out: impl Write) -> io::Result<()> {
    let header = "subject,variant,parameters,base_parameters,log_likelihood,base_log_likelihood,bic,base_bic,bic_gain";
    let mut table = Table::new(out, header.split(','))?;
    for fit in comparison.fits.iter().flatten() {
        let Some(base) = &fit.base else { continue };
        let mut row = vec![text(&fit.subject), text(&fit.model)];
        row.extend([fit.parameters(), base.parameters()].map(|count| count.to_string()));
        row.extend([fit.log_likelihood, base.log_likelihood, fit.bic(), base.bic()].map(number));
        row.push(number(fit.bic_gain()));
        table.row(row)?;
    }
    table.finish()
}
