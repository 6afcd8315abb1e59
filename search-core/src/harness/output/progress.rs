//! The progress bar.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::report::Tally;
use crate::harness::input::Input;

pub const TICK: Duration = Duration::from_millis(100);
/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Progress<'a> {
    bar: &'a ProgressBar,
    inputs: &'a [Input],
    started: Instant,
    is_shown: bool,
}

impl<'a> Progress<'a> {
    /// `None` if no one would see a bar, or it would get in the way of typing.
    pub fn new(bar: &'a ProgressBar, inputs: &'a [Input]) -> Option<Self> {
        let is_wanted = io::stderr().is_terminal() && !inputs.iter().any(Input::is_terminal);
        is_wanted.then(|| Self { bar, inputs, started: Instant::now(), is_shown: false })
    }

    pub fn update(&mut self, done: &Tally) {
        let elapsed = self.started.elapsed();
        if elapsed < PATIENCE {
            return;
        }
        let rate = done.cases() as f64 / elapsed.as_secs_f64();
        self.bar.set_position(done.file_bytes);
        self.bar.set_message(if rate < 10.0 {
            format!("{rate:.1}")
        } else {
            HumanCount(rate as u64).to_string()
        });
        if !std::mem::replace(&mut self.is_shown, true) {
            let total = self.inputs.iter().map(Input::len).sum::<Option<u64>>();
            let template = match total {
                Some(_) => "{wide_bar} {bytes}/{total_bytes}, {msg} cases/s, {eta} left",
                None => "{spinner} {bytes}, {msg} cases/s",
            };
            total.inspect(|&total| self.bar.set_length(total));
            self.bar.set_style(
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
            );
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
