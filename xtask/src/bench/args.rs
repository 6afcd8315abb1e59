//! The options of `cargo xtask bench`.

use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Run only the races whose name contains this
    pub filter: Option<String>,
    /// Build and run only this set of races
    #[arg(long, conflicts_with = "package")]
    suite: Option<Suite>,
    /// How many timed runs each entry gets
    #[arg(long, value_name = "N", default_value = "7", value_parser = clap::value_parser!(u16).range(1..))]
    pub runs: u16,
    /// A folder of Moving AI maps and scenarios, in place of a random map
    #[arg(long, value_name = "DIR")]
    pub maps: Option<PathBuf>,
    /// Race only this puzzle's program
    #[arg(short, long, value_name = "CRATE")]
    pub package: Option<String>,
    /// Another solver of that puzzle: a shell command that reads standard input
    #[arg(long, value_name = "COMMAND", requires = "package")]
    pub against: Option<String>,
    /// The puzzle's input, in place of generated cases
    #[arg(long, value_name = "FILE", requires = "package")]
    pub input: Option<PathBuf>,
    /// How many cases to generate for a puzzle
    #[arg(long, value_name = "N", default_value = "1000000", conflicts_with = "input")]
    pub count: u64,
    /// Also draw the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Suite {
    /// Plain models and fresh searchers, built with Cargo's default release profile
    Newcomer,
    /// Tuned models and reused searchers, built with fat LTO
    Peers,
    /// Puzzles that take seconds or minutes, against hand-written programs
    Hard,
    /// The puzzles' whole programs
    Bulk,
}

impl Args {
    pub fn wants_suite(&self, suite: Suite) -> bool {
        let only = self.suite.or(self.package.as_ref().map(|_| Suite::Bulk));
        only.is_none_or(|only| only == suite)
    }

    pub fn wants_race(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.filter.as_ref().is_none_or(|filter| name.contains(&filter.to_lowercase()))
    }
}
