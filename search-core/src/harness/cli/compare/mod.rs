//! `compare`: whether runs agree, and how much time and how many states each needed.

mod dispute;
mod verdict;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::verdict::Verdict;
use super::exit::Exit;
use crate::files;
use crate::harness::output::Console;
use crate::harness::puzzle::{Limits, Mode, Program, Solver};
use crate::harness::results::{Run, cactus, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Logs of --resume, or outputs of --format json. The first is the baseline
    #[arg(value_name = "RUN", required = true, value_hint = clap::ValueHint::FilePath)]
    runs: Vec<PathBuf>,
    /// Draw the cases answered against time into this SVG file
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path, value_hint = clap::ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

/// Without this check, `--plot a.log b.log` would overwrite `a.log` with a picture.
fn svg_path(name: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(name.into()) } else { Err("the name must end in .svg") }
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let runs = args.runs.iter().map(|path| Run::read(path)).collect::<io::Result<Vec<_>>>()?;
    for run in &runs {
        if run.is_mixed {
            console.warn(&format!(
                "{} has a case with several texts or options: all entries for its last text count",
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

    let verdict = Verdict::new(&runs, &mut Solver::new(program, Limits::default(), Mode::Solve));
    console.print(&format!("{verdict}{}", table(&runs)))?;
    if let Some(path) = args.plot {
        let no_times = "there is nothing to plot: no run has the time of an answered case";
        let plot = cactus(&runs).ok_or(io::Error::other(no_times))?;
        files::replace(&path, |file| file.write_all(plot.as_bytes())).map_err(|cause| {
            io::Error::other(format!("cannot write {}: {cause}", path.display()))
        })?;
    }
    Ok(verdict.exit())
}
