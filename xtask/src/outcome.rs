//! The result of a command.

/// Whether the workspace passed the checks of a command that finished without an error.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Passed,
    Failed,
}
