//! How a command ends badly.

use std::io;
use std::process::ExitCode;

use crate::progress::note;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Library(#[from] arm_std::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("no subject's chains converged, so nothing was written")]
    Unconverged,
}

impl Failure {
    /// A wrong call or bad input.
    pub fn invalid(cause: impl Into<String>) -> Self {
        arm_std::Error::Invalid(cause.into()).into()
    }

    /// Says what happened. The exit code is 2 for a wrong call or bad input, and 1 otherwise.
    pub fn report(self) -> ExitCode {
        let code = match &self {
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(_) | Self::Threads(_) | Self::Library(arm_std::Error::Write { .. }) => 1,
            Self::Unconverged => 1,
            Self::Library(_) => 2,
        };
        note(format!("error: {self}"));
        ExitCode::from(code)
    }
}
