//! `--out-dir`: each output is written under a hidden name, and renamed once it is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::interrupt;
use super::targets::{self, target};
use crate::harness::batch::Plan;
use crate::harness::input::Input;
use crate::harness::output::{Console, Report, Tally};

pub struct OutDir {
    root: PathBuf,
    /// Shared with the handler of Ctrl-C, which removes it.
    draft: Arc<Mutex<Draft>>,
    /// Whether the rest of the current input could not be read.
    is_cut_short: bool,
    /// Whether the run takes only some cases.
    is_partial: bool,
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
    pub fn new(
        root: PathBuf,
        plan: &Plan,
        log: Option<&Path>,
        console: &Console,
    ) -> io::Result<Self> {
        targets::prepare(&root, &plan.inputs, log, console)?;
        let draft = Arc::<Mutex<Draft>>::default();
        let (to_remove, bar) = (draft.clone(), console.bar.clone());
        // Without the handler, an interrupted run merely leaves the hidden file behind.
        _ = interrupt::set_handler(move || {
            let mut draft = lock(&to_remove);
            *draft = Draft::None;
            interrupt::exit(bar.clone())
        });
        let (is_partial, console) = (plan.selection.is_partial(), console.clone());
        Ok(Self { root, draft, is_cut_short: false, is_partial, console, has_failed: false })
    }

    /// Gives `file` its name, and tells what became of an earlier file of that name, if it matters.
    fn publish(
        &self,
        file: NamedTempFile,
        input: &Input,
        tally: &Tally,
    ) -> io::Result<Option<String>> {
        let target = target(&self.root, input);
        let (name, spare) = (target.display(), target.with_extension("out.orig"));
        let mut warning = None;
        if target.is_file() {
            if self.is_cut_short {
                let input = &input.name;
                return Ok(Some(format!(
                    "{name} is left as it was: {input} was not read to its end"
                )));
            }
            let own_name = input.relative.file_name().unwrap_or_default();
            let worth = if target.with_file_name(own_name).exists()
                || target.with_extension("in").exists()
            {
                Some("it may hold a judge's answers")
            } else {
                // An error that is not about one case, such as too few cases.
                (self.is_partial || tally.errors > tally.stopped + tally.failed)
                    .then_some("the new one may lack cases")
            };
            if let Some(worth) = worth.filter(|_| !spare.exists())
                && !is_same(&target, file.path()).unwrap_or(false)
            {
                fs::rename(&target, &spare)?;
                warning =
                    Some(format!("the earlier {name} is now {}, since {worth}", spare.display()));
            }
        }
        file.persist(&target)?;
        Ok(warning)
    }

    pub fn write(&mut self, input: &Input, text: &str, report: &Report) {
        self.is_cut_short |= report.messages.iter().any(|message| message.ends_file);
        let mut draft = lock(&self.draft);
        let file = match std::mem::take(&mut *draft) {
            Draft::None if report.tally.fatal > 0 => return,
            Draft::None => create_beside(&target(&self.root, input)),
            Draft::Open(file) => Ok(file),
            Draft::Failed(error) => Err(error),
        };
        let written =
            file.and_then(|mut file| file.as_file_mut().write_all(text.as_bytes()).map(|()| file));
        *draft = written.map_or_else(Draft::Failed, Draft::Open);
    }

    pub fn close(&mut self, input: &Input, tally: &Tally) {
        let mut draft = lock(&self.draft);
        let result = match std::mem::take(&mut *draft) {
            Draft::Open(file) if tally.fatal == 0 => self.publish(file, input, tally),
            Draft::Failed(error) => Err(error),
            Draft::Open(_) | Draft::None => Ok(None),
        };
        drop(draft);
        self.is_cut_short = false;
        match result {
            Ok(warning) => warning.iter().for_each(|warning| self.console.warn(warning)),
            Err(error) => {
                self.has_failed = true;
                let target = target(&self.root, input);
                self.console.complain(&format!("cannot write {}: {error}", target.display()));
            }
        }
    }
}

fn lock(draft: &Mutex<Draft>) -> MutexGuard<'_, Draft> {
    draft.lock().unwrap_or_else(PoisonError::into_inner)
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // Opened like any new file, so that it gets the usual permissions and not private ones.
    let create = || tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
}

fn is_same(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) =
        (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left == right);
        }
        one.consume(length);
        other.consume(length);
    }
}
