//! The number of states at each depth, one a line, for three puzzles.
//!
//! Every number is a state of the Tower of Hanoi, so a dense census needs only one bit for each. That fits
//! the 268 million states of 14 discs in under 256 MiB. The other two puzzles use a compact search, which
//! keeps three sorted layers, and goes on in `--spill-dir` when those outgrow `--max-memory`.

mod hanoi;
mod pancakes;
mod sliding;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use search_core::{Bfs, Budget, Census, Error, Packing};

use hanoi::Hanoi;
use pancakes::Pancakes;
use sliding::Sliding;

const USAGE: &str = "usage: census (hanoi4 DISCS | sliding RxC | pancakes COUNT) \
                     [--max-depth MOVES] [--max-memory MIB] [--spill-dir DIR]";

#[derive(Default)]
struct Options<'a> {
    budget: Budget,
    folder: Option<&'a str>,
}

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
    let [puzzle, size, options @ ..] = arguments else { return Err(USAGE.to_owned()) };
    let options = parse_options(options)?;
    let census = match *puzzle {
        "hanoi4" => parse_hanoi(size).map(|hanoi| match options.folder {
            None => Bfs::dense().budget(options.budget).start(&hanoi, [hanoi.start()]).census(),
            Some(_) => count(&hanoi, hanoi.start(), options),
        }),
        "sliding" => parse_sliding(size).map(|tiles| count(&tiles, tiles.start(), options)),
        "pancakes" => parse_pancakes(size).map(|stack| count(&stack, stack.start(), options)),
        _ => Err(format!("there is no puzzle {puzzle:?}\n{USAGE}")),
    };
    census?.map_err(|error| error.to_string())
}

fn count<M: Packing + Sync>(model: &M, start: M::State, options: Options) -> Result<Census, Error> {
    let mut bfs = Bfs::compact().budget(options.budget);
    if let Some(folder) = options.folder {
        bfs = bfs.spill_to(folder);
    }
    bfs.start(model, [start]).census()
}

fn parse_options<'a>(words: &[&'a str]) -> Result<Options<'a>, String> {
    let mut options = Options::default();
    for pair in words.chunks(2) {
        let number = |word: &str| {
            word.parse::<usize>()
                .map_err(|_| format!("{} needs a whole number, not {word:?}", pair[0]))
        };
        match *pair {
            ["--max-depth", moves] => options.budget = options.budget.max_depth(number(moves)?),
            ["--max-memory", mib] => {
                options.budget = options.budget.max_memory(number(mib)?.saturating_mul(1 << 20));
            }
            ["--spill-dir", folder] => options.folder = Some(folder),
            _ => return Err(format!("cannot understand {:?}\n{USAGE}", pair.join(" "))),
        }
    }
    Ok(options)
}

fn parse_pancakes(count: &str) -> Result<Pancakes, String> {
    let pancakes = count.parse().ok().and_then(Pancakes::new);
    pancakes
        .ok_or_else(|| format!("COUNT must be from 0 to {}, not {count:?}", Pancakes::MAX_COUNT))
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

    /// The first layers of OEIS A089484.
    #[test]
    fn the_fifteen_puzzle_has_the_published_layers() {
        let census = take_census(&["sliding", "4x4", "--max-depth", "10"]).unwrap();
        assert_eq!(census.counts(), [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948]);
    }

    /// OEIS A092113.
    #[test]
    fn eight_pancakes_have_the_published_layers_on_disk() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().to_str().unwrap();
        let census =
            take_census(&["pancakes", "8", "--max-memory", "0", "--spill-dir", folder]).unwrap();
        assert_eq!(census.counts(), [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]);
    }

    #[test]
    fn the_most_pancakes_fit_a_stack() {
        let census = take_census(&["pancakes", "16", "--max-depth", "2"]).unwrap();
        assert_eq!(census.counts(), [1, 15, 15 * 14]);
    }

    #[test]
    fn every_model_passes_the_audit() {
        let (hanoi, tiles) = (Hanoi::new(5).unwrap(), Sliding::new(3, 2).unwrap());
        let report =
            Audit::without_termination(&hanoi).dense_index().packing().run([hanoi.start()]);
        assert!(!report.has_errors(), "{report}");
        let report = Audit::without_termination(&tiles).packing().run([tiles.start()]);
        assert!(!report.has_errors(), "{report}");
        let stack = Pancakes::new(5).unwrap();
        let report = Audit::without_termination(&stack).packing().run([stack.start()]);
        assert!(!report.has_errors(), "{report}");
    }

    #[test]
    fn bad_arguments_are_named() {
        for (arguments, cause) in [
            (&["hanoi4"][..], "usage"),
            (&["hanoi3", "2"], "no puzzle \"hanoi3\""),
            (&["hanoi4", "17"], "from 0 to 16, not \"17\""),
            (&["sliding", "3"], "such as 3x3, not \"3\""),
            (&["sliding", "0x3"], "1 to 16 cells, not 0x3"),
            (&["sliding", "4x5"], "1 to 16 cells, not 4x5"),
            (&["pancakes", "17"], "from 0 to 16, not \"17\""),
            (&["pancakes", "3", "--max-depth"], "cannot understand \"--max-depth\""),
            (&["pancakes", "3", "--max-memory", "2G"], "--max-memory needs a whole number"),
        ] {
            let error = take_census(arguments).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
