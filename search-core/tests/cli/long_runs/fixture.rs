//! A puzzle that notes each case that it really solves.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use search_core::harness::{self, Context, Diagnostic, Extras, Failure, Framing, Layout, Puzzle};
use search_core::{Bfs, BranchAndBound, from_fn};

use crate::sandbox::{Sandbox, wait_until};

/// Every state holds a clone, so its count tells how many are alive.
static TOKEN: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

pub fn main(name: &str) -> Option<ExitCode> {
    match name {
        "marathon" => Some(harness::main(Marathon::<false>::default())),
        "relay" => Some(harness::main(Marathon::<true>::default())),
        _ => None,
    }
}

pub fn marathon(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::new(files).with_fixture("marathon")
}

/// The cases that were begun since the last call, sorted.
pub fn take_solved(sandbox: &Sandbox) -> Vec<String> {
    let text = std::fs::read_to_string(sandbox.path("solved")).unwrap_or_default();
    sandbox.write("solved", "");
    let mut cases = Vec::from_iter(text.lines().map(String::from));
    cases.sort();
    cases
}

/// A relay has a header, headings, blank lines between its answers, and a checker.
#[derive(Clone, Default)]
struct Marathon<const IS_RELAY: bool> {
    search: Bfs<(u64, Arc<()>), ()>,
    prefix: String,
}

impl<const IS_RELAY: bool> Puzzle for Marathon<IS_RELAY> {
    const NAME: &str = if IS_RELAY { "relay" } else { "marathon" };
    const ABOUT: &str = "Runs for long";
    const FRAMING: Framing = if IS_RELAY {
        Framing::lines().header(|input| input.line("the baton").map(drop))
    } else {
        Framing::lines()
    };
    const LAYOUT: Layout =
        if IS_RELAY { Layout::lines().heading("#{}\n").blank_between() } else { Layout::line() };
    const ALGORITHMS: &[&str] = &["steady", "sprint"];
    type Answer = String;

    fn prepare(&mut self, header: &str) -> Result<(), Failure> {
        self.prefix += header;
        header.find('!').map_or(Ok(()), |at| Err(Diagnostic::at(&header[at..], "too loud").into()))
    }

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        let mut notes = File::options().append(true).create(true).open("solved").unwrap();
        _ = notes.write_all(format!("{case}\n").as_bytes());

        let (verb, argument) = case.split_once(' ').unwrap_or((case, ""));
        match verb {
            "say" => {}
            "none" => return Ok(None),
            "warn" => cx.warn(Diagnostic::at(argument, "take care").hint("of this")),
            "await" => wait_until(|| Path::new(argument).exists()),
            "nap" => std::thread::sleep(std::time::Duration::from_millis(50)),
            "alive" => return Ok(Some((Arc::strong_count(&TOKEN) - 1).to_string())),
            "long" => return Ok(Some("x".repeat(1 << 19))),
            "walk" | "stall" => {
                let end: u64 = harness::number(argument, "the end")?;
                let stride = if cx.algorithm() == "sprint" { 4 } else { 1 };
                let road =
                    from_fn(|(at, token): &(u64, Arc<()>)| [((), (at + stride, token.clone()))]);
                cx.search(
                    &mut self.search,
                    &road.with_goal(|state| state.0 >= end),
                    (0, TOKEN.clone()),
                )?;
                wait_until(|| verb == "walk" || Path::new("gate").exists());
            }
            "climb" => {
                // The bound is loose, so a solution is found long before it is proved the best.
                let steps: u32 = harness::number(argument, "the steps")?;
                let stairs = from_fn(|&step: &u32| [(1_u32, step + 1), (2, step + 1)])
                    .with_goal(|&step| step == steps)
                    .with_cost(|_, &gain, _| gain)
                    .maximize()
                    .with_bound(|&step| 3 * (steps - step));
                let height = |path: &search_core::Path<_, _, u32>| path.cost().to_string();
                return Ok(cx.optimize(&mut BranchAndBound::new(), &stairs, 0, height)?);
            }
            _ => return Err(Diagnostic::expected("a verb", verb).into()),
        }
        Ok(Some(self.prefix.clone() + argument))
    }

    fn extras() -> Extras<Self> {
        let extras = Extras::<Self>::new().flag("idle", "Do nothing", |_| {}).option(
            "prefix",
            "TEXT",
            "Start answers so",
            |puzzle, text| {
                puzzle.prefix = text.into();
                Ok(())
            },
        );
        if !IS_RELAY {
            return extras;
        }
        extras.checker(|_, case, answer, expected| {
            let is_right = answer.len() == expected.len() && answer.ends_with(&case[4..]);
            if is_right { Ok(()) } else { Err(Diagnostic::at("", "another length").into()) }
        })
    }
}
