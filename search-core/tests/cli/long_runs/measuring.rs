//! `--max-memory`, `--algorithm`, `--times` and CSV.

use super::fixture::marathon;
use crate::sandbox::{Sandbox, feed};

fn a_case_over_its_memory_is_stopped_and_gives_the_memory_back() {
    let sandbox = marathon(&[("a.in", "walk 100\nalive\nwalk 9999999\nalive\nwalk 100\n")]);
    let records = sandbox.run("a.in -j 1 --max-memory 1MiB --format json").exits(1).records();
    assert_ne!(records[1]["text"], "0", "a searcher keeps its states from case to case");
    assert_eq!(
        [&records[2]["reason"], &records[3]["text"], &records[4]["text"]],
        ["memory", "0", "100"]
    );
    // A state has 16 bytes.
    assert!((1 << 12..1 << 16).contains(&records[2]["stats"]["expanded"].as_u64().unwrap()));
    sandbox.run("a.in --max-memory lots").exits(2).says("such as 512MiB");
}

fn a_puzzle_may_offer_algorithms() {
    let sandbox = marathon(&[("a.in", "walk 40"), ("a.ans", "40")]);
    let states = |option| {
        sandbox.run(&format!("a.in --format json {option}")).records()[0]["stats"]["expanded"]
            .clone()
    };
    assert_eq!(["", "--algorithm steady", "--algorithm sprint"].map(states), [40, 40, 10]);
    sandbox.run("check a.in --max-states 20").exits(1);
    sandbox.run("check a.in --max-states 20 --algorithm sprint").exits(0);
    sandbox.run("a.in --algorithm crawl").exits(2).says("steady, sprint");
    sandbox.run("--help").shows("[default: steady]").shows("steady, sprint");

    assert!(!feed("--help", "").stdout.contains("--algorithm"));
    feed("--algorithm bfs", "say a").exits(2).says("offers no choice");
}

fn times_are_in_the_records_and_the_summary_only_on_request() {
    let sandbox = marathon(&[("a.in", "say a\nnap\noops\nnone\nsay b\nsay c\nsay d\n")]);
    let run = sandbox.run("a.in --times --stats --format json");
    let seconds =
        Vec::from_iter(run.records().iter().map(|record| record["seconds"].as_f64().unwrap()));
    assert!(seconds[1] >= 0.05);
    let mut cases = Vec::from_iter(1..=7);
    cases.sort_by(|a, b| seconds[b - 1].total_cmp(&seconds[a - 1]));
    let named = run
        .stderr
        .split_once("slowest:\n")
        .unwrap()
        .1
        .lines()
        .map(|line| line.split_once("case ").unwrap().1);
    assert_eq!(
        Vec::from_iter(named),
        Vec::from_iter(cases[..5].iter().map(|case| format!("{case} of a.in")))
    );

    let plain = sandbox.run("a.in --stats --format json");
    assert!(!plain.stdout.contains("seconds") && !plain.stderr.contains("slowest"));
    sandbox.run("a.in --times").prints(&sandbox.run("a.in").stdout).says("only with --stats");
}

const HEADER: &str = "file,case,line,status,text,expanded,generated,duplicates,seconds,reason\n";

fn csv_has_one_header_and_a_row_a_case() {
    let sandbox =
        marathon(&[("a.in", "walk 2\n\nnone\nwalk 9\noops\n"), ("b,.in", "say a \"b\", c")]);
    let a = "a.in,1,1,solved,2,2,2,0,,\na.in,2,3,unsolvable,unsolvable,0,0,0,,\n\
             a.in,3,4,stopped,stopped,5,5,0,,states\n\
             a.in,4,5,error,error,0,0,0,,\"expected a verb, found `oops`\"\n";
    let b = "\"b,.in\",1,1,solved,\"a \"\"b\"\", c\",0,0,0,,\n";
    let call = "a.in b,.in --format csv --max-states 5";
    sandbox.run(call).exits(1).prints(&[HEADER, a, b].concat());
    sandbox.run(&format!("{call} -o out")).prints("");
    assert_eq!(sandbox.read("out/b,.out"), [HEADER, b].concat());

    let timed = sandbox.feed("--format csv --times", "nap").stdout;
    assert!(timed.trim_end().rsplit(',').nth(1).unwrap().parse::<f64>().unwrap() >= 0.05);
    feed("--format csv", "#").prints(HEADER);
    let relay = sandbox.with_fixture("relay").feed("--format csv", "H\nsay a");
    relay.shows("solved,\"#1\nHa\",0");
}

