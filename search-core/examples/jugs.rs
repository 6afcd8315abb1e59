//! `jugs [FIRST SECOND WANTED]`: measures water with two unmarked jugs, in the fewest moves.

use std::io::{self, ErrorKind, Write};
use std::{env, error::Error, process::ExitCode};

use search_core::{Bfs, Successors, Termination};

struct Jugs {
    sizes: [u16; 2],
    wanted: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Successors for Jugs {
    // The litres in each jug. Any `Clone + Eq + Hash` type is a `State`.
    type State = [u16; 2];
    type Action = Move;

    fn successors(&self, &litres: &[u16; 2]) -> impl IntoIterator<Item = (Move, [u16; 2])> {
        [(0, 1), (1, 0)].into_iter().flat_map(move |(jug, other)| {
            let [mut filled, mut emptied, mut poured] = [litres; 3];
            let flow = litres[jug].min(self.sizes[other] - litres[other]);
            (filled[jug], emptied[jug]) = (self.sizes[jug], 0);
            (poured[jug], poured[other]) = (litres[jug] - flow, litres[other] + flow);
            [(Move::Fill(jug), filled), (Move::Empty(jug), emptied), (Move::PourFrom(jug), poured)]
        })
    }
}

impl Termination for Jugs {
    fn is_terminal(&self, litres: &[u16; 2]) -> bool {
        litres.contains(&self.wanted)
    }
}

fn solve(arguments: &[String]) -> Result<String, Box<dyn Error>> {
    let litres =
        |text: &str| text.parse().map_err(|_| format!("{text:?} is not 0 to 65535 litres"));
    let jugs = match arguments {
        [] => Jugs { sizes: [3, 5], wanted: 4 },
        [a, b, wanted] => Jugs { sizes: [litres(a)?, litres(b)?], wanted: litres(wanted)? },
        _ => return Err("usage: jugs [FIRST SECOND WANTED]".into()),
    };
    let Some(path) = Bfs::new().run(&jugs, [0, 0])?.found() else {
        return Ok("impossible\n".into());
    };
    let steps = path.actions().iter().zip(&path.states()[1..]);
    Ok(steps.map(|(action, litres)| format!("{action:?} leaves {litres:?}\n")).collect())
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(|word| word.display().to_string()));
    match solve(&arguments).map(|answer| io::stdout().write_all(answer.as_bytes())) {
        Err(error) => eprintln!("jugs: {error}"),
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => eprintln!("jugs: {error}"),
        Ok(_) => return ExitCode::SUCCESS,
    }
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    fn solve(arguments: &str) -> String {
        let arguments = Vec::from_iter(arguments.split_whitespace().map(String::from));
        super::solve(&arguments).unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn four_litres_from_three_and_five_take_six_moves() {
        assert_eq!(solve("3 5 4").lines().count(), 6);
        assert!(solve("").ends_with("PourFrom(1) leaves [3, 4]\n"));
    }

    #[test]
    fn only_multiples_of_the_common_divisor_can_be_measured() {
        for wanted in 1..=12 {
            let is_possible = wanted % 3 == 0 && wanted <= 9;
            assert_eq!(solve(&format!("6 9 {wanted}")) != "impossible\n", is_possible, "{wanted}");
        }
    }

    #[test]
    fn bad_arguments_are_named() {
        assert_eq!(solve("3 five 4"), "\"five\" is not 0 to 65535 litres");
        assert!(solve("3 5").starts_with("usage"));
    }
}
