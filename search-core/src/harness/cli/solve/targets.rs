//! Where `--out-dir` puts each output, and the calls that it refuses.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::harness::input::{Input, Source};
use crate::harness::output::Console;

pub fn target(root: &Path, input: &Input) -> PathBuf {
    root.join(&input.relative).with_extension("out")
}

/// Creates `root`. Fails if an output would replace another output, an input or the log.
pub fn prepare(
    root: &Path,
    inputs: &[Input],
    log: Option<&Path>,
    console: &Console,
) -> io::Result<()> {
    if let Some(clash) = find_clash(root, inputs, Path::to_owned) {
        return Err(io::Error::other(clash));
    }
    fs::create_dir_all(root)
        .map_err(|error| io::Error::other(format!("cannot create {}: {error}", root.display())))?;
    // The remaining checks need `root` to exist, to resolve a path such as `new/../old`.
    if let Some(clash) =
        find_clash(root, inputs, |path| path.to_string_lossy().to_lowercase().into())
    {
        if ignores_letter_case(root)? {
            return Err(io::Error::other(clash + ", since this file system ignores letter case"));
        }
        console.warn(&(clash + " where letter case is ignored, as on macOS and Windows"));
    }
    if let Some(log) = log.and_then(resolved)
        && let Some((name, _)) = targets(root, inputs).find(|(_, target)| {
            target.file_name() == log.file_name() && resolved(target).as_ref() == Some(&log)
        })
    {
        return Err(io::Error::other(format!("the answers to {name} would replace the log")));
    }
    refuse_replacing_inputs(root, inputs)
}

/// The real path of a file that may not exist yet.
fn resolved(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}

fn targets<'a>(root: &Path, inputs: &'a [Input]) -> impl Iterator<Item = (&'a str, PathBuf)> {
    let readable = inputs.iter().filter(|input| !matches!(input.source, Source::Broken(_)));
    readable.map(|input| (input.name.as_str(), target(root, input)))
}

/// Describes the first two inputs whose outputs have the same `identity`.
fn find_clash(root: &Path, inputs: &[Input], identity: fn(&Path) -> PathBuf) -> Option<String> {
    let mut sources = HashMap::new();
    targets(root, inputs).find_map(|(name, target)| {
        let earlier = sources.insert(identity(&target), name)?;
        Some(format!("{earlier} and {name} would both be answered in {}", target.display()))
    })
}

fn ignores_letter_case(folder: &Path) -> io::Result<bool> {
    let probe = tempfile::Builder::new().suffix("x").tempfile_in(folder);
    let probe = probe.map_err(|error| io::Error::other(format!("cannot write: {error}")))?;
    let name = probe.path().file_name().unwrap_or_default();
    Ok(folder.join(name.to_ascii_uppercase()).exists())
}

fn refuse_replacing_inputs(root: &Path, inputs: &[Input]) -> io::Result<()> {
    let read: LazyCell<HashSet<_>, _> = LazyCell::new(|| {
        inputs.iter().filter_map(|input| input.path()?.canonicalize().ok()).collect()
    });
    for (name, target) in targets(root, inputs) {
        if target.canonicalize().is_ok_and(|real| read.contains(&real)) {
            let target = target.display();
            return Err(io::Error::other(format!(
                "the answers to {name} would replace {target}, which is an input"
            )));
        }
    }
    Ok(())
}
