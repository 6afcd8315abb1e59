//! `compare`: whether runs agree, and which got further for less.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::exit::Exit;
use crate::harness::batch::Batch;
use crate::harness::input::{Strictness, expand};
use crate::harness::judge::{Refusal, accepts};
use crate::harness::output::{Console, Status};
use crate::harness::parse::{clipped, counted, escaped};
use crate::harness::puzzle::{Limits, Mode, Puzzle, Solver};
use crate::harness::results::{Row, Run, cactus, table};

const MOST_SHOWN: usize = 10;
const LONGEST_TEXT: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Logs of --resume, or outputs of --format json. The first is the baseline
    #[arg(value_name = "RUN", required = true, value_hint = clap::ValueHint::FilePath)]
    runs: Vec<PathBuf>,
    /// Draw the cases answered against time into this SVG file
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path, value_hint = clap::ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

/// So that a forgotten name does not cost the first run its file.
fn svg_path(name: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(name.into()) } else { Err("the name must end in .svg") }
}

/// What the runs that finished a case made of it.
type Results<'a> = Vec<(&'a Run, &'a Row)>;

/// The results of one case that are not all the same.
struct Dispute<'a> {
    results: Results<'a>,
    /// What the checker has against them, or why it was not asked.
    remark: Option<String>,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let runs = args.runs.iter().map(|path| Run::read(path)).collect::<io::Result<Vec<_>>>()?;
    for run in &runs {
        if run.is_mixed {
            console.warn(&format!(
                "{} has a case with several texts or options: its last entry counts",
                run.name
            ));
        }
        if !run.rows().any(|(file, case, _)| runs[0].row(file, case).is_some()) {
            return Err(io::Error::other(format!(
                "{} and {} have no case in common: a case is known by its input's path and its number",
                runs[0].name, run.name
            )));
        }
    }

    let mut solver = Solver::new(puzzle, Limits::default(), Mode::Solve);
    let (mut compared, mut disputed, mut details) = (0, 0, String::new());
    for file in BTreeSet::from_iter(runs.iter().flat_map(Run::files)) {
        let mut disputes = BTreeMap::new();
        for case in BTreeSet::from_iter(runs.iter().flat_map(|run| run.cases(file))) {
            let results = runs.iter().filter_map(|run| Some((run, run.row(file, case)?)));
            let results =
                Results::from_iter(results.filter(|(_, row)| row.status != Status::Stopped));
            compared += u64::from(results.len() > 1);
            if results.windows(2).any(|pair| differ(pair[0].1, pair[1].1)) {
                disputes.insert(case, Dispute { results, remark: None });
            }
        }
        if P::extras().checker.is_some() {
            settle(&mut solver, file, &mut disputes);
        }
        for (case, dispute) in disputes.iter().take(MOST_SHOWN.saturating_sub(disputed)) {
            describe(file, *case, dispute, &mut details);
        }
        disputed += disputes.len();
    }

    let cases = format!("{} that two or more finished", counted(compared, "case"));
    let verdict = match disputed {
        _ if runs.len() == 1 => String::new(),
        0 => format!("The runs agree on the {cases}.\n\n"),
        1..=MOST_SHOWN => format!("The runs DISAGREE on {disputed} of the {cases}.\n{details}\n"),
        _ => format!("The runs DISAGREE on {disputed} of the {cases}. The first are:\n{details}\n"),
    };
    console.print(&(verdict + &table(&runs)))?;
    if let Some(path) = args.plot {
        let no_times = "there is nothing to plot: no run has the time of an answered case";
        fs::write(&path, cactus(&runs).ok_or(io::Error::other(no_times))?).map_err(|cause| {
            io::Error::other(format!("cannot write {}: {cause}", path.display()))
        })?;
    }
    Ok(if disputed > 0 { Exit::Flawed } else { Exit::Success })
}

fn differ(one: &Row, other: &Row) -> bool {
    one.status != other.status || (one.status == Status::Solved && one.text != other.text)
}

/// Drops each dispute among solutions that the checker finds equally right. It needs their input.
fn settle<P: Puzzle>(
    solver: &mut Solver<P>,
    file: &str,
    disputes: &mut BTreeMap<u64, Dispute<'_>>,
) {
    let is_open =
        |dispute: &Dispute<'_>| dispute.results.iter().all(|(_, row)| row.status == Status::Solved);
    let mut last = None;
    for (&case, dispute) in disputes.iter_mut().filter(|(_, dispute)| is_open(dispute)) {
        dispute.remark =
            Some("the checker was not asked, since the case cannot be read from here".into());
        last = Some(case);
    }
    let Some(last) = last.filter(|_| Path::new(file).is_file()) else { return };
    let reader = expand(&[file.into()], P::FRAMING)[0].open(P::FRAMING, Strictness::Lenient);
    Batch::<()>::of_file(file, reader, |case, _| {
        if let Some(dispute) = disputes.get_mut(&case.number).filter(|dispute| is_open(dispute)) {
            let (first, others) = (dispute.results[0], &dispute.results[1..]);
            let mut pairs = others.iter().flat_map(|&other| [(other, first), (first, other)]);
            dispute.remark = pairs.find_map(|((run, row), (other, expected))| {
                Some(match accepts(solver, case, &row.text, &expected.text).err()? {
                    Refusal::Differs => "the checker has no say in these".into(),
                    Refusal::Wrong(why) => format!(
                        "the checker refuses {}, if {} is right: {why}",
                        run.name, other.name
                    ),
                    Refusal::BadExpectation(why) => {
                        format!("the checker refuses {}: {why}", other.name)
                    }
                })
            });
            if dispute.remark.is_none() {
                disputes.remove(&case.number);
            }
        }
        if case.number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}

fn describe(file: &str, case: u64, dispute: &Dispute<'_>, text: &mut String) {
    _ = writeln!(text, "  case {case} of {}", escaped(file));
    for (run, row) in &dispute.results {
        let shown = if row.status == Status::Error { "error" } else { &row.text };
        _ = writeln!(text, "    {}: {}", run.name, clipped(shown, LONGEST_TEXT));
    }
    text.extend(dispute.remark.iter().map(|remark| format!("    {}\n", escaped(remark))));
}
