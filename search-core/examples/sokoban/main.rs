//! Sokoban, in the fewest pushes, for collections in the `.xsb` format.
//!
//! Each level gets a line: its pushes, and its moves in LURD notation, where a capital is a push.
//! It shows input in which spaces count, and a search whose moves are not the player's.
//!
//! | Cell | Written as |
//! | --- | --- |
//! | Wall | `#` |
//! | Floor | a space, `-` or `_` |
//! | Goal | `.` |
//! | Box | `$` or `b`; on a goal, `*` or `B` |
//! | Player | `@` or `p`; on a goal, `+` or `P` |
//!
//! A level may be run-length encoded, as in `5#|#@$.#|5#`. Blank lines, titles and comments (`;` or
//! `::`) separate the levels. A line with no wall, such as `*****` or `-`, separates two levels if
//! each side has a player. Otherwise it is a row. A level with any other sign, such as `X` for a
//! wall, is one error.
//!
//! An `.ans` file may give just the number of pushes.
//!
//! ```sh
//! cargo run --release --features harness --example sokoban -- levels.xsb --timeout 10s
//! ```

mod format;
mod level;
mod pushes;

use std::fmt;
use std::process::ExitCode;

use search_core::harness::serde::Serialize;
use search_core::harness::{
    self, Context, Diagnostic, Extras, Failure, Framing, Puzzle, Rng, replay,
};
use search_core::{AStar, Bfs};

use crate::level::Level;
use crate::pushes::{Push, Pushes, Stance};

#[derive(Clone, Default)]
struct Sokoban {
    astar: AStar<Stance, Push, u32>,
    bfs: Bfs<Stance, Push>,
}

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Solution {
    pushes: usize,
    moves: String,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pushes {
            0 => f.write_str("0"),
            pushes => write!(f, "{pushes} {}", self.moves),
        }
    }
}

impl Puzzle for Sokoban {
    const NAME: &str = "sokoban";
    const ABOUT: &str = "The fewest pushes that solve each level of a Sokoban collection";
    const FRAMING: Framing = format::FRAMING;
    const ALGORITHMS: &[&str] = &["astar", "bfs"];

    type Answer = Solution;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Solution>, Failure> {
        let level = Level::parse(case)?;
        let mut model = Pushes::new(&level)?;
        model.has_hopeless_pushes = cx.is_analyzing();
        let path = match cx.algorithm() {
            "bfs" => cx.search(&mut self.bfs, &model, model.start())?,
            _ => cx.search(&mut self.astar, &model, model.start())?,
        };
        let Some(path) = path else { return Ok(None) };
        Ok(Some(Solution { pushes: path.len(), moves: model.moves(path.actions())? }))
    }

    fn extras() -> Extras<Self> {
        Extras::new().checker(check).generator(|_, rng| Ok(generate(rng)))
    }
}

/// A random room of five by five cells, with two boxes, that can be solved.
fn generate(rng: &mut Rng) -> String {
    let (mut sokoban, mut cells) = (Sokoban::default(), *b"@$$..######              ");
    loop {
        rng.shuffle(&mut cells);
        let rows = cells.chunks(5).map(|row| format!("#{}#\n", String::from_utf8_lossy(row)));
        let level = format!("#######\n{}#######", String::from_iter(rows));
        if let Ok(Some(_)) = sokoban.solve(&level, &mut Context::default()) {
            return format!("\n{level}");
        }
    }
}

