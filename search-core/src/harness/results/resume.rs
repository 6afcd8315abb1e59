//! Decides which cases are taken from the log, and what the user must be told about that.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::key::{Key, Keys};
use super::log::{Log, Logged};
use crate::harness::input::{Case, Chunk, Item};
use crate::harness::output::{Attempt, Console, Status};
use crate::harness::parse::{clipped, counted};

const MOST_CONFLICTS_SHOWN: usize = 10;
const LONGEST_ANSWER_SHOWN: usize = 60;

/// One thread's access to the log of a run. All clones share the log and the counts.
#[derive(Clone, Debug)]
pub struct Resume {
    log: Arc<Log>,
    usage: Arc<Mutex<Usage>>,
    keys: Keys,
    input_keys: Keys,
    console: Console,
}

/// What a run has done with its log so far. Each count is of cases.
#[derive(Debug, Default)]
struct Usage {
    /// Cases that the run has solved, or tried to.
    tried: u64,
    /// Cases that were tried although the log has an entry, because that entry is `stopped`.
    retried: u64,
    /// Cases whose result came from the log.
    taken: u64,
    /// Those of them whose entry has another provenance than this run, under `--trust-log`.
    taken_on_trust: u64,
    /// Whether the run has met a case that it solves again because its entry is out of date.
    has_met_outdated: bool,
    /// Cases for which the log has different answers.
    conflicts: u64,
    /// The answers of the first few conflicts, by file name and case number.
    first_conflicts: BTreeMap<(String, u64), String>,
}

/// A case that earlier runs have tried, but never finished.
#[derive(Clone, Copy, Debug)]
pub struct Retry {
    /// Its index among the items of its chunk.
    pub item: usize,
    /// How many times it was stopped.
    pub stops: usize,
}

impl Resume {
    pub fn new(log: Log, keys: Keys, console: &Console) -> Self {
        let (input_keys, console) = (Keys::of_input_alone(), console.clone());
        Self { log: log.into(), usage: Arc::default(), keys, input_keys, console }
    }

    /// The cases of `chunk` that are to be tried again, in order.
    pub fn retries(&self, chunk: &Chunk) -> Vec<Retry> {
        if self.log.stopped.is_empty() {
            return Vec::new();
        }
        let (mut keys, mut scratch) = (self.keys.clone(), String::new());
        let retries = chunk.items.iter().enumerate().filter_map(|(item, contents)| {
            let Item::Case(span) = contents else { return None };
            let key = keys.of(&chunk.case("", span, &mut scratch));
            let stops = self.log.stopped.count(key);
            (stops > 0 && self.log.finished.count(key) == 0).then_some(Retry { item, stops })
        });
        retries.collect()
    }

    /// Takes `case` from the log if it is finished there. Otherwise calls `solve`, and logs the result.
    pub fn attempt(
        &mut self,
        case: &Case<'_>,
        solve: impl FnOnce() -> Attempt,
    ) -> io::Result<Attempt> {
        let key = self.keys.of(case);
        if let Some(logged) = self.finished(key, case)? {
            return Ok(self.take(logged));
        }
        if self.log.outdated.count(key) > 0 {
            self.announce_outdated();
        }
        let fresh = solve();
        self.log.append(key, self.input_keys.of(case), case, &fresh)?;
        {
            let mut usage = self.usage();
            usage.tried += 1;
            usage.retried += u64::from(self.log.stopped.count(key) > 0);
        }
        if fresh.status != Status::Stopped {
            return Ok(fresh);
        }
        // An earlier attempt may have gone further, and have a finished part or a better solution.
        let progress = |attempt: &Attempt| (attempt.answer.is_some(), attempt.stats.expanded);
        let earlier = self.log.read(&self.log.stopped, key)?.into_iter();
        let furthest = earlier
            .filter(|logged| logged.attempt.answer.is_some() || logged.attempt.best.is_some())
            .filter(|logged| progress(&logged.attempt) > progress(&fresh))
            .max_by_key(|logged| progress(&logged.attempt));
        Ok(furthest.map_or(fresh, |logged| self.take(logged)))
    }

    /// Chooses among the finished attempts at `case`: the first that is current, or else the first.
    fn finished(&self, key: Key, case: &Case<'_>) -> io::Result<Option<Logged>> {
        let mut attempts = self.log.read(&self.log.finished, key)?;
        attempts.sort_by_key(|logged| !logged.is_current);
        let mut attempts = attempts.into_iter();
        let Some(chosen) = attempts.next() else { return Ok(None) };
        let Attempt { status, ref text, .. } = chosen.attempt;
        let mut others = attempts.map(|logged| logged.attempt);
        if let Some(rival) = others.find(|other| other.status != status || other.text != *text) {
            self.usage().add_conflict(case, text, &rival.text);
        }
        Ok(Some(chosen))
    }

    fn announce_outdated(&self) {
        if !std::mem::replace(&mut self.usage().has_met_outdated, true) {
            self.console.warn(&format!(
                "the log {} has results from another build of this program, or from before a change \
                 to a file that an option names. Those cases are solved again. To use the old \
                 results, add --trust-log",
                self.log.path.display()
            ));
        }
    }

    fn take(&self, logged: Logged) -> Attempt {
        let mut usage = self.usage();
        usage.taken += 1;
        usage.taken_on_trust += u64::from(!logged.is_current);
        logged.attempt
    }

    /// How many cases got their result from the log.
    pub fn taken(&self) -> u64 {
        self.usage().taken
    }

    /// Waits until the log is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.log.sync()
    }

    /// Gives the user each reason to doubt the log. Call it when the run has ended.
    pub fn warn(&self) {
        let (usage, name, console) = (self.usage(), self.log.path.display(), &self.console);
        let Log { finished, stopped, outdated, .. } = &*self.log;
        let was_empty = finished.is_empty() && stopped.is_empty() && outdated.is_empty();
        let has_met_entries = usage.taken + usage.retried > 0 || usage.has_met_outdated;
        if !was_empty && usage.tried > 0 && !has_met_entries {
            console.warn(&format!(
                "the log {name} had none of these cases, so all were solved afresh. An entry is \
                 used only if the case's number and text, the algorithm and the puzzle's options \
                 are unchanged"
            ));
        }
        if usage.taken_on_trust > 0 {
            let cases = counted(usage.taken_on_trust, "case");
            console.warn(&format!(
                "the results of {cases} in the log {name} are from another build of this program, or \
                 from before a change to a file that an option names"
            ));
        }
        for ((file, case), answers) in &usage.first_conflicts {
            console.warn(&format!(
                "the log {name} has different answers for case {case} of {file}: {answers}"
            ));
        }
        let unshown = usage.conflicts - usage.first_conflicts.len() as u64;
        if unshown > 0 {
            let cases = counted(unshown, "more case");
            console.warn(&format!("the log {name} has different answers for {cases}"));
        }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Usage {
    fn add_conflict(&mut self, case: &Case<'_>, used: &str, rival: &str) {
        let [used, rival] = [used, rival].map(|text| clipped(text, LONGEST_ANSWER_SHOWN));
        let answers = format!("`{used}` is used, and not `{rival}`");
        self.conflicts += 1;
        // Keeping the lowest ones makes the warnings independent of the order of the threads.
        self.first_conflicts.insert((case.file.into(), case.number), answers);
        if self.first_conflicts.len() > MOST_CONFLICTS_SHOWN {
            self.first_conflicts.pop_last();
        }
    }
}
