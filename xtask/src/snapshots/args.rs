//! The command line of `cargo xtask snapshots`.

const DETAILS: &str = "\
A puzzle crate is a workspace member with a tests/snapshots.rs. That test must assert all of the
crate's insta snapshots, as files and not inline. An orphan is a snapshot that no test asserts.

By default, changed snapshots are written and orphans are removed. With --check or --pending they
are shown, and the exit code is 1 if there are any, or if an .ans file has no input.

- If a test fails or does not build, the exit code is 1 and nothing is removed. Changed snapshots
  are still written, so that you can review the answers that went wrong.
- A passing run removes earlier .snap.new files, except with --check.
- Ignored tests run too, so that their snapshots are not mistaken for orphans.
- CI and the INSTA_* variables make no difference.
- The exit code is 2 for wrong arguments, or if cargo cannot be run or a file cannot be written.
- `cargo insta` is a separate tool: cargo install --locked cargo-insta";

#[derive(Debug, clap::Args)]
#[command(after_long_help = DETAILS)]
pub struct Args {
    /// Only this puzzle crate
    #[arg(short, long, value_name = "CRATE")]
    pub package: Option<String>,
    /// Write nothing; fail if a snapshot is changed, missing or orphaned, or an .ans file has no input
    #[arg(long)]
    check: bool,
    /// Leave the changes in .snap.new files, for `cargo insta review`
    #[arg(long, conflicts_with = "check")]
    pending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Regenerate,
    Check,
    Pending,
}

impl Args {
    pub fn mode(&self) -> Mode {
        match self {
            Self { check: true, .. } => Mode::Check,
            Self { pending: true, .. } => Mode::Pending,
            _ => Mode::Regenerate,
        }
    }
}
