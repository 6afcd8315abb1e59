//! Decides whether a line that looks like a title is the start of the first case.
//!
//! A second framer, which skips no titles, finds the case that would start at the line. The line is
//! a title only if the puzzle cannot read that case.

use super::{Framer, State, Text};
use crate::harness::input::case::Case;
use crate::harness::input::chunk::Item;
use crate::harness::input::preamble::{Titles, is_rule};
use crate::harness::input::probe::Part;
use crate::harness::input::strict::Strictness;
use crate::harness::parse::trim;

/// The most lines that are tried. Each try may read the whole file.
const MOST_TRIALS: u8 = 8;

impl Framer {
    /// Is called before `line` is taken. If the line starts a case, this turns titles off. Returns
    /// `None` if more text is needed.
    #[cold]
    pub(super) fn try_as_case(&mut self, line: &str, text: Text<'_>) -> Option<()> {
        let content = trim(self.framing.tidying.uncommented(line).unwrap_or_default());
        let looks_like_title = self.framing.is_title(content) || self.is_underline(content);
        if !self.framing.may_start_like_title() || !looks_like_title {
            return Some(());
        }
        if self.trials == MOST_TRIALS || self.starts_readable_part(text)? {
            self.framing.titles = Titles::None;
        }
        (self.trial, self.trials) = (None, self.trials + 1);
        Some(())
    }

    pub(super) fn is_underline(&self, line: &str) -> bool {
        let skips_titles = !matches!(self.framing.titles, Titles::None);
        skips_titles && matches!(self.state, State::Titles) && is_rule(line)
    }

    fn starts_readable_part(&mut self, text: Text<'_>) -> Option<bool> {
        let trial = self.trial.get_or_insert_with(|| {
            let framer =
                Self::new(self.framing.no_titles(), Strictness::Interactive, self.probe.clone());
            Box::new(Self { cursor: self.cursor, ..framer })
        });
        trial.scan(text);
        if let Some(header) = &trial.found.header {
            return Some(self.probe.can_read(Part::Header, &header.contents.as_case("")));
        }
        match trial.found.items.first() {
            Some(Item::Case(span)) if span.line == self.cursor.line => {
                let (original, mut scratch) = (&text.all[span.bytes.clone()], String::new());
                let case = Case::lone(original, span.line, &self.framing.tidying, &mut scratch);
                Some(self.probe.can_read(Part::Case, &case))
            }
            Some(_) => Some(false),
            None => trial.is_done().then_some(false),
        }
    }
}
