//! The `{{name}}` program.

use {{identifier}}::Solver;

fn main() -> std::process::ExitCode {
    search_core::harness::main(Solver::default())
}
