//! What a command gives back.

/// How a command that ran to its end judges the workspace.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Passed,
    Failed,
}
