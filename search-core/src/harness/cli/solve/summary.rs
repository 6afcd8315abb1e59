//! The summary that `--stats` prints.

use std::fmt::Write;
use std::time::Duration;

use crate::harness::output::Tally;
use crate::harness::parse::{counted, escaped};

const MOST_NAMED: usize = 5;

/// The cases that took longest, the slowest first.
#[derive(Clone, Debug, Default)]
pub struct Slowest(Vec<Timed>);

#[derive(Clone, Debug)]
struct Timed {
    seconds: f64,
    file: String,
    case: u64,
}

impl Slowest {
    pub fn add(&mut self, seconds: f64, file: &str, case: u64) {
        let rank = self.0.partition_point(|slower| slower.seconds >= seconds);
        if rank < MOST_NAMED {
            self.0.insert(rank, Timed { seconds, file: file.into(), case });
            self.0.truncate(MOST_NAMED);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|timed| self.add(timed.seconds, &timed.file, timed.case));
    }
}

/// `from_log` is the number of cases that were taken from the log, if the run had one.
pub fn summary(tally: &Tally, from_log: Option<u64>, time: Duration, slowest: &Slowest) -> String {
    let Tally { solved, unsolvable, stopped, failed, stats, .. } = *tally;
    let mut text = format!(
        "{}: {solved} solved, {unsolvable} unsolvable, {stopped} stopped, {failed} error\n\
         states: {} expanded, {} generated, {} duplicates\n\
         time: {time:.3?}, {:.0} cases a second\n",
        counted(tally.cases(), "case"),
        stats.expanded,
        stats.generated,
        stats.duplicates,
        tally.cases() as f64 / time.as_secs_f64(),
    );
    text.extend(
        from_log.map(|cases| format!("resumed: {} from the log\n", counted(cases, "case"))),
    );
    text.extend((!slowest.0.is_empty()).then_some("slowest:\n"));
    for Timed { seconds, file, case } in &slowest.0 {
        let time = Duration::try_from_secs_f64(*seconds).unwrap_or_default();
        _ = writeln!(text, "{time:>12.3?}  case {case} of {}", escaped(file));
    }
    text
}
