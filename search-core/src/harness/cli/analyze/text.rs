//! An analysis as a table, and the details of a single case in words.

use std::fmt::{Display, Write};

use super::record::Outcome;
use crate::harness::analysis::{Band, Details, Figure, Findings, Solutions};
use crate::harness::explain::draw_path;
use crate::harness::input::Case;
use crate::harness::parse::{counted, escaped, indented};

const COLUMNS: [&str; 7] =
    ["states", "goals", "optimum", "solutions", "unwinnable", "first trap", "hardest"];
const LONGEST_BAR: usize = 40;

/// What follows a table of several cases.
pub const LEGEND: &str = "
optimum     the cost of the best solution, which tells how hard the case is
solutions   how many solutions are that good
unwinnable  how many states cannot reach a goal
first trap  the fewest moves to such a state
hardest     the greatest cost to a goal from any other state
To see one case in detail, add --cases N.
";

pub fn heading() -> String {
    row(&"case", &COLUMNS) + "\n"
}

/// In a row, `-` is a value that does not exist, and `?` is one that is not known.
pub fn write_row(case: &Case<'_>, outcome: &Outcome, output: &mut String) {
    let stop = outcome.result().err().and_then(|failure| failure.stop());
    *output += &match outcome.findings() {
        Some(findings) => row(&case.number, &cells(findings)),
        None => row(&case.number, &[if stop.is_some() { "?" } else { "error" }]),
    };
    output.extend([if stop.is_some() { "  stopped\n" } else { "\n" }]);
}

fn cells(findings: &Findings) -> [String; 7] {
    let (at_least, missing) = if findings.stop.is_some() { ("≥", "?") } else { ("", "-") };
    let cost = |cost: &Option<Figure>| cost.as_ref().map(|cost| escaped(&cost.0));
    [
        Some(format!("{at_least}{}", findings.states)),
        Some(format!("{at_least}{}", findings.goals)),
        cost(&findings.optimum),
        findings.solutions.map(|count| count.to_string()),
        findings.unwinnable.map(|count| count.to_string()),
        findings.first_trap.map(|moves| moves.to_string()),
        cost(&findings.hardest),
    ]
    .map(|cell| cell.unwrap_or(missing.into()))
}

fn row(case: &dyn Display, cells: &[impl Display]) -> String {
    cells.iter().fold(format!("{case:>4}"), |row, cell| format!("{row} {cell:>10}"))
}

/// What follows the table if it has only one row.
pub fn details(case: &Case<'_>, findings: &Findings) -> String {
    if findings.stop.is_some() {
        return "\nThe analysis is partial. To see more, raise the limit that stopped it.\n".into();
    }
    let Details { way_into_trap, hardest_and_goal, bands } = &findings.details;
    let (Some(Figure(optimum)), Some(Figure(hardest)), Some([hardest_state, goal])) =
        (&findings.optimum, &findings.hardest, hardest_and_goal)
    else {
        return "\nThere is no solution.\n".into();
    };
    let (states, optimum) = (findings.states, escaped(optimum));
    let winnable = states - findings.unwinnable.unwrap_or(0);
    let mut text = format!(
        "\nHow hard is it? The best solution costs {optimum}. States that can be won: {winnable} of {states}.\n"
    );
    let solutions = match findings.solutions {
        Some(Solutions::Exactly(1)) => "Yes.".into(),
        Some(Solutions::Exactly(count)) => format!("No, there are {count}."),
        Some(Solutions::Infinite) => "No, free moves give infinitely many.".into(),
        Some(Solutions::TooMany) | None => "No, there are over 10^19.".into(),
    };
    _ = writeln!(text, "Is the best solution unique? {solutions}");
    let trap =
        findings.first_trap.map(|moves| format!("Yes, after {}:", counted(moves as u64, "move")));
    _ = writeln!(text, "Can a player get stuck? {}", trap.as_deref().unwrap_or("No."));
    text += &indented(&draw_path(way_into_trap, &case.sources()));
    _ = writeln!(
        text,
        "The hardest state that can still be won costs {} to solve:",
        escaped(hardest)
    );
    text += &indented(&hardest_state.draw(goal, &case.sources()));
    text + &chart(bands)
}

fn chart(bands: &[Band]) -> String {
    let title = "cost to a goal";
    let width = bands.iter().map(|band| band.distances.len()).fold(title.len(), usize::max);
    let most = bands.iter().map(|band| band.states).fold(1, usize::max);
    let mut text = format!("\n{title:>width$}     states\n");
    for Band { distances, states } in bands {
        let bar = "█".repeat((states * LONGEST_BAR).div_ceil(most));
        _ = writeln!(text, "{:>width$} {states:>10} {bar}", escaped(distances));
    }
    text
}
