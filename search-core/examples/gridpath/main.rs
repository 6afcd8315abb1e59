//! `gridpath MAP SCEN`: the optimal length of each query in a Moving AI scenario, one a line, or
//! `unreachable`, or `error` for a query that cannot be read.
//!
//! A step goes to one of eight neighbours. A diagonal costs √2 and may not cut a corner. A path
//! stays on land or stays on water. The model's moves are jumps. One dense A* searcher serves every
//! query, so its tables are allocated once.
//!
//! The format is that of N. Sturtevant's "Benchmarks for Grid-Based Pathfinding" (2012). A query is
//! also `unreachable` if either end is in a wall or a tree. A query that is off the map is an
//! `error`, and any error makes the exit code 1.

mod map;
mod scenario;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use search_core::AStar;

use map::Map;
use scenario::Query;

fn main() -> ExitCode {
    match run(&Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))) {
        Err(error) if !is_closed_pipe(&*error) => {
            eprintln!("gridpath: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn run(arguments: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    let [map, scenario] = arguments else { return Err("usage: gridpath MAP SCEN".into()) };
    let map = load(map, Map::parse)?;
    let queries = load(scenario, |text| scenario::parse(text, &map))?;
    let errors = Vec::from_iter(queries.iter().filter_map(|query| query.as_ref().err()));
    errors.iter().for_each(|error| eprintln!("gridpath: {}: {error}", scenario.display()));
    answer(&map, &queries, &mut BufWriter::new(io::stdout().lock()))?;
    match errors.len() {
        0 => Ok(()),
        bad => Err(format!("{bad} of {} queries could not be read", queries.len()).into()),
    }
}

fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, String> {
    fs::read(path)
        .map_err(|error| error.to_string())
        // A byte that is not UTF-8 is left for the parser, which knows its line.
        .and_then(|bytes| parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')))
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

fn answer(
    map: &Map,
    queries: &[Result<Query, String>],
    output: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let mut astar = AStar::dense();
    for query in queries {
        let &Ok(Query { start, goal }) = query else {
            writeln!(output, "error")?;
            continue;
        };
        match astar.run(&map.towards(goal), start.into())?.found() {
            Some(path) => writeln!(output, "{:.8}", path.cost())?,
            None => writeln!(output, "unreachable")?,
        }
    }
    Ok(output.flush()?)
}
