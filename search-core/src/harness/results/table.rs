//! The table of `compare`: each run's cases by status, and its time and states relative to the
//! first run.

use std::fmt::Write;

use super::run::{Row, Run};
use crate::harness::output::Status;
use crate::harness::parse::counted;

pub fn table(runs: &[Run]) -> String {
    let first = &runs[0];
    let is_answered_by_all = |&(file, case, base): &(&str, u64, &Row)| {
        let is_comparable = |row: &Row| row.is_answered() && row.may_have_same_input(base);
        runs.iter().all(|run| run.row(file, case).is_some_and(is_comparable))
    };
    let common = Vec::from_iter(first.rows().filter(is_answered_by_all));
    let ratio = |run: &Run, cost: fn(&Row) -> Option<f64>| {
        let logarithms = common
            .iter()
            .map(|&(file, case, base)| Some((cost(run.row(file, case)?)? / cost(base)?).ln()));
        match logarithms.sum::<Option<f64>>().map(|sum| (sum / common.len() as f64).exp()) {
            // Two decimals, or more if they are needed to show two significant digits.
            Some(mean) if mean.is_normal() => {
                format!("{mean:.0$}", (1.0 - mean.log10().floor()).max(2.0) as usize)
            }
            _ => "-".into(),
        }
    };

    let width = runs.iter().map(|run| run.name.chars().count()).fold(3, usize::max);
    let mut text = String::new();
    let mut add_line = |name: &str, cells: [String; 6]| {
        _ = write!(text, "{name:width$}");
        cells.iter().for_each(|cell| _ = write!(text, " {cell:>10}"));
        text.push('\n');
    };
    add_line("run", ["solved", "unsolvable", "stopped", "error", "time", "states"].map(Into::into));
    for run in runs {
        let [solved, unsolvable, stopped, error] =
            [Status::Solved, Status::Unsolvable, Status::Stopped, Status::Error].map(|status| {
                run.rows().filter(|(.., row)| row.status == status).count().to_string()
            });
        let time = ratio(run, Row::seconds);
        let states = ratio(run, |row| Some(row.stats.expanded.max(1) as f64));
        add_line(&run.name, [solved, unsolvable, stopped, error, time, states]);
    }
    let cases = counted(common.len() as u64, "case");
    _ = writeln!(
        text,
        "\nTime and states are geometric means against the first run, over the {cases} that all answered."
    );
    if runs.iter().any(|run| run.rows().any(|(.., row)| row.seconds().is_none())) {
        text += "A run has times if it was made with --times or --resume.\n";
    }
    text
}
