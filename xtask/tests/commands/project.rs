//! A throwaway workspace with two puzzle crates, `sums` and `totals`, and a plain one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, process};

use tempfile::TempDir;
use toml_edit::{Array, DocumentMut, value};
use walkdir::{DirEntry, WalkDir};

pub const CASES: &str = "sums/cases/small.in";
pub const SNAPSHOT: &str = "sums/tests/snapshots/cases/small.snap";
pub const PICTURE: &str = "sums/tests/snapshots/pictures/dot.snap.svg";

pub fn our_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Project {
    dir: TempDir,
}

/// What a run printed: standard output, then standard error.
pub struct Printed(pub String);

impl Project {
    /// A project with cases and no snapshots.
    pub fn new() -> Self {
        let project = Self { dir: TempDir::new().unwrap() };
        let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
        let members = "members = ['plain', 'sums', 'totals']";
        project.write("Cargo.toml", &format!("[workspace]\nresolver = '3'\n{members}\n"));
        // The same versions as ours are the ones that cargo can build offline.
        project.copy(&xtask.join("../Cargo.lock"), "Cargo.lock");
        project.add_crate("plain");
        project.write("plain/src/lib.rs", "");
        for name in ["sums", "totals"] {
            project.add_crate(name);
        }
        project.copy_tests_into(".");
        project.write(CASES, "1 2\n13 4\n5\n<b>&\n");
        project.write("totals/cases/deep/er.in", "6 7\n");
        project
    }

    /// A project with no files.
    pub fn empty(dir: TempDir) -> Self {
        Self { dir }
    }

    /// A project with our own settings and no members, which depends on our `search-core`.
    pub fn like_ours(dir: TempDir) -> Self {
        let project = Self::empty(dir);
        for path in ["Cargo.toml", "Cargo.lock", "clippy.toml", "rustfmt.toml"] {
            project.copy(&our_root().join(path), path);
        }
        let mut manifest: DocumentMut = project.read("Cargo.toml").parse().unwrap();
        manifest["workspace"]["members"] = value(Array::from_iter(["plain"]));
        manifest["workspace"]["dependencies"]["search-core"]["path"] =
            value(our_root().join("search-core").to_str().unwrap());
        project.write("Cargo.toml", &manifest.to_string());
        project.write("plain/Cargo.toml", "[package]\nname = 'plain'\nedition = '2024'\n");
        project.write("plain/src/lib.rs", "");
        // With the setting that a crate outside has, one build of `search-core` serves both.
        let config = include_str!("../../src/new_puzzle/template/outside/config.toml");
        project.write(".cargo/config.toml", config);
        project
    }

    /// A repository of our crates, as they are now.
    pub fn clone_of_ours() -> Self {
        let project = Self::like_ours(TempDir::new().unwrap());
        project.copy(&our_root().join("Cargo.toml"), "Cargo.toml");
        let entries = ["marcus", "minotaur", "search-core", "xtask"].into_iter().flat_map(|path| {
            let is_source = |it: &DirEntry| it.file_name() != "fuzz";
            WalkDir::new(our_root().join(path)).into_iter().filter_entry(is_source)
        });
        let sources = entries.map(|entry| entry.unwrap().into_path());
        for source in sources.filter(|source| fs::read_to_string(source).is_ok()) {
            project.copy(&source, source.strip_prefix(our_root()).unwrap().to_str().unwrap());
        }
        project.git(&["init", "--quiet"]);
        project.commit();
        project
    }

    /// A project whose snapshots are up to date.
    pub fn regenerated() -> Self {
        let project = Self::new();
        project.xtask("snapshots", 0);
        project
    }

    /// A project whose snapshots are up to date and committed.
    pub fn committed() -> Self {
        let project = Self::regenerated();
        project.git(&["init", "--quiet"]);
        project.commit();
        project
    }

    fn add_crate(&self, name: &str) {
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n");
        self.write(&format!("{name}/Cargo.toml"), &(package + "[dev-dependencies]\ninsta = '1'\n"));
    }

    /// Changes how `sums` behaves, as an edit to its code would.
    pub fn set_quirks(&self, quirks: &str) {
        self.write("sums/quirks", quirks);
    }

