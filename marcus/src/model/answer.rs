//! What Marcus calls out.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// One column to the left.
    Left,
    /// One row up.
    Forth,
    /// One column to the right.
    Right,
}

impl Command {
    /// The commands, in the order in which they are tried.
    pub const ALL: [Self; 3] = [Self::Left, Self::Forth, Self::Right];

    /// The word that Marcus says.
    pub fn as_str(self) -> &'static str {
        &self.after_space()[1..]
    }

    /// A space and the word, so that an answer needs only one write for each command.
    fn after_space(self) -> &'static str {
        match self {
            Self::Left => " left",
            Self::Forth => " forth",
            Self::Right => " right",
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A way across. It displays as the judge wants it: the commands, one space apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// One for each letter, and one for the step onto `#`.
    pub commands: Vec<Command>,
}

impl Answer {
    pub(crate) fn write(&self, line: &mut impl fmt::Write) -> fmt::Result {
        let Some((first, rest)) = self.commands.split_first() else { return Ok(()) };
        line.write_str(first.as_str())?;
        rest.iter().try_for_each(|command| line.write_str(command.after_space()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}
