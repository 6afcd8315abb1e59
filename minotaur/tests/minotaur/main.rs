//! Tests of the library and of the program. The snapshots are a target of their own.

mod explain;
mod generate;
mod library;
mod program;
mod released;
mod rules;
mod simulator;
mod validate;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use proptest::test_runner::{Config, RngSeed};

const SAMPLE: &str = "A:BCD;B:AD;D:BG;F:H;G:DEH;E:FGH;H:EG;C:AD. A C 3";

fn run(arguments: &[&str], input: &str) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_minotaur")).args(arguments).write_stdin(input).assert()
}

/// What a successful run prints.
fn output(arguments: &[&str], input: &str) -> String {
    String::from_utf8(run(arguments, input).success().get_output().stdout.clone()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
