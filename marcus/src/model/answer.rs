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
        match self {
            Self::Left => "left",
            Self::Forth => "forth",
            Self::Right => "right",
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
    /// Appends the answer's text. Copying a fixed number of bytes for each word needs no call and
    /// no branch, so the words are padded to one length, and the padding is then cut off.
    pub(crate) fn write(&self, line: &mut String) {
        const PADDED: &str = "left  forth right ";
        for &command in &self.commands {
            line.push_str(&PADDED[6 * command as usize..][..6]);
            line.truncate(line.len() - usize::from(command == Command::Left));
        }
        line.truncate(line.len() - usize::from(!self.commands.is_empty()));
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        self.write(&mut line);
        f.write_str(&line)
    }
}
