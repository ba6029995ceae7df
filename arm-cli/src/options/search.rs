//! What to search, and how.

use arm_fit::{Method, Settings};
use arm_std::Values;
use serde::Serialize;

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Hold parameters at these values
    #[arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)]
    fix: Values,
    /// Search parameters between other limits
    #[arg(long, value_name = "NAME=LOW:HIGH,...", value_delimiter = ',', value_parser = parse_range)]
    range: Vec<(String, (f64, f64))>,
    /// climb: quasi-Newton from many starts; de: the paper's differential evolution
    #[arg(long, value_name = "climb|de", default_value = "climb")]
    method: Method,
}

impl SearchArgs {
    /// `settings`, with these flags.
    pub fn apply(&self, settings: Settings) -> Settings {
        Settings {
            fixed: self.fix.clone(),
            ranges: self.range.iter().cloned().collect(),
            method: self.method,
            ..settings
        }
    }
}

fn parse_range(text: &str) -> Result<(String, (f64, f64)), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(name, limits)| {
        let (low, high) = limits.split_once(':')?;
        Some((name.trim().to_owned(), (low.trim().parse().ok()?, high.trim().parse().ok()?)))
    });
    parsed.ok_or("a range has the form name=low:high")
}
