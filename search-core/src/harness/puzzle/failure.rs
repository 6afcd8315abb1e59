//! What goes wrong with a case.

use std::fmt::{self, Display};

use crate::harness::parse::Diagnostic;
use crate::{Error, FoldError, Reason};

/// Why a case has no answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The case is malformed.
    Input(Diagnostic),
    /// The search failed. [`Error::Stopped`] means that it ran out of budget.
    Search(Error),
    /// A [fold](crate::Run::fold) met a cycle. The text shows its states.
    Cycle(String),
}

impl Failure {
    /// The error for an answer that the output format cannot hold.
    #[cold]
    pub(crate) fn unwritable(cause: impl Display) -> Self {
        let message = format!("the answer to this case cannot be written: {cause}");
        Diagnostic::at("", message).hint("this is a fault in the program").into()
    }

    /// The limit that stopped the case, if one did.
    pub(crate) fn stop(&self) -> Option<Reason> {
        match self {
            Self::Search(Error::Stopped(reason)) => Some(*reason),
            _ => None,
        }
    }

    pub(crate) fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Input(diagnostic) => diagnostic.clone(),
            Self::Search(Error::Stopped(reason)) => {
                Diagnostic::at("", format!("this case was stopped: {reason}"))
            }
            Self::Search(_) | Self::Cycle(_) => {
                Diagnostic::at("", format!("the search failed on this case: {self}"))
            }
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

impl<S: fmt::Debug, A> From<FoldError<S, A>> for Failure {
    fn from(error: FoldError<S, A>) -> Self {
        match error {
            FoldError::Cycle(_) => Self::Cycle(error.to_string()),
            FoldError::Search(error) => Self::Search(error),
        }
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Self::Search(reason.into())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(diagnostic) => diagnostic.fmt(f),
            Self::Search(error) => error.fmt(f),
            Self::Cycle(text) => f.write_str(text),
        }
    }
}

impl std::error::Error for Failure {}
