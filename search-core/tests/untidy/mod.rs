//! What every puzzle promises about untidy files. The puzzles' crates use this module too.

pub mod forms;
pub mod pieces;

use forms::{Encoding, Leeway, damaged, untidy};
use pieces::Pieces;
use search_core::harness::{Puzzle, Rng, Transcript, solve};

/// One test for each promise. `large_file` and each of `errors_at` is a number of cases.
macro_rules! promises {
    ($subject:expr, large_file: $large:expr, errors_at: $depths:expr) => {
        #[test]
        fn any_mix_of_untidy_forms_gives_the_clean_answers() {
            $subject.assert_untidy_forms_change_nothing();
        }

        #[test]
        fn the_transcript_does_not_depend_on_how_the_bytes_arrive() {
            $subject.assert_arrival_changes_nothing();
            $subject.assert_large_files_read_like_small_ones($large);
        }

        #[test]
        fn arbitrary_bytes_never_panic() {
            $subject.assert_no_bytes_cause_a_panic();
        }

        #[test]
        fn an_error_has_its_place_in_every_encoding_and_at_any_depth() {
            for cases in $depths {
                $subject.assert_errors_keep_their_place(cases);
            }
        }
    };
}
pub(crate) use promises;

/// A puzzle, and a way to write its input.
pub struct Subject<P> {
    pub puzzle: P,
    /// A tidy file of this many cases, none of which earns a message.
    pub clean: fn(usize, &mut Rng) -> String,
    pub leeway: Leeway,
}

impl<P: Puzzle> Subject<P> {
    pub fn assert_untidy_forms_change_nothing(&self) {
        for seed in 0..200 {
            let rng = &mut Rng::new(seed);
            let clean = (self.clean)(rng.range(1..=6), rng);
            self.assert_same_answers(&clean, &untidy(&clean, self.leeway, rng), seed);
        }
    }

    pub fn assert_arrival_changes_nothing(&self) {
        for seed in 0..60 {
            let rng = &mut Rng::new(seed);
            let bytes = untidy(&(self.clean)(rng.range(1..=4), rng), self.leeway, rng);
            let bytes = if rng.one_in(3) { bytes } else { damaged(bytes, rng) };
            let whole = self.solve(&bytes);
            for longest in [1, 7, 100] {
                let pieces = Pieces::new(&bytes, longest, seed);
                assert_eq!(solve(self.puzzle.clone(), pieces), whole, "{}", bytes.escape_ascii());
            }
        }
    }

    /// `cases` should fill over 16 KiB.
    pub fn assert_large_files_read_like_small_ones(&self, cases: usize) {
        for seed in 0..4 {
            let rng = &mut Rng::new(seed);
            let clean = (self.clean)(cases, rng);
            assert!(clean.len() > 16 << 10, "{} bytes are too few", clean.len());
            let bytes = untidy(&clean, self.leeway, rng);
            self.assert_same_answers(&clean, &bytes, seed);

            let bytes = damaged(if seed % 2 == 0 { clean.into() } else { bytes }, rng);
            let in_pieces = solve(self.puzzle.clone(), Pieces::new(&bytes, 999, seed));
            assert!(in_pieces == self.solve(&bytes), "seed {seed}");
        }
    }

    pub fn assert_no_bytes_cause_a_panic(&self) {
        for seed in 0..300 {
            let rng = &mut Rng::new(seed);
            let bytes = match seed % 4 {
                0 => (0..rng.range(0..=200)).map(|_| rng.next_u64() as u8).collect(),
                1 => damaged(untidy(&(self.clean)(3, rng), self.leeway, rng), rng),
                _ => damaged((self.clean)(3, rng).into(), rng),
            };
            let Transcript { messages, is_success, .. } = self.solve(&bytes);
            let context = format!("{}\n{messages}", bytes.escape_ascii());
            let is_raw = |each: char| each.is_control() && each != '\n' || each == '\u{202E}';
            assert!(!messages.contains("panicked") && !messages.contains(is_raw), "{context}");
            assert_eq!(is_success, !messages.lines().any(|line| line.starts_with("error")));
        }
    }

    /// Puts a `!` in place of the last letter of a file, which must make its case malformed.
    pub fn assert_errors_keep_their_place(&self, cases: usize) {
        let mut text = (self.clean)(cases, &mut Rng::new(1));
        let at = text.rfind(|each: char| each.is_ascii_uppercase()).unwrap();
        text.replace_range(at..=at, "!");
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        text.insert_str(line_start, "\t\u{A0}");
        let (line, column) = (text[..line_start].lines().count() + 1, at - line_start + 3);

        for (encoding, line_end) in Encoding::ALL.into_iter().zip(["\n", "\r", "\r\n", "\n"]) {
            let Transcript { answers, messages, .. } =
                self.solve(&encoding.encode(&text.replace('\n', line_end)));
            assert_eq!(places(&messages), [format!("{line}:{column}")], "{encoding:?}");
            assert_eq!(answers.lines().position(|answer| answer == "error"), Some(cases - 1));
        }
    }

    fn assert_same_answers(&self, clean: &str, bytes: &[u8], seed: u64) {
        let [expected, actual] = [clean.as_bytes(), bytes].map(|bytes| self.solve(bytes));
        let context = format!("seed {seed}: {:.900}", bytes.escape_ascii().to_string());
        assert_eq!(actual.messages, "", "{context}");
        assert!(!actual.answers.is_empty() && actual == expected, "{context}");
    }

    fn solve(&self, bytes: &[u8]) -> Transcript {
        solve(self.puzzle.clone(), bytes)
    }
}

/// The `LINE:COLUMN` of each message.
pub fn places(messages: &str) -> Vec<&str> {
    messages.lines().filter_map(|line| line.trim_start().strip_prefix("--> <input>:")).collect()
}
