//! The `arm` command on a raw capture.

use std::path::Path;
use std::process::Command;

use arm_core::Parameter;
use response_box::Recipe;

use crate::Result;

fn run(arm: &Path, subcommand: &str, capture: &Path, options: &[&str]) -> Result<String> {
    let output =
        Command::new(arm).arg(subcommand).arg(capture).args(["--deadline", "deadline"]).args(options).output()?;
    if !output.status.success() {
        return Err(format!("arm {subcommand}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The numbers in a column of a CSV table.
fn column(table: &str, name: &str) -> Result<Vec<f64>> {
    let mut rows = table.lines().map(|line| line.split(','));
    let index = rows.next().and_then(|mut header| header.position(|cell| cell == name)).ok_or("a column is missing")?;
    rows.map(|mut row| Ok(row.nth(index).unwrap_or_default().parse()?)).collect()
}

/// The capture's log-likelihood under `recipe`, by `arm score`.
pub fn score(arm: &Path, capture: &Path, recipe: Recipe) -> Result<f64> {
    let setting = |parameter: Parameter| Some(format!("{parameter}={}", recipe.value::<f64>(parameter)?));
    let settings: Vec<_> = Parameter::ALL.into_iter().filter_map(setting).collect();
    let table = run(arm, "score", capture, &["--variant", recipe.variant().name(), "--set", &settings.join(",")])?;
    Ok(column(&table, "log_likelihood")?.iter().sum())
}

/// The number of trials and the greatest log-likelihood that `arm fit` finds for the variant.
pub fn fit(arm: &Path, capture: &Path, recipe: Recipe) -> Result<(f64, f64)> {
    let folder = capture.with_extension("fit");
    let out = folder.to_str().ok_or("the folder's name is not UTF-8")?;
    run(arm, "fit", capture, &["--variants", recipe.variant().name(), "--out", out, "--overwrite"])?;
    let table = std::fs::read_to_string(folder.join("fits.csv"))?;
    Ok((column(&table, "trials")?.iter().sum(), column(&table, "log_likelihood")?.iter().sum()))
}