    /// Writes a case snapshot, and makes its crate's code give just that text.
    pub fn forge(&self, snapshot: &str, text: &str) {
        self.write(snapshot, text);
        let (dir, _) = snapshot.split_once("/tests/").unwrap();
        self.write(&format!("{dir}/quirks"), "forged");
    }

    /// Gives the workspace in `dir` its tests. A checkout needs this too, to share the build.
    pub fn copy_tests_into(&self, dir: &str) {
        let fixture = our_root().join("xtask/tests/fixture/snapshots.rs");
        for name in ["sums", "totals"] {
            self.copy(&fixture, &format!("{dir}/{name}/tests/snapshots.rs"));
        }
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", "Save"]);
    }

    /// Runs `xtask` with these arguments, and asserts its exit code.
    #[track_caller]
    pub fn xtask(&self, args: &str, code: i32) -> Printed {
        self.xtask_with_env(&[], args, code)
    }

    #[track_caller]
    pub fn xtask_with_env(&self, env: &[(&str, &str)], args: &str, code: i32) -> Printed {
        self.xtask_in("", env, args, code)
    }

    /// Runs `xtask` in a folder of the project.
    #[track_caller]
    pub fn xtask_in(&self, dir: &str, env: &[(&str, &str)], args: &str, code: i32) -> Printed {
        self.run_in(dir, env!("CARGO_BIN_EXE_xtask"), env, args, code)
    }

    #[track_caller]
    pub fn cargo(&self, env: &[(&str, &str)], args: &str, code: i32) -> Printed {
        self.run_in("", env!("CARGO"), env, args, code)
    }

    #[track_caller]
    fn run_in(
        &self,
        dir: &str,
        program: &str,
        env: &[(&str, &str)],
        args: &str,
        code: i32,
    ) -> Printed {
        let output = self
            .command(program)
            .current_dir(self.path(dir))
            .args(args.split(' '))
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixture"))
            .env("CARGO_NET_OFFLINE", "true")
            .env("NO_COLOR", "1")
            .env_remove("CI")
            .envs(env.iter().copied())
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{program} {args} printed:\n{printed}");
        Printed(printed)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.dir.path().join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Every file with its text.
    pub fn tree(&self) -> BTreeMap<PathBuf, String> {
        let paths = WalkDir::new(self.dir.path()).into_iter().map(|e| e.unwrap().into_path());
        let files = paths.filter(|path| path.is_file());
        files.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
    }

    /// Copies a file with its time, so that cargo builds it once for all the projects, and never
    /// replaces a test binary that another project is running.
    fn copy(&self, source: &Path, path: &str) {
        self.write(path, &fs::read_to_string(source).unwrap());
        let modified = source.metadata().unwrap().modified().unwrap();
        File::options().write(true).open(self.path(path)).unwrap().set_modified(modified).unwrap();
    }

    pub fn git(&self, args: &[&str]) {
        let author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
        assert!(
            self.command("git").args(author).args(args).status().unwrap().success(),
            "git {args:?}"
        );
    }

    /// A command that neither the user's git settings nor a calling git hook can redirect.
    fn command(&self, program: &str) -> process::Command {
        let mut command = process::Command::new(program);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("GIT_") {
                command.env_remove(name);
            }
        }
        command
            .current_dir(self.dir.path())
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", self.path("no-config"));
        command
    }
}

impl Printed {
    /// Asserts that these texts appear, in this order.
    #[track_caller]
    pub fn shows(&self, texts: &[&str]) -> &Self {
        let mut rest = self.0.as_str();
        for text in texts {
            let Some((_, after)) = rest.split_once(text) else {
                panic!("{text:?} is missing or out of order in:\n{}", self.0);
            };
            rest = after;
        }
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(!self.0.contains(text), "{text:?} is in:\n{}", self.0);
        self
    }

    #[track_caller]
    pub fn opens_with(&self, line: &str) -> &Self {
        assert_eq!(self.0.lines().next(), Some(line), "in:\n{}", self.0);
        self
    }
}
