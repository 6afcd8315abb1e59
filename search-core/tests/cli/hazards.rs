//! A puzzle whose cases do harm to their process.

use std::hint::black_box;
use std::path::Path;
use std::process::{self, ExitCode};
use std::thread::sleep;
use std::time::Duration;

use search_core::harness::{self, Context, Diagnostic, Failure, Framing, Layout, Puzzle, number};
use search_core::{Bfs, Cabs, PatternDatabase, from_fn};

use crate::sandbox::{PATIENCE, wait_until};

pub fn main(name: &str) -> Option<ExitCode> {
    (name == "hazards").then(|| harness::main(Hazards))
}

/// Each line is a verb and its argument. Sizes are in MiB, and times in milliseconds.
#[derive(Clone)]
struct Hazards;

impl Puzzle for Hazards {
    const NAME: &str = "hazards";
    const ABOUT: &str = "Crashes, hangs and fills the memory";
    const FRAMING: Framing = Framing::lines();
    const LAYOUT: Layout = Layout::line().heading("{}: ");
    type Answer = String;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        let (verb, argument) = case.split_once(' ').unwrap_or((case, ""));
        let amount = || number::<usize>(argument, "an amount");
        let filled = |mebibytes: usize| black_box(vec![1_u8; mebibytes << 20]);
        let nap = |milliseconds| sleep(Duration::from_millis(milliseconds as u64));
        match verb {
            "say" => {}
            "repeat" => return Ok(Some("x".repeat(amount()?))),
            "pid" => return Ok(Some(process::id().to_string())),
            "overflow" => _ = recurse(0),
            "threads" => return Ok(Some(rayon::current_num_threads().to_string())),
            // The program reads its standard input to the end, and prints.
            "cat" => _ = process::Command::new("sh").args(["-c", "cat; echo noise"]).status(),
            // The program outlives the crash, until the test's folder is removed.
            "orphan" => {
                let script = "while [ -e a.in ]; do sleep 0.1; done";
                _ = process::Command::new("sh").args(["-c", script]).spawn();
                recurse(0);
            }
            "table" => {
                let lone = from_fn(|_: &usize| None::<((), usize)>)
                    .with_predecessors(|_| None)
                    .with_goal_states([0])
                    .with_index(1, |&at| at);
                let table = PatternDatabase::new(&lone)?;
                table.save(argument, "lone").unwrap();
            }
            "abort" => process::abort(),
            "exit" => process::exit(amount()? as i32),
            "print" => print!("noise\n\n{}", "x".repeat(amount()?)),
            "nap" => nap(amount()?),
            "set-up" => cx.set_up(|| amount().map(nap))?,
            "hang" => {
                let _locks = (std::io::stdout().lock(), std::io::stderr().lock());
                sleep(PATIENCE);
            }
            "await" => {
                write_pid();
                wait_until(|| Path::new(argument).exists());
            }
            // Outlasts a test that waits for this process to end.
            "busy" => {
                write_pid();
                sleep(2 * PATIENCE);
            }
            "fill" => drop(filled(amount()?)),
            "leak" => std::mem::forget(filled(amount()?)),
            "hold" => {
                let _memory = filled(amount()?);
                sleep(PATIENCE);
            }
            "reserve" => drop(black_box(Vec::<u8>::with_capacity(isize::MAX as usize))),
            "forever" => {
                let road = from_fn(|&n: &u64| [((), n + 1)]).with_goal(|_| false);
                cx.search(&mut Bfs::new(), &road, 0)?;
            }
            // Each move gains a point, and a solution may end at any height.
            "climb" => {
                let top = amount()?;
                let hill = from_fn(move |&(height, is_done): &(usize, bool)| {
                    let moves = [((), (height + 1, true)), ((), (height + 1, false))];
                    moves.into_iter().filter(move |_| !is_done && height < top)
                });
                let hill = hill.with_goal(|state| state.1).maximize();
                let moves = cx.optimize(&mut Cabs::new(), &hill, (0, false), |path| path.len())?;
                return Ok(moves.map(|moves| moves.to_string()));
            }
            _ => return Err(Diagnostic::expected("a verb", verb).into()),
        }
        Ok(Some(argument.into()))
    }
}

fn write_pid() {
    std::fs::write("pid", format!("{}\n", process::id())).unwrap();
}

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box([recurse(depth + 1); 64])[63] }
}
