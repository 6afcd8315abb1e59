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

const SAMPLE: &str = include_str!("../../cases/sample.in");

fn run(arguments: &[&str], input: &str) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_marcus")).args(arguments).write_stdin(input).assert()
}

/// What a successful run prints.
fn output(arguments: &[&str], input: &str) -> String {
    String::from_utf8(run(arguments, input).success().get_output().stdout.clone()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A case of these rows, which are one space apart.
fn case(rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// A file of that one case.
fn file(rows: &str) -> String {
    format!("1\n{}", case(rows))
}
