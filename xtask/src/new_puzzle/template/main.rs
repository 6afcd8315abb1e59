//! The `{{name}}` program.

use {{identifier}}::puzzle;

fn main() -> std::process::ExitCode {
    search_core::harness::main(puzzle())
}
