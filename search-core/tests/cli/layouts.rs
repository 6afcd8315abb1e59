//! Puzzles with answers of several lines, checkers, queries and a header.

#[path = "../../examples/fringe/search.rs"]
mod fringe;

use std::process::ExitCode;
use std::time::Duration;

use search_core::harness::{
    self, Context, Diagnostic, Extras, Failure, Framing, Layout, Puzzle, number,
};
use search_core::{Bfs, from_fn};

pub fn main(name: &str) -> Option<ExitCode> {
    Some(match name {
        "headed" => harness::main(Words::<HEADED>),
        "spaced" => harness::main(Words::<SPACED>),
        "ended" => harness::main(Words::<ENDED>),
        "unmarked" => harness::main(Words::<UNMARKED>),
        "floats" => harness::main(Floats),
        "queries" => harness::main(Queries::default()),
        _ => return None,
    })
}

const HEADED: u8 = 0;
const SPACED: u8 = 1;
const ENDED: u8 = 2;
const UNMARKED: u8 = 3;

/// Answers with a line for each word. `_` is a blank line, and `-` no line.
#[derive(Clone)]
struct Words<const KIND: u8>;

impl<const KIND: u8> Puzzle for Words<KIND> {
    const NAME: &str = "words";
    const ABOUT: &str = "A word a line";
    const FRAMING: Framing = Framing::lines().extensions(&["in", "txt"]);
    const LAYOUT: Layout = match KIND {
        HEADED => Layout::lines().heading("Set #{}\n").blank_after(),
        SPACED => Layout::lines().blank_between(),
        ENDED => Layout::lines().split_when(|line, _| line == "end"),
        _ => Layout::lines(),
    };
    type Answer = String;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        match case.split_once(' ') {
            Some(("no", what)) => Ok(cx.unsolvable(format!("no {what} here"))),
            Some(("bad", what)) => Err(Diagnostic::at(what, "a flaw").into()),
            _ => Ok(Some(case.replace(' ', "\n").replace(['_', '-'], ""))),
        }
    }

    fn extras() -> Extras<Self> {
        if matches!(KIND, SPACED | UNMARKED) {
            return Extras::new();
        }
        // Any of the case's words will do, but no more of them than were expected.
        Extras::new().checker(|_, case, answer, expected| {
            match answer.lines().find(|line| !case.split(' ').any(|word| word == *line)) {
                Some(line) => Err(Diagnostic::expected("a word of the case", line).into()),
                None if answer.len() > expected.len() => Err(Diagnostic::at("", "too long").into()),
                None if answer.is_empty() => Err(Diagnostic::at("", "empty").into()),
                None => Ok(()),
            }
        })
    }
}

#[derive(Clone)]
struct Floats;

impl Puzzle for Floats {
    const NAME: &str = "floats";
    const ABOUT: &str = "Repeats numbers";
    const FRAMING: Framing = Framing::lines();
    type Answer = harness::Spaced<f64>;

    fn solve(&mut self, case: &str, _: &mut Context) -> Result<Option<Self::Answer>, Failure> {
        let numbers =
            harness::scan(case, |input| input.until_blank_line(|input| input.value("a number")))?;
        Ok(Some(harness::Spaced(numbers)))
    }

    fn extras() -> Extras<Self> {
        Extras::new().tolerance(0.01, 1e-6)
    }
}

/// The first line is the length of a road, and each other one a question about it.
#[derive(Clone, Default)]
struct Queries {
    length: u32,
}

impl Puzzle for Queries {
    const NAME: &str = "queries";
    const ABOUT: &str = "Asks about a road";
    const FRAMING: Framing = Framing::lines().header(|input| input.word("a length").map(drop));
    type Answer = u64;

    fn prepare(&mut self, header: &str) -> Result<(), Failure> {
        eprintln!("prepared");
        self.length = number(header, "the length")?;
        Ok(())
    }

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<u64>, Failure> {
        let end = self.length;
        let road =
            from_fn(|&n: &u32| (n < end).then_some(("step", n + 1))).with_goal(|&n| n == end);
        let mut bfs = Bfs::new();
        Ok(Some(match case {
            "census" => cx.start(&mut bfs, &road, [0]).census()?.total(),
            "near" => cx.start(&mut bfs.max_states(2), &road, [0]).census()?.total(),
            "distances" => cx.start(&mut bfs, &road, [0]).distances()?.iter().count() as u64,
            "paths" => cx.start(&mut bfs, &road, [0]).optimal_paths()?.count() as u64,
            // This asks again and again until the table has the end of the road.
            "persist" => loop {
                if let Some(moves) = cx.start(&mut bfs, &road, [0]).distances()?.get(&end) {
                    break moves.into();
                }
            },
            "tables" => {
                cx.set_up(|| std::thread::sleep(Duration::from_millis(2100)));
                cx.start(&mut bfs, &road, [0]).census()?.total()
            }
            estimate => {
                let estimate: u32 = number(estimate, "an estimate")?;
                let model = road.with_heuristic(|&n| if n == end { 0 } else { estimate });
                let path = cx.search(&mut fringe::Fringe::default(), &model, 0)?;
                return Ok(path.map(|path| path.len() as u64));
            }
        }))
    }
}
