//! How a command ends badly.

use std::io;
use std::process::ExitCode;

use arm_std::Error;

use crate::progress::note;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Failure {
    /// Says what happened. The exit code is 2 for a wrong call or bad input, and 1 otherwise.
    pub fn report(self) -> ExitCode {
        let code = match &self {
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Library(finished @ Error::Finished(_)) => {
                note(finished.to_string());
                return ExitCode::SUCCESS;
            }
            Self::Output(_) | Self::Threads(_) | Self::Library(Error::Write { .. } | Error::Unconverged { .. }) => 1,
            Self::Library(Error::NoSubject { cause, .. }) if matches!(**cause, Error::Unconverged { .. }) => 1,
            Self::Library(_) => 2,
        };
        note(format!("error: {self}"));
        ExitCode::from(code)
    }
}
