//! `--out-dir`: each output is written under a hidden name, and renamed once it is whole.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::harness::batch::{Batch, Sink};
use crate::harness::input::{Input, Source};
use crate::harness::output::{Console, Tally};

const INTERRUPTED: i32 = 130;

pub struct OutDir {
    root: PathBuf,
    /// Shared with the handler of Ctrl-C, which removes it.
    draft: Arc<Mutex<Draft>>,
    console: Console,
    pub has_failed: bool,
}

#[derive(Default)]
enum Draft {
    #[default]
    None,
    Open(NamedTempFile),
    Failed(io::Error),
}

impl OutDir {
    /// Refuses, before anything is written, to let an output replace another or an input.
    pub fn new(root: PathBuf, inputs: &[Input], console: &Console) -> io::Result<Self> {
        refuse_shared_outputs(&root, inputs)?;
        fs::create_dir_all(&root).map_err(|error| {
            io::Error::other(format!("cannot create {}: {error}", root.display()))
        })?;
        // Only now can a root such as `new/../old` be resolved.
        refuse_replacing_inputs(&root, inputs)?;

        let draft = Arc::<Mutex<Draft>>::default();
        let (to_remove, bar) = (draft.clone(), console.bar.clone());
        // This fails if a signal is ignored, as under `nohup`, and so it stays ignored. Without the
        // handler, an interrupted run merely leaves the hidden file behind.
        _ = ctrlc::try_set_handler(move || {
            let mut draft = lock(&to_remove);
            *draft = Draft::None;
            bar.finish_and_clear();
            std::process::exit(INTERRUPTED);
        });
        Ok(Self { root, draft, console: console.clone(), has_failed: false })
    }
}

impl Sink for OutDir {
    type Output = String;

    fn accept(&mut self, input: &Input, batch: &Batch<String>) -> io::Result<()> {
        let mut draft = lock(&self.draft);
        let file = match std::mem::take(&mut *draft) {
            Draft::None if batch.report.tally.fatal > 0 => return Ok(()),
            Draft::None => create_beside(&target(&self.root, input)),
            Draft::Open(file) => Ok(file),
            Draft::Failed(error) => Err(error),
        };
        let written = file.and_then(|mut file| {
            file.as_file_mut().write_all(batch.output.as_bytes()).map(|()| file)
        });
        *draft = written.map_or_else(Draft::Failed, Draft::Open);
        Ok(())
    }

    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()> {
        let (target, mut draft) = (target(&self.root, input), lock(&self.draft));
        let result = match std::mem::take(&mut *draft) {
            Draft::Open(file) if tally.fatal == 0 => {
                file.persist(&target).map(drop).map_err(|error| error.error)
            }
            Draft::Failed(error) => Err(error),
            Draft::Open(_) | Draft::None => Ok(()),
        };
        drop(draft);
        if let Err(error) = result {
            self.has_failed = true;
            self.console.complain(&format!("cannot write {}: {error}", target.display()));
        }
        Ok(())
    }
}

fn lock(draft: &Mutex<Draft>) -> MutexGuard<'_, Draft> {
    draft.lock().unwrap_or_else(PoisonError::into_inner)
}

fn target(root: &Path, input: &Input) -> PathBuf {
    root.join(&input.relative).with_extension("out")
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // Opened like any new file, so that it gets the usual permissions and not private ones.
    let create = || tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
}

fn targets<'a>(root: &Path, inputs: &'a [Input]) -> impl Iterator<Item = (&'a str, PathBuf)> {
    let readable = inputs.iter().filter(|input| !matches!(input.source, Source::Broken(_)));
    readable.map(|input| (input.name.as_str(), target(root, input)))
}

fn refuse_shared_outputs(root: &Path, inputs: &[Input]) -> io::Result<()> {
    let mut sources = HashMap::new();
    for (name, target) in targets(root, inputs) {
        if let Some(earlier) = sources.insert(target.clone(), name) {
            let target = target.display();
            return Err(io::Error::other(format!(
                "{earlier} and {name} would both be answered in {target}"
            )));
        }
    }
    Ok(())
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
