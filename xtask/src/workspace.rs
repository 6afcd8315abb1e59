//! The workspace of the current directory, and its puzzle crates.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::{MetadataCommand, Package};

/// The test target that makes a member a puzzle crate.
pub const SNAPSHOT_TARGET: &str = "snapshots";

/// Where a crate keeps its snapshots.
pub const SNAPSHOT_DIR: &str = "tests/snapshots";

#[derive(Debug)]
pub struct Workspace {
    pub root: Utf8PathBuf,
    puzzles: Vec<PuzzleCrate>,
}

#[derive(Debug)]
pub struct PuzzleCrate {
    pub name: String,
    pub dir: Utf8PathBuf,
}

impl Workspace {
    pub fn discover() -> Result<Self> {
        let metadata = MetadataCommand::new()
            .no_deps()
            .exec()
            .context("cannot read the workspace of the current directory")?;
        let mut puzzles: Vec<_> = metadata.packages.iter().filter_map(PuzzleCrate::of).collect();
        puzzles.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { root: metadata.workspace_root, puzzles })
    }

    /// The puzzle crate of that name, or else all of them. Never none.
    pub fn puzzles(&self, name: Option<&str>) -> Result<Vec<&PuzzleCrate>> {
        ensure!(
            !self.puzzles.is_empty(),
            "no puzzle crate: no member of {} has a tests/{SNAPSHOT_TARGET}.rs",
            self.root
        );
        let Some(name) = name else { return Ok(self.puzzles.iter().collect()) };
        let Some(puzzle) = self.puzzles.iter().find(|puzzle| puzzle.name == name) else {
            let known: Vec<_> = self.puzzles.iter().map(|puzzle| puzzle.name.as_str()).collect();
            bail!("`{name}` is not a puzzle crate; choose from {}", known.join(", "));
        };
        Ok(vec![puzzle])
    }

    /// The cargo that started this program, set to run at the root.
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.root);
        cargo
    }
}

impl PuzzleCrate {
    fn of(package: &Package) -> Option<Self> {
        package.targets.iter().find(|target| target.is_test() && target.name == SNAPSHOT_TARGET)?;
        Some(Self { name: package.name.to_string(), dir: package.manifest_path.parent()?.into() })
    }

    pub fn snapshot_dir(&self) -> Utf8PathBuf {
        self.dir.join(SNAPSHOT_DIR)
    }
}
