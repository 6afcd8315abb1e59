//! Reads the labyrinth's part of a line: `A:BC;B:A`.
//!
//! No processor can predict where a list of exits ends, so this has no branch on the text. It is an
//! automaton whose states are bit offsets: one shift of a byte's table entry takes the next step.

use std::hint::select_unpredictable;

use crate::{Cavern, Passage};

const STATE_MASK: u64 = 63;

/// What may come next. Only `MoreExits` is odd, so the lowest bit counts the exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    Entry = 0,
    Colon = 6,
    Exits = 12,
    ExitAfterComma = 18,
    Nothing = 24,
    /// As `Exits`, just after one.
    MoreExits = 31,
}

impl Expect {
    const ALL: [Self; 6] = [
        Self::Entry,
        Self::Colon,
        Self::Exits,
        Self::ExitAfterComma,
        Self::Nothing,
        Self::MoreExits,
    ];

    const fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::MoreExits, _) => Self::Exits.after(byte),
            (Self::Nothing, _) | (_, b' ') => self,
            (Self::Entry, b'A'..=b'Z') => Self::Colon,
            (Self::Colon, b':') => Self::Exits,
            (Self::Exits | Self::ExitAfterComma, b'A'..=b'Z') => Self::MoreExits,
            (Self::Exits, b',') => Self::ExitAfterComma,
            (Self::Colon | Self::Exits | Self::ExitAfterComma, b';') => Self::Entry,
            _ => Self::Nothing,
        }
    }
}

/// For each byte, the state that follows each state.
static STEPS: [u64; 256] = {
    let (mut steps, mut index) = ([0; 256], 0);
    while index < 256 * Expect::ALL.len() {
        let (byte, state) = (index % 256, Expect::ALL[index / 256]);
        steps[byte] |= (state.after(byte as u8) as u64) << state as u32;
        index += 1;
    }
    steps
};

/// A buffer for the passages of one line.
#[derive(Clone, Debug, Default)]
pub struct Entries(Vec<Passage>);

impl Entries {
    /// The passages as they are listed, if `map` is well formed.
    #[inline]
    pub fn read(&mut self, map: &str) -> Option<&[Passage]> {
        let (mut from, mut state, mut count) = (Cavern::FIRST, Expect::Entry as u64, 0);
        self.0.resize(self.0.len().max(map.len()), Passage { from, to: from });
        let passages = &mut self.0[..];
        for byte in map.bytes() {
            // What is no letter makes no sense as a cavern, and is never kept as one.
            let to = Cavern::from_index(byte.wrapping_sub(b'A').into());
            let is_first = state & STATE_MASK == Expect::Entry as u64;
            from = select_unpredictable(is_first, to, from);
            passages[count] = Passage { from, to };
            state = STEPS[usize::from(byte)].wrapping_shr(state as u32);
            count += (state & 1) as usize;
        }
        (state & STATE_MASK != Expect::Nothing as u64).then(|| &self.0[..count])
    }

    /// Where `line` stops being entries, and what should have come there.
    pub fn fault(line: &str) -> (usize, Expect) {
        let step = |state: Expect, (at, byte)| match state.after(byte) {
            Expect::Nothing => Err((at, state)),
            next => Ok(next),
        };
        let end = line.bytes().enumerate().try_fold(Expect::Entry, step);
        end.map_or_else(|fault| fault, |state| (line.len(), state))
    }
}
