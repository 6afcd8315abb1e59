//! The results as a Markdown table, aligned so that it also reads on a terminal.

use super::race::{Measure, Row};

const HEADINGS: [&str; 7] =
    ["Work", "Against", "Ours", "Theirs", "Ratio", "Our peak", "Their peak"];
/// The columns from here on hold numbers.
const FIRST_NUMBER: usize = 2;

pub fn markdown(rows: &[Row]) -> String {
    let time = |measure: Measure| format!("{:.3} s", measure.seconds);
    let memory = |measure: Measure| format!("{:.1} MiB", measure.peak_bytes / f64::from(1 << 20));
    let cells = rows.iter().map(|&Row { ref race, ref peer, ours, theirs, ratio }| {
        [
            race.clone(),
            peer.replace('|', r"\|"),
            time(ours),
            time(theirs),
            format!("{ratio:.2}×"),
            memory(ours),
            memory(theirs),
        ]
    });
    let mut lines: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(cells).collect();

    let widths: [usize; 7] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
    });
    let rule = |column: usize| {
        "-".repeat(widths[column] - 1) + if column < FIRST_NUMBER { "-" } else { ":" }
    };
    lines.insert(1, std::array::from_fn(rule));
    let pad = |(column, cell): (usize, &String)| match widths[column] {
        width if column < FIRST_NUMBER => format!("| {cell:<width$} "),
        width => format!("| {cell:>width$} "),
    };
    lines.iter().map(|line| line.iter().enumerate().map(pad).collect::<String>() + "|\n").collect()
}
