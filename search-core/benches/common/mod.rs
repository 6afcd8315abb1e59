//! What makes a list of races a program for `cargo xtask bench` to drive.
//!
//! With no arguments it lists the races, one a line: the race, our entry and its peers, between
//! tabs. With a race and an entry it runs just that one, so that its peak memory is its own, and
//! prints the seconds and then the answers, which the driver compares.

use std::time::{Duration, Instant};

use search_core::{Error, Outcome};

pub struct Race {
    pub name: &'static str,
    /// Ours comes first.
    pub entries: &'static [Entry],
}

pub struct Entry(pub &'static str, pub fn() -> Timed);

pub struct Timed {
    pub time: Duration,
    pub answers: Vec<f64>,
}

/// Times `work` alone. Making its input is not part of the race.
pub fn timed(work: impl FnOnce() -> Vec<f64>) -> Timed {
    let started = Instant::now();
    let answers = work();
    Timed { time: started.elapsed(), answers }
}

pub fn on_threads(threads: usize, entry: fn() -> Timed) -> Timed {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(entry)
}

pub const NO_PATH: f64 = -1.0;

pub fn cost_of<S, A, C: search_core::Cost + Into<f64>>(
    outcome: Result<Outcome<S, A, C>, Error>,
) -> f64 {
    outcome.unwrap().found().map_or(NO_PATH, |path| path.cost().into())
}

/// A seeded xorshift generator, so that every entry gets the same input.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }
}

pub fn main(races: &[&[Race]]) {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for Race { name, entries } in races.iter().copied().flatten() {
        match &words[..] {
            [race, entry] if race == name => {
                let Entry(_, run) = entries.iter().find(|each| each.0 == entry).expect("an entry");
                let Timed { time, answers } = run();
                let answers: Vec<_> = answers.iter().map(f64::to_string).collect();
                println!("{}\n{}", time.as_secs_f64(), answers.join(" "));
            }
            [] => {
                println!("{name}\t{}", Vec::from_iter(entries.iter().map(|each| each.0)).join("\t"))
            }
            _ => {}
        }
    }
}
