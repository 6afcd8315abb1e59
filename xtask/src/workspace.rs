//! The workspace of the current directory, and its puzzle crates.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{MetadataCommand, Package};

/// The test target that makes a member a puzzle crate.
pub const SNAPSHOT_TARGET: &str = "snapshots";

/// Where a crate keeps its snapshots.
pub const SNAPSHOT_DIR: &str = "tests/snapshots";

#[derive(Debug)]
pub struct Workspace {
    pub root: Utf8PathBuf,
    /// Whether a member depends on a `search-core` from outside this workspace.
    pub has_search_core_outside: bool,
    puzzles: Vec<PuzzleCrate>,
    /// The directories of the members that are not puzzle crates.
    pub other_members: Vec<Utf8PathBuf>,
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
        let (mut puzzles, mut other_members) = (Vec::new(), Vec::new());
        for member in &metadata.packages {
            match PuzzleCrate::of(member) {
                Some(puzzle) => puzzles.push(puzzle),
                None => other_members.extend(member.manifest_path.parent().map(Utf8Path::to_owned)),
            }
        }
        puzzles.sort_by(|a, b| a.name.cmp(&b.name));
        let mut dependencies = metadata.packages.iter().flat_map(|member| &member.dependencies);
        let has_search_core_outside = dependencies.any(|it| it.name == "search-core")
            && metadata.packages.iter().all(|member| member.name != "search-core");
        Ok(Self { root: metadata.workspace_root, has_search_core_outside, puzzles, other_members })
    }

    /// `path` relative to the root, if it is below it.
    pub fn relative<'a>(&self, path: &'a Utf8Path) -> &'a Utf8Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    pub fn all_puzzles(&self) -> &[PuzzleCrate] {
        &self.puzzles
    }

    /// The name of the puzzle crate in `dir` below the root or, if there is none, of the folder.
    pub fn name_of(&self, dir: &Utf8Path) -> String {
        let puzzle = self.puzzles.iter().find(|puzzle| puzzle.dir == self.root.join(dir));
        puzzle.map_or_else(|| dir.to_string(), |puzzle| puzzle.name.clone())
    }

    /// The puzzle crate with this name, or all of them if no name is given. The list is never
    /// empty.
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

    /// The snapshot tests of one crate, or of all.
    pub fn snapshot_tests(&self, puzzles: &[&PuzzleCrate]) -> Command {
        let mut cargo = self.cargo();
        cargo.args(["test", "--quiet", "--no-fail-fast", "--test", SNAPSHOT_TARGET]);
        match puzzles {
            [puzzle] => cargo.args(["--package", &puzzle.name]),
            // This has the features of `cargo test --workspace`, and so reuses its build.
            _ => cargo.arg("--workspace"),
        };
        // The snapshots of an ignored test would otherwise be mistaken for orphans.
        cargo.args(["--", "--include-ignored"]);

        // Neither the caller's variables, nor `CI`, nor an insta.yaml may change what a run does.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("INSTA_") {
                cargo.env_remove(name);
            }
        }
        // insta would look for the workspace of search-core, because that crate makes the
        // assertions. It also reads this variable at compile time. To avoid a rebuild, the value is
        // spelt exactly as in the `.cargo/config.toml` that `new-puzzle` writes.
        if self.has_search_core_outside {
            cargo.env("INSTA_WORKSPACE_ROOT", self.root.join(""));
        }
        cargo.envs([
            // Let a test continue after a mismatch. It then fails only for reasons that
            // regenerating cannot fix.
            ("INSTA_FORCE_PASS", "1"),
            ("INSTA_REQUIRE_FULL_MATCH", "0"),
            ("INSTA_OUTPUT", "none"),
        ]);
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
