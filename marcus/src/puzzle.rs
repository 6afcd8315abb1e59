//! The puzzle, as the harness sees it.

use search_core::Dfs;
use search_core::harness::{Context, Diagnostic, Extras, Failure, Framing, Puzzle};

use crate::crossing::Indy;
use crate::generate::generate;
use crate::narrate::narrate;
use crate::paint::paint;
use crate::parse::{Parsed, stray_hint};
use crate::story::{Story, place};
use crate::validate::validate;
use crate::{Answer, Command, Word};

/// The puzzle behind the `marcus` program. It keeps its searcher from one case to the next.
#[derive(Clone, Debug, Default)]
pub struct Marcus {
    pub(crate) word: Word,
    dfs: Dfs<Indy, Command>,
}

impl Marcus {
    /// The puzzle with another word, as `--word` gives.
    pub fn new(word: Word) -> Self {
        Self { word, ..Self::default() }
    }

    fn explain(&self, case: &str, tell: fn(&Story<'_>) -> String) -> Result<String, Failure> {
        let parsed = Parsed::new(case)?;
        Ok(tell(&Story::new(parsed.crossing(&self.word))?))
    }

    #[cold]
    pub(crate) fn stuck(&self, parsed: &Parsed<'_>) -> Diagnostic {
        let indy = parsed.crossing(&self.word).furthest();
        let (at, lacking) = (place(indy.stone()), char::from(self.word.stones()[indy.steps()]));
        let message = format!("no path: Indy gets stuck at {at}, with no `{lacking}` to step on");
        Diagnostic::at(parsed.grid.source(indy.stone()), message)
    }
}

impl Puzzle for Marcus {
    const NAME: &str = "marcus";
    const ABOUT: &str = "UVa 10452, Marcus: which steps take Indy from @ over IEHOVA to #?";
    const FRAMING: Framing =
        Framing::grids().counted().ignore_case().skip_prose().stray_hint(stray_hint);
    const UNSOLVABLE: &str = "no path";

    type Answer = Answer;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Answer>, Failure> {
        let parsed = Parsed::new(case)?;
        let crossing = parsed.crossing(&self.word);
        let path = cx.search(&mut self.dfs, &crossing, crossing.start)?;
        if path.is_none() {
            cx.warn(self.stuck(&parsed));
        }
        Ok(path.map(|path| Answer { commands: path.into_actions() }))
    }

    fn print(answer: &Answer, line: &mut String) {
        answer.print(line);
    }

    fn extras() -> Extras<Self> {
        Extras::<Self>::new()
            .version(env!("CARGO_PKG_VERSION"))
            .option("word", "WORD", "The letters to step on [default: IEHOVA]", |marcus, word| {
                word.parse().map(|word| marcus.word = word).map_err(Into::into)
            })
            .validator(validate)
            .generator(|marcus, rng| generate(&marcus.word, rng))
            .narrator(|marcus, case| marcus.explain(case, narrate))
            .painter(|marcus, case| marcus.explain(case, paint))
    }
}
