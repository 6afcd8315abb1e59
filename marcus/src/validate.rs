//! What the statement demands of a case, beyond what can be parsed.

use std::ops::RangeInclusive;

use search_core::Bfs;
use search_core::harness::{Context, Diagnostic, Failure};

use crate::model::stone::DESTINATION;
use crate::model::word::Word;
use crate::parse::Parsed;

/// The allowed numbers of rows, and of columns.
pub const SIDES: RangeInclusive<usize> = 2..=8;

pub fn validate(word: &Word, case: &str, cx: &mut Context) -> Result<(), Failure> {
    let parsed = Parsed::new(case)?;
    let (header, rows) = case.split_once('\n').unwrap_or_default();
    check_size(header, &parsed, cx);
    for space in rows.lines().filter_map(|row| row.matches(' ').next()) {
        cx.warn(Diagnostic::at(space, "a row cannot hold spaces"));
    }
    check_ends(&parsed, cx);
    check_letters(header, &parsed, word, cx);
    check_paths(word, &parsed, cx)
}

fn check_size(header: &str, Parsed { grid, .. }: &Parsed<'_>, cx: &mut Context) {
    let sides = [("rows", grid.rows()), ("columns", grid.columns())];
    for (field, (name, side)) in header.split_ascii_whitespace().zip(sides) {
        let mut report =
            |fault| cx.warn(Diagnostic::at(field, format!("the number of {name} {fault}")));
        if !SIDES.contains(&side) {
            report(format!("must be from {} to {}", SIDES.start(), SIDES.end()));
        }
        if field.starts_with(['+', '0']) {
            report("cannot have a sign or a leading zero".into());
        }
    }
}

fn check_ends(&Parsed { ref grid, start }: &Parsed<'_>, cx: &mut Context) {
    if let Some(end) = grid.positions(DESTINATION).next().filter(|&[row, _]| row != 0) {
        cx.warn(Diagnostic::at(grid.source(end), "`#` must be in the first row"));
    }
    if start[0] + 1 != grid.rows() {
        cx.warn(Diagnostic::at(grid.source(start), "`@` must be in the last row"));
    }
}

/// The parser has already checked that there is exactly one `@`.
fn check_letters(header: &str, Parsed { grid, .. }: &Parsed<'_>, word: &Word, cx: &mut Context) {
    let mut checked = Vec::new();
    for &stone in word.stones() {
        if checked.contains(&stone) {
            continue;
        }
        checked.push(stone);
        let (mut places, letter) = (grid.positions(stone), char::from(stone));
        let violation = match (places.next(), places.next()) {
            (None, _) => Diagnostic::at(header, format!("this pavement has no `{letter}`")),
            (_, Some(second)) => {
                Diagnostic::at(grid.source(second), format!("this is a second `{letter}`"))
            }
            (Some(_), None) => continue,
        };
        cx.warn(violation.hint("`@`, `#` and each letter of the word appear exactly once"));
    }
}

fn check_paths(word: &Word, parsed: &Parsed<'_>, cx: &mut Context) -> Result<(), Failure> {
    let crossing = parsed.crossing(word);
    // All paths have the same length, so listing the shortest paths lists them all.
    let mut paths = Bfs::new().start(&crossing, [crossing.start]).optimal_paths()?;
    let Some(first) = paths.next() else {
        cx.warn(parsed.no_path(word));
        return Ok(());
    };
    let fork = paths.next().and_then(|second| {
        second.into_states().into_iter().zip(first.states()).find(|(other, own)| other != *own)
    });
    if let Some((indy, _)) = fork {
        let stone = parsed.grid.source(indy.stone());
        let violation = Diagnostic::at(stone, "a second path branches off onto this stone");
        cx.warn(violation.hint("there must be exactly one path"));
    }
    Ok(())
}
