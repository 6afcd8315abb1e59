//! The repository around the workspace. All paths are relative to the workspace's root.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, str};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

/// A git hook inherits these variables. They would make git treat the working directory as the top
/// of the repository.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

#[derive(Debug)]
pub struct Repository<'a> {
    root: &'a Utf8Path,
    /// The relative path from the workspace root to the top of the repository.
    top: String,
}

/// What the working tree is compared with.
#[derive(Debug)]
pub struct Base {
    pub label: String,
    /// There is none before the first commit.
    commit: Option<String>,
}

impl<'a> Repository<'a> {
    pub fn around(root: &'a Utf8Path) -> Result<Self> {
        let top = line(git(root).args(["rev-parse", "--show-cdup"]))
            .with_context(|| format!("a review needs {root} to be in a git repository"))?;
        Ok(Self { root, top: format!("./{top}") })
    }

    /// `name` is a revision, or `A...B` for the merge base of two. Either defaults to `HEAD`.
    pub fn base(&self, name: &str) -> Result<Base> {
        let found = match name.split_once("...") {
            Some((one, other)) => self.merge_base([one, other]),
            None => self.commit(name),
        };
        match found {
            Ok(commit) => {
                let short = self.ask(&["rev-parse", "--short", &commit])?;
                Ok(Base { label: format!("{name} ({short})"), commit: Some(commit) })
            }
            Err(_) if name == "HEAD" && self.ask(&["rev-list", "-1", "--all"])?.is_empty() => {
                Ok(Base { label: "HEAD (no commit yet)".into(), commit: None })
            }
            Err(error) if self.ask(&["rev-parse", "--is-shallow-repository"])? == "true" => {
                Err(anyhow!(
                    "{error}: this clone is shallow, so fetch the history and the base's branch \
                     first (`git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions)"
                ))
            }
            Err(error) => Err(error),
        }
    }

    fn commit(&self, name: &str) -> Result<String> {
        let verify = |name: &str| self.ask(&["rev-parse", "--verify", "--end-of-options", name]);
        // Resolve the name first. In the form `:/text`, a suffix `^{commit}` would be read as more
        // of the text.
        verify(name)
            .and_then(|object| verify(&format!("{object}^{{commit}}")))
            .with_context(|| format!("cannot find the revision `{name}`"))
    }

    fn merge_base(&self, names: [&str; 2]) -> Result<String> {
        let [one, other] = names.map(|name| if name.is_empty() { "HEAD" } else { name });
        self.ask(&["merge-base", &self.commit(one)?, &self.commit(other)?])
            .map_err(|_| anyhow!("cannot find a merge base of `{one}` and `{other}`"))
    }

    /// The files of `base` that are `wanted`, anywhere in the repository, with their bytes.
    pub fn files(
        &self,
        base: &Base,
        wanted: impl Fn(&Utf8Path) -> bool,
    ) -> Result<BTreeMap<Utf8PathBuf, Vec<u8>>> {
        let Some(commit) = &base.commit else { return Ok(BTreeMap::new()) };
        let listing = self.ask(&["ls-tree", "-r", "-z", commit, "--", &self.top])?;
        let entries = listing.split_terminator('\0').filter_map(|entry| {
            let (details, path) = entry.split_once('\t')?;
            let (_mode, id) = details.split_once(" blob ")?;
            wanted(path.into()).then(|| (Utf8PathBuf::from(path), id))
        });
        let (paths, ids): (Vec<_>, Vec<_>) = entries.unzip();
        Ok(paths.into_iter().zip(self.blobs(&ids)?).collect())
    }

    /// Reads the contents of all these objects with one git process.
    fn blobs(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>> {
        let mut requests = tempfile::tempfile().context("cannot create a scratch file")?;
        requests.write_all(ids.join("\n").as_bytes())?;
        requests.rewind()?;
        let batch = ["cat-file", "--batch=%(objectsize)"];
        let output = output(git(self.root).args(batch).stdin(requests))?;

        let mut rest = &output[..];
        let mut next_blob = || {
            let (size, tail) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
            let size = str::from_utf8(size).ok()?.parse().ok()?;
            let (blob, tail) = tail[1..].split_at_checked(size)?;
            rest = tail.get(1..)?;
            Some(blob.to_vec())
        };
        ids.iter().map(|id| next_blob().with_context(|| format!("git cannot read {id}"))).collect()
    }

    /// The working tree's files that could be committed. Ignored files and those in submodules are
    /// left out.
    pub fn visible_files(&self) -> Result<BTreeSet<Utf8PathBuf>> {
        let listing =
            self.ask(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
        Ok(listing.split_terminator('\0').map(Utf8PathBuf::from).collect())
    }

    fn ask(&self, args: &[&str]) -> Result<String> {
        line(git(self.root).args(args))
    }
}

/// A git command that looks for the repository from `dir`, unless `GIT_WORK_TREE` is set to an
/// absolute path.
pub fn git(dir: &Utf8Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(dir);
    if !env::var_os("GIT_WORK_TREE").is_some_and(|top| Path::new(&top).is_absolute()) {
        HOOK_VARIABLES.iter().for_each(|name| _ = git.env_remove(name));
    }
    git
}

fn line(git: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&output(git)?).trim_end().to_owned())
}

fn output(git: &mut Command) -> Result<Vec<u8>> {
    let output = git.output().context("cannot run git")?;
    ensure!(output.status.success(), "git: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}
