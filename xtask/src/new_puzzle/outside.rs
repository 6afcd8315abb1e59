//! A puzzle in a workspace of its own, which has `cargo xtask` too.

use std::fs;
use std::path::PathBuf;

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;
use toml_edit::InlineTable;

use super::name::Name;
use super::root_file::RootFile;
use super::{clashes, first_snapshot, template};
use crate::git::{Repository, git};
use crate::terminal::ALARM;

/// Makes the crate in `dir`. It takes the framework from `url`, or else from this checkout.
pub fn create(name: &Name, dir: &Utf8Path, url: Option<&str>) -> Result<()> {
    let framework = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no checkout")?;
    let lock = RootFile::read(framework, "Cargo.lock")?;
    clashes::ensure_unlocked(name, &lock)?;

    let mut manifest =
        [template::MANIFEST, include_str!("template/outside/workspace.toml")].concat();
    for package in ["search-core", "xtask"] {
        let source = match url {
            Some(url) => ("git", as_url(url)),
            None => ("path", framework.join(package).into_string()),
        };
        let source = InlineTable::from_iter([source]).to_string();
        manifest = manifest.replace(&["{{", package, "}}"].concat(), &source);
    }
    let files = [
        ("Cargo.toml", manifest.as_str()),
        // The crate starts with the versions that the framework is tested with.
        ("Cargo.lock", lock.text()),
        (".cargo/config.toml", include_str!("template/outside/config.toml")),
        (".gitattributes", include_str!("template/outside/gitattributes")),
        (".gitignore", include_str!("template/outside/gitignore")),
        ("xtask/Cargo.toml", include_str!("template/outside/xtask.toml")),
        ("xtask/src/main.rs", include_str!("../main.rs")),
    ];

    let is_new = !dir.exists();
    ensure!(is_new || contents(dir)?.is_empty(), "{dir} is not empty: name a new folder");
    let made = template::write(name, dir, &files).and_then(|()| first_snapshot::record(name, dir));
    if made.is_err()
        && let Err(error) = roll_back(dir, is_new)
    {
        eprintln!("{ALARM}error:{ALARM:#} the rollback of {dir} is incomplete: {error:#}");
    }
    made.with_context(|| format!("`{name}` was not made"))?;

    // Make a repository, as `cargo new` does. A failure is ignored, because only the review needs
    // git.
    if Repository::around(dir).is_err() {
        _ = git(dir).args(["init", "--quiet"]).output();
    }
    Ok(())
}

/// Turns a local folder into a URL. git accepts a plain path, but cargo does not.
fn as_url(url: &str) -> String {
    let Ok(dir) = Utf8Path::new(url).canonicalize_utf8() else { return url.into() };
    // On Windows a canonical path has this prefix, which a URL cannot hold.
    format!("file://{}", dir.as_str().trim_start_matches(r"\\?\"))
}

/// What a folder holds besides a repository.
fn contents(dir: &Utf8Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(dir).with_context(|| format!("cannot list {dir}"))?;
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| !path.ends_with(".git")).collect())
}

fn roll_back(dir: &Utf8Path, is_new: bool) -> Result<()> {
    let made = if is_new { vec![dir.into()] } else { contents(dir)? };
    for path in made.iter().filter(|path| path.exists()) {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
    }
    Ok(())
}
