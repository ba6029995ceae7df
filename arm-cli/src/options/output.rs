//! Where results go.

use std::path::PathBuf;

use arm_std::results::Folder;

use crate::progress::note;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputArgs {
    /// The folder for the results [default: the first unused of arm-results, arm-results-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace earlier results in that folder; other files are kept
    #[arg(long)]
    overwrite: bool,
}

impl OutputArgs {
    pub fn folder(&self) -> arm_std::Result<Folder> {
        let folder = Folder::create(self.out.as_deref(), self.overwrite)?;
        if let Some(first) = folder.other_files().first() {
            note(format!(
                "The folder holds files that are not results, such as {}. They are kept; one that has a result's name \
                 gains the ending .kept.",
                first.display()
            ));
        }
        Ok(folder)
    }
}
