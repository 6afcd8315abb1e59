//! `census hanoi4 DISCS` and `census sliding RxC`: the number of states at each depth, one a line.
//!
//! Both puzzles have a dense index, so a census keeps one bit for each index and two layers of
//! states. That fits the 268 million states of 14 discs in under 256 MiB.

mod hanoi;
mod sliding;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use search_core::{Bfs, Census, DenseIndex};

use hanoi::Hanoi;
use sliding::Sliding;

const USAGE: &str = "usage: census hanoi4 DISCS | census sliding RxC";

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(|word| word.display().to_string()));
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    match take_census(&arguments).and_then(|census| print(&census)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("census: {error}");
            ExitCode::FAILURE
        }
    }
}

fn take_census(arguments: &[&str]) -> Result<Census, String> {
    match *arguments {
        ["hanoi4", discs] => parse_hanoi(discs).and_then(|hanoi| count(&hanoi, hanoi.start())),
        ["sliding", size] => parse_sliding(size).and_then(|tiles| count(&tiles, tiles.start())),
        [puzzle, _] => Err(format!("there is no puzzle {puzzle:?}\n{USAGE}")),
        _ => Err(USAGE.to_owned()),
    }
}

fn parse_hanoi(discs: &str) -> Result<Hanoi, String> {
    let hanoi = discs.parse().ok().and_then(Hanoi::new);
    hanoi.ok_or_else(|| format!("DISCS must be from 0 to {}, not {discs:?}", Hanoi::MAX_DISCS))
}

fn parse_sliding(size: &str) -> Result<Sliding, String> {
    let (rows, columns) = size
        .split_once('x')
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()))
        .ok_or_else(|| format!("RxC must be rows and columns, such as 3x3, not {size:?}"))?;
    Sliding::new(rows, columns)
        .ok_or_else(|| format!("RxC must have 1 to {} cells, not {size}", Sliding::MAX_CELLS))
}

fn count<M: DenseIndex>(model: &M, start: M::State) -> Result<Census, String> {
    Bfs::dense().start(model, [start]).census().map_err(|error| error.to_string())
}

fn print(census: &Census) -> Result<(), String> {
    let lines = String::from_iter(census.counts().iter().map(|count| format!("{count}\n")));
    match io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write: {error}"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use search_core::audit::Audit;

    use super::*;

    #[test]
    fn two_discs_have_the_layers_counted_on_paper() {
        assert_eq!(take_census(&["hanoi4", "2"]).unwrap().counts(), [1, 3, 6, 6]);
    }

    #[test]
    fn every_placing_of_the_discs_is_reached() {
        for discs in 0..=7 {
            let census = take_census(&["hanoi4", &discs.to_string()]).unwrap();
            assert_eq!(census.total(), 4u64.pow(discs));
        }
    }

    #[test]
    fn the_depth_is_the_frame_stewart_number() {
        for (discs, moves) in [("1", 1), ("3", 5), ("5", 13), ("7", 25)] {
            assert_eq!(take_census(&["hanoi4", discs]).unwrap().counts().len() - 1, moves);
        }
    }

    #[test]
    fn the_most_discs_fit_a_state() {
        let hanoi = Hanoi::new(Hanoi::MAX_DISCS).unwrap();
        let census = Bfs::new().max_depth(3).start(&hanoi, [hanoi.start()]).census().unwrap();
        assert_eq!(census.counts(), [1, 3, 6, 12]);
    }

    #[test]
    fn a_square_of_four_is_a_ring_and_a_row_is_a_line() {
        assert_eq!(take_census(&["sliding", "2x2"]).unwrap().counts(), [1, 2, 2, 2, 2, 2, 1]);
        assert_eq!(take_census(&["sliding", "1x12"]).unwrap().counts(), [1; 12]);
        assert_eq!(take_census(&["sliding", "1x1"]).unwrap().counts(), [1]);
    }

    #[test]
    fn the_eight_puzzle_has_half_of_all_boards_and_two_at_depth_31() {
        let census = take_census(&["sliding", "3x3"]).unwrap();
        assert_eq!((census.total(), &census.counts()[31..]), (362_880 / 2, &[2][..]));
    }

    #[test]
    fn both_models_pass_the_audit() {
        let (hanoi, tiles) = (Hanoi::new(5).unwrap(), Sliding::new(3, 2).unwrap());
        let report = Audit::without_termination(&hanoi).dense_index().run([hanoi.start()]);
        assert!(!report.has_errors(), "{report}");
        let report = Audit::without_termination(&tiles).dense_index().run([tiles.start()]);
        assert!(!report.has_errors(), "{report}");
    }

    #[test]
    fn bad_arguments_are_named() {
        for (arguments, cause) in [
            (&["hanoi4"][..], "usage"),
            (&["hanoi3", "2"], "no puzzle \"hanoi3\""),
            (&["hanoi4", "17"], "from 0 to 16, not \"17\""),
            (&["sliding", "3"], "such as 3x3, not \"3\""),
            (&["sliding", "0x3"], "1 to 12 cells, not 0x3"),
            (&["sliding", "4x4"], "1 to 12 cells, not 4x4"),
        ] {
            let error = take_census(arguments).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
