//! The engine and its peers on the same models. `cargo xtask bench` drives this program.
//!
//! With no arguments it lists the races, one a line: the race, our entry and its peers, between
//! tabs. With a race and an entry it runs just that one, so that its peak memory is its own, and
//! prints the seconds and then the answers, which the driver compares.

#![allow(dead_code, reason = "the examples' models have parts that only their programs use")]

mod fifteen;
mod grid;
mod mazes;
mod octile;
mod whole_spaces;

#[path = "../../examples/census/hanoi.rs"]
mod hanoi;
#[path = "../../examples/gridpath/map.rs"]
mod map;
#[path = "../../examples/gridpath/scenario.rs"]
mod scenario;
#[path = "../../examples/census/sliding.rs"]
mod sliding;
#[path = "../../examples/gridpath/trip.rs"]
mod trip;

use std::time::{Duration, Instant};

use search_core::{Error, Outcome};

struct Race {
    name: &'static str,
    /// Ours comes first.
    entries: &'static [Entry],
}

struct Entry(&'static str, fn() -> Timed);

struct Timed {
    time: Duration,
    answers: Vec<f64>,
}

/// Times `work` alone. Making its input is not part of the race.
fn timed(work: impl FnOnce() -> Vec<f64>) -> Timed {
    let started = Instant::now();
    let answers = work();
    Timed { time: started.elapsed(), answers }
}

fn on_two_threads(entry: fn() -> Timed) -> Timed {
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(entry)
}

const NO_PATH: f64 = -1.0;

fn cost_of<S, A, C: search_core::Cost + Into<f64>>(
    outcome: Result<Outcome<S, A, C>, Error>,
) -> f64 {
    outcome.unwrap().found().map_or(NO_PATH, |path| path.cost().into())
}

/// A seeded xorshift generator, so that every entry gets the same input.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }
}

fn main() {
    let races = [grid::RACES, octile::RACES, fifteen::RACES, whole_spaces::RACES, mazes::RACES];
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for Race { name, entries } in races.into_iter().flatten() {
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
