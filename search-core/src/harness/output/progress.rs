//! The progress bar.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::report::Tally;
use crate::harness::input::Input;
use crate::harness::parse::escaped;
use crate::heuristics;

const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
/// The bar first appears after this time, so a short run shows none.
const PATIENCE: Duration = Duration::from_millis(500);

/// The case that has been under way for the longest time.
#[derive(Clone, Copy, Debug)]
pub struct Longest {
    /// The index of its input.
    pub file: usize,
    pub case: u64,
    pub time: Duration,
    pub states: u64,
}

pub struct Progress<'a> {
    bar: &'a ProgressBar,
    inputs: &'a [Input],
    started: Instant,
    next_update: Duration,
    is_shown: bool,
}

impl<'a> Progress<'a> {
    /// Whether standard error is a terminal, and the user is not typing cases into it.
    pub fn is_wanted(inputs: &[Input]) -> bool {
        io::stderr().is_terminal() && !inputs.iter().any(Input::is_terminal)
    }

    pub fn new(bar: &'a ProgressBar, inputs: &'a [Input]) -> Self {
        Self { bar, inputs, started: Instant::now(), next_update: PATIENCE, is_shown: false }
    }

    pub fn update(&mut self, done: &Tally, longest: Option<Longest>) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next_update {
            return;
        }
        self.next_update = elapsed + BETWEEN_UPDATES;
        let rate = done.cases() as f64 / elapsed.as_secs_f64();
        self.bar.set_position(done.file_bytes);
        self.bar.set_prefix(if rate < 10.0 {
            format!("{rate:.1}")
        } else {
            HumanCount(rate as u64).to_string()
        });
        self.bar.set_message(status(done, longest, self.inputs));
        if !std::mem::replace(&mut self.is_shown, true) {
            let total = self.inputs.iter().map(Input::len).sum::<Option<u64>>();
            let template = match total {
                Some(_) => {
                    "{wide_bar} {bytes}/{total_bytes}, {prefix} cases/s, {eta} left\n{wide_msg}"
                }
                None => "{spinner} {bytes}, {prefix} cases/s\n{wide_msg}",
            };
            total.inspect(|&total| self.bar.set_length(total));
            self.bar.set_style(
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
            );
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// The line below the bar. The file's name comes last, because a narrow terminal cuts the line
/// short.
fn status(done: &Tally, longest: Option<Longest>, inputs: &[Input]) -> String {
    let counts = format!("{} done, {} stopped", HumanCount(done.cases()), HumanCount(done.stopped));
    if let Some((filled, entries)) = heuristics::Progress::of_process() {
        let (filled, entries) = (HumanCount(filled), HumanCount(entries));
        return format!("{counts}; building a table: {filled} of {entries} entries");
    }
    let Some(Longest { file, case, time, states }) = longest else { return counts };
    let time = humantime::format_duration(Duration::from_secs(time.as_secs()));
    let file = if inputs.len() > 1 {
        format!(" of {}", escaped(&inputs[file].name))
    } else {
        String::new()
    };
    // The count is 0 under `--isolate`, where the states are expanded in another process.
    let states =
        if states > 0 { format!(" and {} states", HumanCount(states)) } else { String::new() };
    format!("{counts}; longest: {time}{states} on case {case}{file}")
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::{Budget, PatternDatabase, from_fn};

    #[test]
    fn the_status_follows_a_table_while_it_is_built() {
        // The nodes from 1 to 4,999 lead to node 0, and the others lead nowhere.
        let star = from_fn(|&at: &usize| (1..5000).contains(&at).then_some(((), 0)))
            .with_predecessors(|&at| (1..if at == 0 { 5000 } else { 0 }).map(|from| ((), from)))
            .with_goal_states([0])
            .with_index(6000, |&at| at);
        let (status, latest) = (|| status(&Tally::default(), None, &[]), Mutex::default());
        let state_at = |index| {
            *latest.lock().unwrap() = status();
            Some(index)
        };
        PatternDatabase::<8>::scan(&star, state_at, &Budget::new()).unwrap();
        let latest = latest.into_inner().unwrap();
        assert_eq!(latest, "0 done, 0 stopped; building a table: 5,000 of 6,000 entries");
        assert_eq!(status(), "0 done, 0 stopped");
    }
}
