//! The command line of `cargo xtask snapshots`.

#[derive(Debug, clap::Args)]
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
