//! Cases and headers that a scanner cuts.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use search_core::harness::{Context, Diagnostic, Failure, Framing, Puzzle, Scanner, scan, solve};

use crate::assert_reads;
use crate::echo::*;

#[test]
fn line_breaks_mean_nothing() {
    for input in ["2 A B 1 C 0 0", "2\nA\n\nB\n1\nC\n0\n0\n", "2 A\nB 1\nC 0\n0", "2 a b // 3\n1 c"]
    {
        assert_reads(Words, input, "A|B C", &[]);
    }
    assert_reads(CountedWords, "2 1 A 1\nB\n", "A B", &[]);
}

#[test]
fn what_follows_the_last_case_is_ignored_with_a_warning() {
    assert_reads(Words, "1 A 0 0 1 B\n", "A", &["1:9 warning: text after `0 0`"]);
    assert_reads(CountedWords, "1\n1 A 1 B\n", "A", &["2:5 warning: more follows"]);
    assert_reads(CountedWords, "2\n1 A\n", "A", &["1:1 error: the count is too high"]);
}

#[test]
fn a_case_that_starts_within_a_line_knows_its_place() {
    assert_reads(Words, "1 é\u{A0}2 B! C 1 D\n", "é error D", &["1:8 error: a flaw"]);
}

#[test]
fn a_case_with_no_known_end_ends_its_file() {
    let messages =
        ["2:1 error: expected a whole number", "3:1 error: the next case cannot be found"];
    assert_reads(Words, "1 A\nx\n1 B\n", "A error", &messages);
    assert_reads(
        CountedWords,
        "3\n1 A\n99999999999 B\n",
        "A error",
        &["3:14 error: expected a word, but"],
    );
}

#[test]
fn a_blank_line_may_end_a_list() {
    assert_reads(Sets, "A\nB C\n \n\nD\n", "A|B C D", &[]);

    let lists = |input: &mut Scanner| {
        input.list(3, |input| input.until_blank_line(|input| input.number::<u8>("a number")))
    };
    assert_eq!(scan("\n1\n2\n\n\n3", lists).unwrap(), [vec![1, 2], vec![3], vec![]]);
}

#[test]
fn each_reader_says_what_it_expected() {
    let error = |text, read: fn(&mut Scanner) -> Result<(), Diagnostic>| {
        scan(text, read).unwrap_err().to_string()
    };
    assert_eq!(
        error("7", |it| it.number_in(1..=3, "a room").map(drop)),
        "expected a room from 1 to 3, found `7`"
    );
    assert_eq!(
        error("a b", |it| it.until("*", |it| it.word("")).map(drop)),
        "expected `*`, but nothing follows"
    );
    assert_eq!(error("p max", |it| it.expect("p sp")), "expected `sp`, found `max`");
    assert_eq!(
        error("a b\nc", |it| it.line("a name").map(drop)),
        "expected nothing more, found `c`"
    );
}

#[test]
fn an_endless_case_is_refused_at_the_limit() {
    assert_reads(
        ShortWords,
        "1 A\n9\nBBBBBBBB\nCCCCCCCC\nD\n",
        "A",
        &["2:1 error: this case is longer"],
    );
    let messages = solve(ShortWords, b"9\n".chain(io::repeat(b'A'))).messages;
    assert!(messages.contains("limit of 16 bytes"), "{messages}");
}

#[test]
fn a_complete_case_is_answered_without_reading_on() {
    struct Broken;

    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("nothing yet"))
        }
    }
    assert_eq!(solve(Words, b"2 A\nB\n1\n".chain(Broken)).answers, "A|B\n");
}

#[test]
fn the_words_read_grow_as_the_input_does() {
    static WORDS_READ: AtomicUsize = AtomicUsize::new(0);

    #[derive(Clone)]
    struct Tallied;

    impl Puzzle for Tallied {
        const NAME: &str = "tallied";
        const ABOUT: &str = "Counts the work of its framing";
        const FRAMING: Framing = Framing::scanned(|input| {
            let words = input.until("*", |input| {
                WORDS_READ.fetch_add(1, Ordering::Relaxed);
                input.word("a word")
            });
            words.map(drop)
        });
        type Answer = usize;

        fn solve(&mut self, case: &str, _: &mut Context) -> Result<Option<usize>, Failure> {
            Ok(Some(case.len()))
        }
    }
    // One case of 8 MB, and then many on one line.
    let input = format!("{}\n", "A".repeat(999)).repeat(8000) + &"B * ".repeat(2000);
    assert_eq!(solve(Tallied, input.as_bytes()).answers.lines().count(), 2000);
    assert!(WORDS_READ.load(Ordering::Relaxed) < 6 * 10_000);
}

#[test]
fn a_header_stands_between_the_titles_and_the_count() {
    assert_reads(Headed, "Input:\n2 X\nY\n2\nA\nB\n", "A B", &["1:1 warning"]);
    assert_reads(Headed, "1 X 1\nA\n", "A", &[]);
    assert_reads(Headed, "X\n1\nA\n", "", &["1:1 error: expected a whole number"]);
}

#[test]
fn a_header_is_prepared_once_and_survives_a_panic() {
    #[derive(Clone, Default)]
    struct Greeter {
        greeting: String,
        preparations: Arc<AtomicUsize>,
    }

    impl Puzzle for Greeter {
        const NAME: &str = "greeter";
        const ABOUT: &str = "Puts the first line before each other one";
        const FRAMING: Framing =
            Framing::lines().header(|input| input.line("a greeting").map(drop));
        type Answer = String;

        fn prepare(&mut self, header: &str) -> Result<(), Failure> {
            self.preparations.fetch_add(1, Ordering::Relaxed);
            self.greeting = header.into();
            header
                .matches('!')
                .next()
                .map_or(Ok(()), |it| Err(Diagnostic::at(it, "too loud").into()))
        }

        fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
            assert_ne!(case, "panic");
            Ok(Some(format!("{}:{}-{case}", cx.case_number(), self.greeting)))
        }
    }
    let greeter = Greeter::default();
    let answers = solve(greeter.clone(), &b"hi\nA\npanic\nB\n"[..]).answers;
    assert_eq!(answers, "1:hi-A\nerror\n3:hi-B\n");
    assert_eq!(greeter.preparations.load(Ordering::Relaxed), 1);
    assert_reads(greeter, "\nhi!\nA\n", "error", &["2:3 error: too loud"]);
}
