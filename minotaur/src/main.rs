//! The `minotaur` program.

fn main() -> std::process::ExitCode {
    search_core::harness::main(minotaur::Minotaur::default())
}