fn text_stays_text_in_a_spreadsheet() {
    let input = "say =1+1\nsay +x\nsay -2+3\nsay @SUM(A1)\nsay 'a\nsay -inf\nsay -1\nsay a=b\n";
    let run = Sandbox::new(&[("=a.in", input)]).run("=a.in --format csv");
    let rows = Vec::from_iter(run.stdout.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    let texts = Vec::from_iter(rows.iter().map(|row| row[4]));
    assert_eq!(texts, ["'=1+1", "'+x", "'-2+3", "'@SUM(A1)", "''a", "'-inf", "-1", "a=b"]);
    assert_eq!(rows[0][0], "'=a.in");
}

fn a_file_name_is_no_formula_where_a_spreadsheet_splits_at_semicolons() {
    Sandbox::new(&[("a;=1+1;.in", "say a")]).run(". --format csv").shows("a;'=1+1;.in,1,1,");
}

fn no_record_holds_a_character_that_controls_a_terminal() {
    let (input, answer) = ("say a\nsay \x1B[2J\x7F\u{9B}\u{202E}é\n", "\x1B[2J\x7F\u{9B}\u{202E}é");
    feed("--format csv", input).shows(r"solved,\u{1b}[2J\u{7f}\u{9b}\u{202e}é,");
    let json = feed("--format json", input);
    assert_eq!(json.stdout.matches(r#""\u001b[2J\u007f\u009b\u202eé""#).count(), 2);
    assert_eq!(json.records()[1]["answer"], answer);

    let sandbox = Sandbox::new(&[("a.in", input)]);
    let first = sandbox.run("a.in --resume log");
    assert!(!sandbox.read("log").contains(['\u{9B}', '\u{202E}']));
    sandbox.run("a.in --resume log").prints(&first.stdout);
}

fn the_puzzles_option_wins_over_each_of_these() {
    let sandbox = Sandbox::new(&[("a.in", "a\nb\n")]).with_fixture("clashing");
    let own = "--cases x --shard x --resume x --times x --max-memory x --algorithm x --plot x";
    sandbox.run(&format!("a.in {own}")).exits(0).prints("1\n1\n").says_nothing();
    sandbox.run(&format!("a.in {own} --builtin-cases 2 --builtin-resume log")).prints("1\n");
    sandbox.run("compare log --plot x --builtin-plot a.svg").exits(0);
    assert_eq!(sandbox.list(""), ["a.in", "a.svg", "log"]);
}

/// util-linux's `script` lends the run a terminal.
#[cfg(target_os = "linux")]
fn a_terminal_shows_the_counts_and_the_longest_case_with_its_states() {
    let sandbox = marathon(&[("a.in", "walk 99999\nsay a\nsay b\nstall 3000\n")]);
    let program = std::env::current_exe().unwrap();
    let call = format!("stty cols 200; '{}' a.in -j 2 --max-states 5000", program.display());
    let mut terminal = sandbox.wrapper("script");
    terminal
        .args(["-qfc", &call, "screen"])
        .env("TERM", "xterm")
        .stdin(std::process::Stdio::piped());
    let mut child = terminal.spawn().unwrap();
    crate::sandbox::wait_until(|| {
        let screen = std::fs::read(sandbox.path("screen")).unwrap_or_default();
        let screen = String::from_utf8_lossy(&screen);
        screen.contains("3 done, 1 stopped; longest: ") && screen.contains("2,048 states on case 4")
    });
    sandbox.write("gate", "");
    child.wait().unwrap();
}

trials! {
    #[cfg(target_os = "linux")]
    a_terminal_shows_the_counts_and_the_longest_case_with_its_states,
    a_case_over_its_memory_is_stopped_and_gives_the_memory_back,
    a_puzzle_may_offer_algorithms,
    times_are_in_the_records_and_the_summary_only_on_request,
    csv_has_one_header_and_a_row_a_case,
    text_stays_text_in_a_spreadsheet,
    a_file_name_is_no_formula_where_a_spreadsheet_splits_at_semicolons,
    no_record_holds_a_character_that_controls_a_terminal,
    the_puzzles_option_wins_over_each_of_these,
}