/// Accepts any moves that solve the level in the expected number of pushes. An expected answer may
/// give just that number.
fn check(_: &mut Sokoban, case: &str, answer: &str, expected: &str) -> Result<(), Failure> {
    let [(count, moves), (fewest, _)] =
        [answer, expected].map(|it| it.split_once(' ').unwrap_or((it, "")));
    if count != fewest {
        return Err(Diagnostic::expected(&format!("{fewest} pushes"), count).into());
    }
    if answer != fewest || expected != fewest {
        let level = Level::parse(case)?;
        replay(&level, level.start.clone(), moves.matches(|_| true))?;
        let pushes = moves.matches(char::is_uppercase).count();
        if pushes.to_string() != count {
            return Err(Diagnostic::at(
                moves,
                format!("the moves have {pushes} pushes, not {count}"),
            )
            .into());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    harness::main(Sokoban::default())
}

#[cfg(test)]
mod tests {
    use search_core::{Dijkstra, Successors, Termination, from_fn};

    use super::*;

    #[test]
    fn a_collection_is_read_as_it_is_distributed() {
        let input = "My levels, by #1 fan\n\n; 1\n#####\n#@  #\n##$##\n #.#\n ###\nTitle: Well\n\
                     ####\n#@*#\n####\n;3\n-####\n##$.#\n#@__#\n#####\n\n#@$#\n";
        let transcript = harness::solve(Sokoban::default(), input.as_bytes());
        assert_eq!(transcript.answers, "1 rD\n0\nunsolvable\nerror\n");
        assert!(
            transcript.messages.contains("differ in number: 1 and 0"),
            "{}",
            transcript.messages
        );
    }

    fn answers(input: &str) -> String {
        harness::solve(Sokoban::default(), input.as_bytes()).answers
    }

    #[test]
    fn generated_levels_can_be_solved() {
        let levels = String::from_iter((0..20).map(|seed| generate(&mut Rng::new(seed)) + "\n"));
        let answers = answers(&levels);
        assert_eq!(answers.lines().filter(|line| line.starts_with(char::is_numeric)).count(), 20);
    }

    #[test]
    fn a_row_needs_no_wall() {
        let level = "#######\n#@# $.#\n*     *\n*******\n";
        assert_eq!(answers(level), "1 drruR\n");
        assert_eq!(answers(&level.replace('*', "B")), "1 drruR\n");
    }

    #[test]
    fn a_line_with_no_wall_is_a_row_unless_each_side_has_a_player() {
        // The player walks through the doubtful row, to reach the box.
        for row in ["-", "_--", "  *", "3-"] {
            let level = format!("#@#\n{row}\n#$#\n#.#\n");
            assert_eq!(answers(&format!(":: ####\n{level}-\n{level}")), "1 dD\n1 dD\n", "{row}");
        }
        let wall_of_boxes = "#######\n#@$ . #\n##   ##\n *****\n##   ##\n#######\n";
        assert_eq!(answers(wall_of_boxes), "2 RR\n");
    }

    #[test]
    fn every_spelling_of_a_level_gives_the_same_answer() {
        for level in [
            "5#|#@$.#|5#",
            "5#|\n#@$.#|\n5#|",
            "2(5#|)#@$.#|2(2(#))#",
            "#####\n#pb.#\n#####",
            "--6#\n__#@$.B#\n2-6#",
        ] {
            assert_eq!(answers(&format!("{level}\n\n#@ $.#\n")), "1 R\n1 rR\n", "{level}");
        }
        assert_eq!(answers("#####\n#---#\n#Pb-#\n#####\n"), "1 urrdL\n");
    }

    #[test]
    fn titles_are_skipped() {
        for title in
            ["#1", "# 12", "#3 (b)", "7", "B", "Level #4", "### Easy ones ###", "-----", "; #@$.#"]
        {
            assert_eq!(
                answers(&format!("{title}\n#@$.#\n{title}\n#@$.#\n")),
                "1 R\n1 R\n",
                "{title}"
            );
        }
    }

    #[test]
    fn separators_and_banners_are_skipped() {
        for line in [
            "*",
            "*****",
            "* * *",
            "*-*-*-*",
            "***Easy***",
            "###Easy###",
            "*** 12 ***",
            "XXX",
            "XIX",
        ] {
            for gap in ["\n", "\n\n"] {
                assert_eq!(
                    answers(&[line, "#@$.#", line, "#@$.#"].join(gap)),
                    "1 R\n1 R\n",
                    "{line}"
                );
            }
        }
    }

    #[test]
    fn a_level_with_letters_for_walls_is_one_error() {
        assert_eq!(answers("XXXXX\nX@$ X\nX   X\nX X\nX. XXX\nXXXXX\n\n#@$.#\n"), "error\n1 R\n");
    }

    #[test]
    fn a_malformed_row_is_one_error() {
        for (row, cause) in [
            ("#@x$.#", "found `x`"),
            ("x@$.#", "found `x`"),
            ("#@xyz $.#", "found `x`"),
            ("*     x", "found `x`"),
            ("# ooo #", "found `o`"),
            ("#xyz#", "found `x`"),
            ("#@$.#3", "a cell must follow"),
            ("2(#@$.#", "has no `)`"),
            ("#@$.99999999999999999999999#", "at most"),
            ("#@$.999(999(999#))", "at most"),
        ] {
            let input = format!("#####\n{row}\n#####\n\n#@$.#\n");
            let transcript = harness::solve(Sokoban::default(), input.as_bytes());
            assert_eq!(transcript.answers, "error\n1 R\n", "{row}");
            assert!(transcript.messages.contains(cause), "{}", transcript.messages);
        }
    }

    #[test]
    fn the_checker_wants_legal_moves_and_the_expected_pushes() {
        let is_right =
            |answer, expected| check(&mut Sokoban::default(), "#@ $.#", answer, expected).is_ok();
        assert!(is_right("1 rlrR", "1 rR") && is_right("1 rR", "1") && is_right("1", "1"));
        assert!(!is_right("1 RR", "1") && !is_right("1 r", "1") && !is_right("1", "1 rR"));
        assert!(!is_right("1 rR", "2") && !is_right("2 rR", "2"));
    }

    #[test]
    fn the_pushes_are_as_few_as_a_search_of_single_steps_finds() {
        let mut solved = 0;
        for seed in 0..150 {
            let mut cells = *b"@$$..##         ";
            Rng::new(seed).shuffle(&mut cells);
            let rows = cells.chunks(4).map(|row| format!("# {} #", row.escape_ascii()));
            let case = Vec::from_iter(rows).join("\n");

            let level = Level::parse(&case).unwrap();
            let steps = from_fn(|at| Vec::from_iter(level.successors(at)))
                .with_goal(|at| level.is_terminal(at))
                .with_cost(|_, step: &char, _| usize::from(step.is_uppercase()));
            let fewest = Dijkstra::new().run(&steps, level.start.clone()).unwrap().found();
            let answer = Sokoban::default().solve(&case, &mut Context::default()).unwrap();
            assert_eq!(answer.as_ref().map(|it| it.pushes), fewest.map(|it| it.cost()), "{case}");
            if let Some(answer) = answer.map(|answer| answer.to_string()) {
                check(&mut Sokoban::default(), &case, &answer, &answer).unwrap();
                solved += 1;
            }
        }
        assert!(solved >= 10, "only {solved} levels had a solution");
    }
}
