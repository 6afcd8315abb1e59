//! `validate`, and `generate`, whose output it must accept.

use crate::sandbox::{Sandbox, feed};

fn fixture(name: &'static str) -> Sandbox {
    Sandbox::new(&[]).with_fixture(name)
}

fn each_untidy_form_is_one_breach_with_its_place() {
    let breaches = [
        ("1\n1 1\n\nA\n", "3:1", "blank"),
        ("1\n1 1\nA\n\n", "4:1", "blank"),
        ("1\n1 1\n A\n", "3:1", "starts with white space"),
        ("1\n1 1\nA \n", "3:2", "ends with white space"),
        ("1\n1\t1\nA\n", "2:2", "not a plain space"),
        ("1\n1  1\nA\n", "2:2", "more than one space"),
        ("1\n1 2\nAb\n", "3:2", "upper case"),
        ("1\n1 1\r\nA\r\n", "2:4", "CR"),
        ("1\n1 1\nA", "3:2", "no line end"),
        ("\u{FEFF}1\n1 1\nA\n", "1:1", "byte-order mark"),
        ("INPUT\n1\n1 1\nA\n", "1:1", "title"),
        ("1 1\nA\n", "1:1", "number of cases is missing"),
        ("01\n1 1\nA\n", "1:1", "leading zero"),
        ("2\n1 1\nA\n", "1:1", "too high"),
        ("1\n1 1\nA\n1 1\nA\n", "4:1", "more follows"),
    ];
    for (input, place, cause) in breaches {
        let run = fixture("counted").feed("validate", input);
        run.exits(1).prints("INVALID  <stdin>: 1 error\n");
        run.says(&format!("<stdin>:{place}\n")).says(cause);
    }
}

fn the_terminator_must_be_there_and_be_last() {
    feed("validate", "say a\n#\n").exits(0).prints("valid    <stdin>: 1 case\n").says_nothing();
    feed("validate", "say a\n").exits(1).says("must end with a line `#`");
    feed("validate", "say a\n#\nsay b\n").exits(1).says("<stdin>:3:1");
    feed("validate", "say a\n#\n#\n").exits(1).says("<stdin>:3:1");
}

fn a_breach_deep_in_a_large_file_has_its_place() {
    let input = "say a\n".repeat(30_000) + "say b\r\n#\n";
    feed("validate", input).exits(1).says("<stdin>:30001:6").shows("1 error");
}

fn the_puzzles_errors_and_warnings_are_breaches_even_when_quiet() {
    feed("validate -q", "warn\noops\n#\n").exits(1).shows("2 errors").says("error: take care");
}

fn kattis_gets_42_and_43_but_still_2_for_a_missing_file() {
    feed("validate --kattis", "say a\n#\n").exits(42);
    feed("validate --kattis", "say a\n").exits(43);
    feed("validate --kattis", "").exits(43);
    feed("validate --kattis gone.in", "").exits(2);
}

fn only_kattis_may_pass_further_arguments() {
    let call = "validate --kattis small max_n=5 -qj 1 --eps 0.5 -x";
    feed(call, "say a\n#\n").exits(42).says("ignored: small max_n=5 --eps 0.5 -x\n");
    feed(call, "say a\n").exits(43);
    for call in ["validate small", "validate --eps 0.5", "validate --kattis gone/cases"] {
        feed(call, "say a\n#\n").exits(2);
    }
}

fn an_unknown_argument_makes_kattis_validate_standard_input() {
    let sandbox = Sandbox::new(&[("sample.in", "say a\n#\n")]);
    sandbox.feed("validate --kattis sample.in", "junk").exits(42).says_nothing();
    for arguments in ["--reference sample.in", "sample.in small"] {
        let call = format!("validate --kattis {arguments}");
        sandbox.feed(&call, "junk").exits(43).says(&format!("ignored: {arguments}\n"));
        sandbox.feed(&call, "say b\n#\n").exits(42);
    }
}

fn generated_cases_are_framed_as_validate_demands() {
    let framed = [
        ("counted", 2, "2\n1 2\nAB\n1 2\nAB\n"),
        ("counted", 0, "0\n"),
        ("paragraphs", 2, "1 2\nAB\n\n1 2\nAB\n"),
        ("file", 1, "1 2\nAB\n"),
        ("script", 0, "#\n"),
    ];
    for (name, count, text) in framed {
        fixture(name).run(&format!("generate --count {count}")).exits(0).prints(text);
        fixture(name).feed("validate", text).exits(0);
    }
}

fn a_count_that_no_valid_file_has_is_refused() {
    fixture("file").run("generate --count 2").exits(2).prints("");
    fixture("endless").run("generate --count 0").exits(2).prints("");
}

/// The expected values are the published first outputs of SplitMix64.
fn a_seed_gives_the_same_bytes_everywhere() {
    let expected = format!("say {}\nsay {}\n#\n", 0xE220A8397B1DCDAF_u64, 0x6E789E6AA1B965F4_u64);
    feed("generate --seed 0 --count 2", "").prints(&expected);
    assert_ne!(feed("generate --seed 1 --count 2", "").stdout, expected);

    let many = feed("generate --seed 5 --count 9000", "").stdout;
    feed("validate", many).exits(0).shows("9000 cases");
}

trials! {
    each_untidy_form_is_one_breach_with_its_place,
    the_terminator_must_be_there_and_be_last,
    a_breach_deep_in_a_large_file_has_its_place,
    the_puzzles_errors_and_warnings_are_breaches_even_when_quiet,
    kattis_gets_42_and_43_but_still_2_for_a_missing_file,
    only_kattis_may_pass_further_arguments,
    an_unknown_argument_makes_kattis_validate_standard_input,
    generated_cases_are_framed_as_validate_demands,
    a_count_that_no_valid_file_has_is_refused,
    a_seed_gives_the_same_bytes_everywhere,
}
