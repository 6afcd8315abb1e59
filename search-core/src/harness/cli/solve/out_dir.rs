//! `--out-dir`: each output is written under a hidden name, and renamed once it is complete.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::backup::replace_with_backup;
use super::targets::{self, target};
use crate::files::Draft;
use crate::harness::batch::Plan;
use crate::harness::input::Input;
use crate::harness::interrupt;
use crate::harness::output::{Console, Report, Tally};

pub struct OutDir {
    root: PathBuf,
    /// The file that the current input's answers are written to, once there are any.
    draft: Option<io::Result<Draft>>,
    /// Whether the rest of the current input could not be read.
    is_cut_short: bool,
    /// Whether the run takes only some cases, or only one part of each.
    is_partial: bool,
    console: Console,
    pub has_failed: bool,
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
        interrupt::fix_exit_code();
        let console = console.clone();
        Ok(Self { root, draft: None, is_cut_short: false, is_partial, console, has_failed: false })
    }

    /// Gives the finished `draft` its name. Returns warnings about an earlier file of that name.
    fn publish(&self, draft: &Draft, input: &Input, tally: &Tally) -> io::Result<Vec<String>> {
        let target = target(&self.root, input);
        let name = target.display();
        if self.is_cut_short && target.is_file() {
            let input = &input.name;
            return Ok(vec![format!("{name} is left as it was: {input} was not read to its end")]);
        }
        let Some(reason) = self.reason_to_keep(&target, input, tally) else {
            draft.publish()?;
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
        let draft = match self.draft.take() {
            None if report.tally.fatal > 0 => return,
            draft => draft.unwrap_or_else(|| Draft::of(&target(&self.root, input))),
        };
        self.draft = Some(draft.and_then(|mut it| it.write_all(text.as_bytes()).map(|()| it)));
    }

    pub fn close(&mut self, input: &Input, tally: &Tally) {
        let result = match self.draft.take() {
            Some(Ok(draft)) if tally.fatal == 0 => self.publish(&draft, input, tally),
            Some(Err(error)) => Err(error),
            Some(Ok(_)) | None => Ok(Vec::new()),
        };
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
