//! Puzzles that do as their input says.

use std::process::ExitCode;
use std::time::Duration;

use search_core::harness::{self, Context, Diagnostic, Extras, Failure, Framing, Puzzle, number};
use search_core::{AStar, Bfs, ParBfs, ParIdaStar, from_fn};

pub fn main(name: &str) -> ExitCode {
    match name {
        "script" => harness::main(Script::default()),
        "bare" => harness::main(Variant::<BARE>),
        "counted" => harness::main(Variant::<COUNTED>),
        "paragraphs" => harness::main(Variant::<PARAGRAPHS>),
        "file" => harness::main(Variant::<FILE>),
        "endless" => harness::main(Variant::<ENDLESS>),
        "demanding" => harness::main(Variant::<DEMANDING>),
        "clashing" => harness::main(Variant::<CLASHING>),
        "twins" => harness::main(Variant::<TWINS>),
        _ => panic!("there is no fixture {name}"),
    }
}

/// Each line is a verb and its argument.
#[derive(Clone, Default)]
struct Script {
    prefix: String,
    is_loud: bool,
    is_spoilt: bool,
}

impl Puzzle for Script {
    const NAME: &str = "script";
    const ABOUT: &str = "Does as it is told";
    const FRAMING: Framing = Framing::lines().until("#").max_case_bytes(1 << 10);
    type Answer = String;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        assert!(!self.is_spoilt, "this value has seen a panic");
        let (verb, argument) = case.split_once(' ').unwrap_or((case, ""));
        let answer = match verb {
            "say" if self.is_loud => argument.to_uppercase(),
            "say" => argument.into(),
            "threads" => rayon::current_num_threads().to_string(),
            "none" => return Ok(None),
            "split" => "one\ntwo".into(),
            "warn" => {
                cx.warn(Diagnostic::at(verb, "take care"));
                "warned".into()
            }
            "panic" => {
                self.is_spoilt = true;
                panic!("as told")
            }
            "crash" => std::process::exit(9),
            "nap" => {
                std::thread::sleep(Duration::from_millis(number(argument, "the time")?));
                "rested".into()
            }
            _ => return Ok(search(verb, argument, cx)?.map(|moves| moves.to_string())),
        };
        Ok(Some(self.prefix.clone() + &answer))
    }

    fn extras() -> Extras<Self> {
        Extras::<Self>::new()
            .version("1.2.3")
            .flag("loud", "Shout", |script| script.is_loud = true)
            .option("prefix", "TEXT", "Start answers so", |script, text| {
                script.prefix = text.into();
                if text.contains('!') { Err("too bold".into()) } else { Ok(()) }
            })
            .parser(|_, case| match case {
                "oops" => Err(Diagnostic::expected("a verb", case).into()),
                _ => Ok(()),
            })
            .validator(|script, case, cx| script.solve(case, cx).map(drop))
            .generator(|_, rng| Ok(format!("say {}", rng.next_u64())))
    }
}

/// The number of moves that a search takes.
fn search(verb: &str, argument: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
    let size = || number::<u64>(argument, "the size");
    let road = |end: u64| from_fn(|&n: &u64| [("step", n + 1)]).with_goal(move |&n| n == end);
    // Wide enough for a parallel search to share its layers.
    let switches = |is_faulty: bool| {
        let moves = move |&on: &u16| {
            assert!(!is_faulty || on.count_ones() != 7, "a short circuit");
            (0..13).map(move |switch| ((), on | 1 << switch))
        };
        from_fn(moves).with_goal(|&on| on.count_ones() == 13)
    };
    Ok(match verb {
        "walk" => cx.search(&mut Bfs::new(), &road(size()?), 0)?.map(|path| path.len()),
        "forever" => cx.search(&mut Bfs::new(), &road(u64::MAX), 0)?.map(|path| path.len()),
        "overestimate" => {
            let model = road(3).with_heuristic(|&n| if n == 3 { 0_u32 } else { 9 });
            cx.search(&mut AStar::new(), &model, 0)?.map(|path| path.len())
        }
        "quote" => {
            let model = from_fn(|_: &&str| [("a&b", argument)]).with_goal(|text| !text.is_empty());
            cx.search(&mut Bfs::new(), &model, "")?.map(|path| path.len())
        }
        "par-bfs" | "par-panic" => {
            let model = switches(verb == "par-panic");
            cx.search(&mut ParBfs::new(), &model, 0)?.map(|path| path.len())
        }
        "compact" => {
            let end = size()?;
            let tree = from_fn(|&n: &u64| [((), 2 * n), ((), 2 * n + 1)])
                .with_goal(|&n| n == end)
                .with_packing(|&n| n, |key| key);
            cx.search(&mut Bfs::compact(), &tree, 1)?.map(|path| path.len())
        }
        "par-ida" => {
            let tree = from_fn(|&n: &u32| [((), 2 * n), ((), 2 * n + 1)])
                .with_goal(|&n| n == (1 << 16) - 1)
                .with_heuristic(|_| 0_u32);
            cx.search(&mut ParIdaStar::new(), &tree, 1)?.map(|path| path.len())
        }
        _ => return Err(Diagnostic::expected("a verb", verb).into()),
    })
}

const BARE: u8 = 0;
const COUNTED: u8 = 1;
const PARAGRAPHS: u8 = 2;
const FILE: u8 = 3;
const ENDLESS: u8 = 4;
const DEMANDING: u8 = 5;
const CLASHING: u8 = 6;
const TWINS: u8 = 7;

/// Counts a case's lines, with other framings and extras than [`Script`].
#[derive(Clone)]
struct Variant<const KIND: u8>;

impl<const KIND: u8> Puzzle for Variant<KIND> {
    const NAME: &str = "line-counter";
    const ABOUT: &str = "Counts lines";
    const FRAMING: Framing = match KIND {
        COUNTED => Framing::grids().counted().ignore_case(),
        PARAGRAPHS => Framing::paragraphs(),
        FILE => Framing::file(),
        _ => Framing::lines(),
    };
    type Answer = usize;

    fn solve(&mut self, case: &str, _: &mut Context) -> Result<Option<usize>, Failure> {
        Ok(Some(case.lines().count()))
    }

    fn extras() -> Extras<Self> {
        let extras = Extras::new();
        match KIND {
            BARE => extras,
            // The harness has an argument of this name, but no option.
            DEMANDING => extras.required_option("paths", "N", "Needed", |_, _| Ok(())),
            CLASHING => ["cases", "shard", "resume", "times", "max-memory", "algorithm", "plot"]
                .into_iter()
                .fold(extras, |extras, name| extras.option(name, "TEXT", "", |_, _| Ok(())))
                .version("1")
                .flag("exact", "", |_| {})
                .flag("help", "", |_| {})
                .flag("version", "", |_| {})
                .option("jobs", "TEXT", "", |_, _| Ok(())),
            TWINS => extras.flag("twin", "", |_| {}).flag("twin", "", |_| {}),
            _ => extras
                .validator(|_, _, _| Ok(()))
                .generator(|_, _| Ok("1 2\nAB\n".into()))
                .narrator(|_, case| Ok(format!("It has {} bytes.", case.len())))
                .painter(|_, case| Ok(format!("<svg>{}</svg>", &case[..3]))),
        }
    }
}
