//! The `marcus` program.

fn main() -> std::process::ExitCode {
    search_core::harness::main(marcus::Marcus::default())
}
