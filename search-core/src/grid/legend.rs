//! Lets a grid of bytes hold characters that are not ASCII.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::GridError;

/// The bytes that ASCII leaves free.
const FIRST_FREE: u8 = 128;
const MOST: usize = 128;

/// The characters that the bytes from 128 up stand for, in sorted order. Most grids have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Option<Arc<[char]>>);

impl Legend {
    pub fn of(symbols: impl Iterator<Item = char>) -> Result<Self, GridError> {
        let wide = BTreeSet::from_iter(symbols.filter(|symbol| !symbol.is_ascii()));
        if wide.len() > MOST {
            return Err(GridError(format!(
                "a grid may have at most {MOST} characters beyond ASCII"
            )));
        }
        Ok(Self((!wide.is_empty()).then(|| wide.into_iter().collect())))
    }

    /// `symbol` must be one of those that the legend was made of.
    pub fn byte(&self, symbol: char) -> u8 {
        self.wide().binary_search(&symbol).map_or(symbol as u8, |at| FIRST_FREE + at as u8)
    }

    pub fn symbol(&self, byte: u8) -> char {
        let wide = byte.checked_sub(FIRST_FREE).and_then(|at| self.wide().get(usize::from(at)));
        wide.copied().unwrap_or(byte.into())
    }

    fn wide(&self) -> &[char] {
        self.0.as_deref().unwrap_or_default()
    }
}
