//! Where results go.

use std::path::PathBuf;

use arm_std::results::Folder;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputArgs {
    /// The folder for the results [default: the first unused of arm-results, arm-results-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace earlier results in that folder
    #[arg(long)]
    overwrite: bool,
}

impl OutputArgs {
    pub fn folder(&self) -> arm_std::Result<Folder> {
        Folder::create(self.out.as_deref(), self.overwrite)
    }
}
