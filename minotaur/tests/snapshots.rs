//! Every snapshot of this crate. `cargo xtask snapshots` regenerates them.

use assert_cmd::Command;

/// A case with candles, one without, and a malformed one.
const JSON_INPUT: &str = "A:CB;B:D;C:E. A F 1\nA:B;B:C. A D 3\nA:B. A C 0\n#\n";
const INVALID_INPUT: &str = "A: B,C;B:A;A:D;.A B 03\n#\n";

#[test]
fn cases() {
    search_core::harness::snapshots::assert_cases(minotaur::Minotaur::default());
}

#[test]
fn json() {
    assert_output("json", &["--format", "json"], JSON_INPUT);
}

#[test]
fn help() {
    assert_output("help", &["--help"], "");
}

#[test]
fn dot() {
    assert_output("dot", &["explain", "--format", "dot", "cases/sample.in"], "");
}

#[test]
fn breaches() {
    assert_output("breaches", &["validate"], INVALID_INPUT);
}

/// Holds standard output, and then standard error, to the snapshot of this name.
fn assert_output(name: &str, arguments: &[&str], input: &str) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_minotaur"));
    let output = program.args(arguments).write_stdin(input).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text.replace("minotaur.exe", "minotaur"));
    });
}
