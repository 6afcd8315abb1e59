//! Sends answers to standard output or to `--out-dir`, and adds file titles and the CSV header.

use std::{io, mem};

use super::out_dir::OutDir;
use super::summary::Slowest;
use crate::harness::batch::{Batch, Output, Sink};
use crate::harness::input::Input;
use crate::harness::output::{CSV_HEADER, Console, Format, Tally};
use crate::harness::parse::escaped;

/// The output of some consecutive cases.
#[derive(Debug, Default)]
pub struct Answers {
    pub text: String,
    pub slowest: Slowest,
    pub log_error: Option<io::Error>,
}

impl Output for Answers {
    fn bytes(&self) -> usize {
        self.text.capacity()
    }

    fn take_error(&mut self) -> Option<io::Error> {
        self.log_error.take()
    }
}

pub struct Printer {
    pub console: Console,
    pub out_dir: Option<OutDir>,
    pub format: Format,
    pub has_several_inputs: bool,
    /// Whether the text of every case starts with a blank line. A worker cannot know which case is
    /// the first of a file to be printed, so the printer removes that case's blank line.
    pub has_leading_gaps: bool,
    pub so_far: SoFar,
}

/// What the printer remembers of the results that it has printed.
#[derive(Default)]
pub struct SoFar {
    pub slowest: Slowest,
    is_mid_run: bool,
    is_mid_file: bool,
    is_past_first_case: bool,
}

impl Printer {
    /// The text to print before the answers to `input`.
    fn opening(&mut self, input: &Input, is_unreadable: bool) -> String {
        let is_new_stream =
            !mem::replace(&mut self.so_far.is_mid_run, true) || self.out_dir.is_some();
        match self.format {
            Format::Csv if is_new_stream => CSV_HEADER.into(),
            Format::Text if self.has_several_inputs && self.out_dir.is_none() && !is_unreadable => {
                format!("==> {} <==\n", escaped(&input.name))
            }
            _ => String::new(),
        }
    }
}

impl Sink for Printer {
    type Output = Answers;

    fn accept(
        &mut self,
        input: &Input,
        Batch { output, report }: &Batch<Answers>,
    ) -> io::Result<()> {
        self.so_far.slowest.merge(&output.slowest);
        let mut text = output.text.as_str();
        if self.has_leading_gaps
            && !text.is_empty()
            && !mem::replace(&mut self.so_far.is_past_first_case, true)
        {
            text = &text[1..];
        }
        let opened;
        if !mem::replace(&mut self.so_far.is_mid_file, true) {
            opened = self.opening(input, text.is_empty() && report.tally.fatal > 0) + text;
            text = &opened;
        }
        match &mut self.out_dir {
            Some(out_dir) => out_dir.write(input, text, report),
            None => self.console.print(text)?,
        }
        Ok(())
    }

    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()> {
        (self.so_far.is_mid_file, self.so_far.is_past_first_case) = (false, false);
        self.out_dir.iter_mut().for_each(|out_dir| out_dir.close(input, tally));
        Ok(())
    }
}
