//! How a chase ends.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cavern::Cavern;

/// How a chase ends. It displays as the judge wants it: `D F G /E`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The caverns that got a candle, in order.
    pub candles: Vec<Cavern>,
    /// Where the Minotaur is trapped.
    pub trap: Cavern,
}

impl Answer {
    #[inline]
    pub(crate) fn write(&self, line: &mut impl fmt::Write) -> fmt::Result {
        for candle in &self.candles {
            line.write_char(candle.letter())?;
            line.write_char(' ')?;
        }
        line.write_char('/')?;
        line.write_char(self.trap.letter())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}
