//! UVa 429, Word Transformation: the fewest one-letter changes between two words of a dictionary.
//!
//! It shows lists that end at a marker or at a blank line, and several searches in one case.
//!
//! The answer is `-1` if no chain of words exists, which never happens in the judge's data.
//!
//! ```sh
//! echo 1 cold cord card '*' cold card | cargo run --features harness --example words
//! ```

use std::fmt::Write;
use std::process::ExitCode;

use search_core::harness::{
    self, Context, Diagnostic, Failure, Framing, Layout, Puzzle, Scanner, scan,
};
use search_core::{Bfs, from_fn};

struct Set<'a> {
    dictionary: Vec<&'a str>,
    queries: Vec<[&'a str; 2]>,
}

impl<'a> Set<'a> {
    fn read(input: &mut Scanner<'a>) -> Result<Self, Diagnostic> {
        let dictionary = input.until("*", |input| input.word("a word"))?;
        let queries = input
            .until_blank_line(|input| Ok([input.word("a start")?, input.word("a target")?]))?;
        Ok(Self { dictionary, queries })
    }
}

fn differ_in_one_letter(a: &str, b: &str) -> bool {
    a.chars().count() == b.chars().count()
        && a.chars().zip(b.chars()).filter(|(a, b)| a != b).count() == 1
}

#[derive(Clone)]
struct Words;

impl Puzzle for Words {
    const NAME: &str = "words";
    const ABOUT: &str = "UVa 429, Word Transformation: the length of the shortest word ladder";
    const FRAMING: Framing = Framing::scanned(|input| Set::read(input).map(drop)).counted();
    const LAYOUT: Layout = Layout::lines().blank_between();

    type Answer = String;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        let Set { dictionary, queries } = scan(case, Set::read)?;
        let (mut bfs, mut lines) = (Bfs::new(), String::new());
        for [from, to] in queries {
            let ladder = from_fn(|&word: &&str| {
                let neighbours =
                    dictionary.iter().filter(move |next| differ_in_one_letter(word, next));
                neighbours.map(|&next| ((), next))
            });
            _ = match cx.search(&mut bfs, &ladder.with_goal(|&word| word == to), from)? {
                Some(path) => writeln!(lines, "{from} {to} {}", path.len()),
                None => writeln!(lines, "{from} {to} -1"),
            };
        }
        Ok(Some(lines))
    }
}

fn main() -> ExitCode {
    harness::main(Words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_is_the_judges() {
        let input = "2\n\ncold\ncord\ncard\nward\nwarm\nwar\n*\ncold warm\ncard card\nwar warm\n\n\
                     ab\ncb\ncd\nad\n*\nab cd\n";
        let transcript = harness::solve(Words, input.as_bytes());
        assert_eq!(transcript.answers, "cold warm 4\ncard card 0\nwar warm -1\n\nab cd 2\n");
        assert_eq!(transcript.messages, "");
    }
}
