//! Reads a scramble as cubers write it.
//!
//! A move or a bracket may be followed by an amount and an apostrophe, as in `R3`, `U2'` or
//! `(R U)6`. `[A, B]` is the commutator `A B A' B'`, and `[A: B]` is the conjugate `A B A'`.

use search_core::harness::{Diagnostic, number};

use crate::turn::Turn;

/// A few brackets can stand for a huge scramble, so there must be limits.
const MOST_TURNS: usize = 1 << 20;
const MOST_DEPTH: usize = 20;

/// A word processor may have curled the apostrophe.
const PRIMES: [char; 4] = ['\'', '’', '‘', '′'];

pub fn parse(scramble: &str) -> Result<Vec<Turn>, Diagnostic> {
    // A timer numbers the scrambles that it exports.
    let unnumbered =
        scramble.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    let mut reader = Reader { rest: unnumbered.unwrap_or(scramble) };
    let turns = reader.sequence(0)?;
    if reader.rest.is_empty() { Ok(turns) } else { Err(reader.mistake("a move")) }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Reads moves and brackets, up to the first sign that starts neither.
    fn sequence(&mut self, depth: usize) -> Result<Vec<Turn>, Diagnostic> {
        let mut turns = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let start = self.next_sign();
            let mut unit = match start.chars().next().and_then(Turn::clockwise) {
                Some(turn) if self.eat(start) => vec![turn],
                _ if depth > MOST_DEPTH => {
                    return Err(Diagnostic::at(start, "the brackets are nested too deeply"));
                }
                _ if self.eat("(") => self.bracket(")", depth + 1)?,
                _ if self.eat("[") => self.bracket("]", depth + 1)?,
                _ => return Ok(turns),
            };
            let (was_primed, amount) = (self.prime(), self.amount()?);
            if was_primed || self.prime() {
                unit = inverse(&unit);
            }
            if unit.len().saturating_mul(amount).saturating_add(turns.len()) > MOST_TURNS {
                let message = format!("a scramble may have at most {MOST_TURNS} moves");
                return Err(Diagnostic::at(start, message));
            }
            turns.extend(unit.repeat(amount));
        }
    }

    /// Reads what follows an opening bracket, up to and including `close`.
    fn bracket(&mut self, close: &str, depth: usize) -> Result<Vec<Turn>, Diagnostic> {
        let mut turns = self.sequence(depth)?;
        let is_commutator = close == "]" && self.eat(",");
        if is_commutator || close == "]" && self.eat(":") {
            let second = self.sequence(depth)?;
            let undone = if is_commutator { inverse(&second) } else { Vec::new() };
            turns = [&turns[..], &second, &inverse(&turns), &undone].concat();
        }
        if self.eat(close) { Ok(turns) } else { Err(self.mistake(&format!("a move or `{close}`"))) }
    }

    fn amount(&mut self) -> Result<usize, Diagnostic> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        if digits.is_empty() { Ok(1) } else { number(digits, "the amount") }
    }

    fn prime(&mut self) -> bool {
        self.rest.starts_with(PRIMES) && self.eat(self.next_sign())
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn next_sign(&self) -> &'a str {
        &self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)]
    }

    fn mistake(&self, expected: &str) -> Diagnostic {
        let error = Diagnostic::expected(expected, self.next_sign());
        match self.rest.starts_with(|c| "MESxyzwudlrfb".contains(c)) {
            true => error.hint("slices, wide moves and rotations are not supported"),
            false => error.hint("a move is U, D, L, R, F or B, perhaps followed by 2 or '"),
        }
    }
}

fn inverse(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}
