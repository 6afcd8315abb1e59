//! The puzzle, as the harness sees it.

use search_core::Dfs;
use search_core::harness::{Context, Extras, Failure, Framing, Puzzle};

use crate::explain::narrate::narrate;
use crate::explain::paint::paint;
use crate::explain::trace::Trace;
use crate::generate::generate;
use crate::model::answer::{Answer, Command};
use crate::model::crossing::Indy;
use crate::model::word::Word;
use crate::parse::{FRAMING, Parsed};
use crate::validate::validate;

/// The puzzle behind the `marcus` program. It keeps its searcher from one case to the next.
#[derive(Clone, Debug, Default)]
pub struct Marcus {
    word: Word,
    dfs: Dfs<Indy, Command>,
}

impl Marcus {
    /// The puzzle with another word, as `--word` gives.
    pub fn new(word: Word) -> Self {
        Self { word, ..Self::default() }
    }

    fn explain(&self, case: &str, tell: fn(&Trace<'_>) -> String) -> Result<String, Failure> {
        let parsed = Parsed::new(case)?;
        Ok(tell(&Trace::new(parsed.crossing(&self.word))?))
    }
}

impl Puzzle for Marcus {
    const NAME: &str = "marcus";
    const ABOUT: &str = "UVa 10452, Marcus: which steps take Indy from @ over IEHOVA to #?";
    const FRAMING: Framing = FRAMING;
    const UNSOLVABLE: &str = "no path";

    type Answer = Answer;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Answer>, Failure> {
        let parsed = Parsed::new(case)?;
        let crossing = parsed.crossing(&self.word);
        let path = cx.search(&mut self.dfs, &crossing, crossing.start)?;
        if path.is_none() {
            cx.warn(parsed.no_path(&self.word));
        }
        Ok(path.map(|path| Answer { commands: path.into_actions() }))
    }

    fn print(answer: &Answer, line: &mut String) {
        answer.write(line);
    }

    fn extras() -> Extras<Self> {
        Extras::<Self>::new()
            .version(env!("CARGO_PKG_VERSION"))
            .option("word", "WORD", "The letters to step on [default: IEHOVA]", |marcus, word| {
                word.parse().map(|word| marcus.word = word).map_err(Into::into)
            })
            .parser(|_, case| Ok(Parsed::new(case).map(drop)?))
            .validator(|marcus, case, cx| validate(&marcus.word, case, cx))
            .generator(|marcus, rng| generate(&marcus.word, rng))
            .narrator(|marcus, case| marcus.explain(case, narrate))
            .painter(|marcus, case| marcus.explain(case, paint))
    }
}
