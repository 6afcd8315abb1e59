//! Runs the entries of a race. Each runs once so that their answers can be compared, and then they
//! take turns to be timed.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::wording::visible;

#[derive(Debug)]
pub struct Race {
    pub name: String,
    pub kind: Kind,
    /// This project's entry comes first.
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub enum Kind {
    /// An entry prints a line with its own time, and then a line of numbers.
    Engine,
    /// An entry reads this file and prints its answers. The whole process is timed.
    Bulk { input: PathBuf },
}

#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub command: RefCell<Command>,
}

/// The result of one peer against this project's entry.
#[derive(Debug)]
pub struct Row {
    pub race: String,
    pub peer: String,
    pub ours: Measure,
    pub theirs: Measure,
    /// The median over the rounds of the peer's time divided by ours. A period in which the machine
    /// is slow hardly affects it.
    pub ratio: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub seconds: f64,
    pub peak_bytes: f64,
}

impl Race {
    /// How a peer's answers differ from ours, if any do.
    pub fn disagreement(&self, scratch: &Path) -> Result<Option<String>> {
        let [ours, theirs] = ["ours", "theirs"].map(|name| scratch.join(name));
        self.run(&self.entries[0], Some(&ours))?;
        for peer in &self.entries[1..] {
            self.run(peer, Some(&theirs))?;
            if let Some(difference) = self.kind.difference(&ours, &theirs)? {
                return Ok(Some(format!("`{}` disagrees at {difference}", peer.name)));
            }
        }
        Ok(None)
    }

    pub fn time(&self, runs: u16, scratch: &Path) -> Result<Vec<Row>> {
        let output = matches!(self.kind, Kind::Engine).then(|| scratch.join("output"));
        let round =
            |_| self.entries.iter().map(|entry| self.run(entry, output.as_deref())).collect();
        let rounds: Vec<Vec<Measure>> = (0..runs).map(round).collect::<Result<_>>()?;
        let typical = |entry: usize| Measure {
            seconds: median(rounds.iter().map(|round| round[entry].seconds)),
            peak_bytes: median(rounds.iter().map(|round| round[entry].peak_bytes)),
        };
        let rows = self.entries.iter().enumerate().skip(1).map(|(index, peer)| Row {
            race: self.name.clone(),
            peer: peer.name.clone(),
            ours: typical(0),
            theirs: typical(index),
            ratio: median(rounds.iter().map(|round| round[index].seconds / round[0].seconds)),
        });
        Ok(rows.collect())
    }

    fn run(&self, entry: &Entry, output: Option<&Path>) -> Result<Measure> {
        let mut command = entry.command.borrow_mut();
        command.stdout(output.map(File::create).transpose()?.map_or(Stdio::null(), Stdio::from));
        if let Kind::Bulk { input } = &self.kind {
            command.stdin(
                File::open(input).with_context(|| format!("cannot read {}", input.display()))?,
            );
        }
        let started = Instant::now();
        let usage = command.spawn()?.wait4()?;
        let mut seconds = started.elapsed().as_secs_f64();
        ensure!(usage.status.success(), "`{}` failed ({})", entry.name, usage.status);
        if let (Kind::Engine, Some(output)) = (&self.kind, output) {
            seconds = fs::read_to_string(output)?.lines().next().unwrap_or_default().parse()?;
        }
        Ok(Measure { seconds, peak_bytes: usage.rusage.maxrss as f64 })
    }
}

impl Kind {
    /// Where two outputs first differ. They are streamed to keep this process small, because a
    /// child's measured peak memory is at least that of its parent.
    fn difference(&self, ours: &Path, theirs: &Path) -> io::Result<Option<String>> {
        let (separator, skipped) =
            if matches!(self, Self::Engine) { (b' ', 1) } else { (b'\n', 0) };
        let answers = |path: &Path| {
            let mut file = BufReader::new(File::open(path)?);
            (0..skipped).try_for_each(|_| file.skip_until(b'\n').map(drop))?;
            let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim_end().to_owned();
            io::Result::Ok(file.split(separator).map(move |bytes| bytes.map(text)))
        };
        let (mut ours, mut theirs) = (answers(ours)?, answers(theirs)?);
        for number in 1u64.. {
            match (ours.next().transpose()?, theirs.next().transpose()?) {
                (None, None) => break,
                (Some(ours), Some(theirs)) if self.agree(&ours, &theirs) => {}
                (ours, theirs) => {
                    let show = |answer: Option<String>| {
                        answer.map_or("nothing".into(), |text| format!("`{}`", visible(&text)))
                    };
                    return Ok(Some(format!(
                        "answer {number}: it gives {}, and we give {}",
                        show(theirs),
                        show(ours)
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Float costs may be summed in another order.
    fn agree(&self, ours: &str, theirs: &str) -> bool {
        match (self, ours.parse::<f64>(), theirs.parse::<f64>()) {
            (Self::Engine, Ok(ours), Ok(theirs)) => (ours - theirs).abs() <= 1e-11 * ours.abs(),
            _ => ours == theirs,
        }
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(kind: &Kind, ours: &str, theirs: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let [a, b] = [("a", ours), ("b", theirs)].map(|(name, text)| {
            let path = folder.path().join(name);
            fs::write(&path, text).unwrap();
            path
        });
        kind.difference(&a, &b).unwrap()
    }

    #[test]
    fn engine_answers_may_differ_in_time_and_rounding_only() {
        assert_eq!(difference(&Kind::Engine, "0.1\n3 0.30000000000000004\n", "9\n3 0.3\n"), None);
        let found = difference(&Kind::Engine, "0.1\n3 4\n", "0.1\n3 4.001\n");
        assert_eq!(found.unwrap(), "answer 2: it gives `4.001`, and we give `4`");
    }

    #[test]
    fn a_solver_that_stops_early_disagrees() {
        let kind = Kind::Bulk { input: PathBuf::new() };
        assert_eq!(difference(&kind, "A /B\n/C\n", "A /B \r\n/C"), None);
        assert_eq!(
            difference(&kind, "/B\n/C\n", "/B\n").unwrap(),
            "answer 2: it gives nothing, and we give `/C`"
        );
    }

    #[test]
    fn the_median_is_the_middle_or_between_the_middle_two() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), 2.0);
        assert_eq!(median([9.0, 1.0, 2.0, 4.0].into_iter()), 3.0);
    }
}
