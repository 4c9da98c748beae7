use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::content::{Diagnostics, printable};
use crate::tui;

pub type Outcome = Result<(), Failure>;

/// Why a command did not succeed. Write results with `writeln!(out, …)?`, and a closed pipe ends quietly.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or a failed check: status 1.
    Input(String),
    /// Mistakes in files: status 1.
    Mistakes(Diagnostics),
    /// Status 1, from a command that has already said why.
    Reported,
    /// Arguments that make no sense together: status 2.
    Usage(String),
    /// Whoever read the output has had enough: status 0.
    ClosedPipe,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Input(cause) => (1, format!("error: {cause}")),
            Self::Mistakes(mistakes) => (1, mistakes.to_string()),
            Self::Reported => (1, String::new()),
            Self::Usage(cause) => (2, format!("error: {cause}")),
            Self::ClosedPipe => (0, String::new()),
        };
        for line in message.lines() {
            // With standard error gone too, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "{}", printable(line));
        }
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::input(error) }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        io::Error::from(error).into()
    }
}

impl From<Diagnostics> for Failure {
    fn from(mistakes: Diagnostics) -> Self {
        Self::Mistakes(mistakes)
    }
}

impl From<tui::Error> for Failure {
    fn from(error: tui::Error) -> Self {
        Self::input(error)
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Input(cause)
    }
}
