//! `--out-dir`: each output is written under a hidden name, and renamed once it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::backup::replace_with_backup;
use super::interrupt;
use super::targets::{self, target};
use crate::harness::batch::Plan;
use crate::harness::input::Input;
use crate::harness::output::{Console, Report, Tally};

pub struct OutDir {
    root: PathBuf,
    /// Shared with the signal handler, which deletes the draft.
    draft: Arc<Mutex<Draft>>,
    /// Whether the rest of the current input could not be read.
    is_cut_short: bool,
    /// Whether the run takes only some cases, or only one part of each.
    is_partial: bool,
    console: Console,
    pub has_failed: bool,
}

/// The hidden file that the current input's answers are written to.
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
        is_partial: bool,
        log: Option<&Path>,
        console: &Console,
    ) -> io::Result<Self> {
        targets::prepare(&root, &plan.inputs, log, console)?;
        let draft = Arc::<Mutex<Draft>>::default();
        let (to_remove, bar) = (draft.clone(), console.bar.clone());
        // Without the handler, an interrupted run merely leaves the hidden file behind.
        _ = interrupt::set_handler(move |signal| {
            // The lock is held until the process ends, so that no new draft can be created.
            let mut draft = lock(&to_remove);
            *draft = Draft::None;
            signal.exit(bar.clone())
        });
        let console = console.clone();
        Ok(Self { root, draft, is_cut_short: false, is_partial, console, has_failed: false })
    }

    /// Gives the finished `draft` its name. Returns warnings about an earlier file of that name.
    fn publish(
        &self,
        draft: NamedTempFile,
        input: &Input,
        tally: &Tally,
    ) -> io::Result<Vec<String>> {
        let target = target(&self.root, input);
        let name = target.display();
        if self.is_cut_short && target.is_file() {
            let input = &input.name;
            return Ok(vec![format!("{name} is left as it was: {input} was not read to its end")]);
        }
        // Otherwise a power cut could leave an empty file in place of the earlier answers.
        draft.as_file().sync_data()?;
        let Some(reason) = self.reason_to_keep(&target, input, tally) else {
            draft.persist(&target)?;
            return Ok(Vec::new());
        };
        let backups = replace_with_backup(draft, &target)?.into_iter();
        let warning = |backup: PathBuf| {
            format!("the earlier {name} is now {}, since {reason}", backup.display())
        };
        Ok(backups.map(warning).collect())
    }

    /// Why an earlier `target` may have answers that the new output lacks, if it may.
    fn reason_to_keep(&self, target: &Path, input: &Input, tally: &Tally) -> Option<&'static str> {
        let input_name = input.relative.file_name().unwrap_or_default();
        if target.with_file_name(input_name).exists() || target.with_extension("in").exists() {
            Some("it may hold a judge's answers")
        } else if self.is_partial || tally.errors > tally.stopped + tally.failed {
            // The further errors are about the file, such as one with fewer cases than it announces.
            Some("the new one may lack answers")
        } else {
            (tally.errors > 0).then_some("the new one has cases that were stopped or failed")
        }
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
            Draft::Open(_) | Draft::None => Ok(Vec::new()),
        };
        drop(draft);
        self.is_cut_short = false;
        match result {
            Ok(warnings) => warnings.iter().for_each(|warning| self.console.warn(warning)),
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
