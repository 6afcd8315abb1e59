//! The puzzle, as the harness sees it.

use search_core::Walk;
use search_core::harness::{Context, Extras, Failure, Framing, Puzzle};

use crate::explain::narrate::narrate;
use crate::explain::paint::paint;
use crate::generate::generate;
use crate::model::answer::Answer;
use crate::model::cavern::Cavern;
use crate::model::chase::Positions;
use crate::parse::{FRAMING, Parser};
use crate::validate::validate;

/// The puzzle behind the `minotaur` program. It keeps its graph from one case to the next.
#[derive(Clone, Debug, Default)]
pub struct Minotaur {
    parser: Parser,
    walk: Walk<Positions, Cavern>,
}

impl Puzzle for Minotaur {
    const NAME: &str = "minotaur";
    const ABOUT: &str = "UVa 168, Theseus and the Minotaur: where are the candles, and the trap?";
    const FRAMING: Framing = FRAMING;

    type Answer = Answer;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Answer>, Failure> {
        let case = self.parser.parse(case)?;
        Ok(Some(case.play(|chase, from, steps| cx.walk(&mut self.walk, chase, from, steps))?))
    }

    fn print(answer: &Answer, line: &mut String) {
        _ = answer.write(line);
    }

    fn extras() -> Extras<Self> {
        Extras::<Self>::new()
            .version(env!("CARGO_PKG_VERSION"))
            .parser(|minotaur, case| Ok(minotaur.parser.parse(case).map(drop)?))
            .validator(|minotaur, case, cx| validate(&mut minotaur.parser, case, cx))
            .generator(|_, rng| Ok(generate(rng)))
            .narrator(|minotaur, case| Ok(narrate(minotaur.parser.parse(case)?)))
            .painter(|minotaur, case| Ok(paint(minotaur.parser.parse(case)?)))
    }
}
