//! The commands on offer, and a puzzle's own options.

use crate::sandbox::{Run, Sandbox, feed};

fn a_wrong_call_exits_with_2_and_answers_nothing() {
    for arguments in ["--nope", "-j 0", "-j x", "--format svg", "--timeout soon", "--prefix"] {
        feed(arguments, "say a\n").exits(2).prints("").says("error");
    }
}

fn a_misspelt_command_gets_a_suggestion_unless_a_file_has_its_name() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("solved", "say b")]);
    for arguments in ["chekc a.in", "-j 2 chekc a.in --exact", "Check a.in"] {
        sandbox.run(arguments).exits(2).prints("").says("a similar command exists: 'check'");
    }
    sandbox.run("solved").exits(0).prints("b\n");
    sandbox.run("--prefix chekc a.in").exits(0).prints("chekca\n");
    for arguments in ["check1 a.in", "a.in chekc", "solve chekc a.in", "gone a.in"] {
        sandbox.run(arguments).exits(2).shows("a\n").says("cannot be read");
    }
}

fn an_option_of_another_command_is_named_as_such() {
    let run = feed("check a.in --format json", "");
    run.exits(2).says("'--format' is an option of other commands: solve, explain, analyze");
    assert!(!run.stderr.contains("-- --") && !feed("--nope", "").stderr.contains("-- --"));
}

fn a_number_in_another_notation_is_refused_with_an_example() {
    for option in ["--max-states", "-j", "explain --case", "generate --count", "generate --seed"] {
        feed(&format!("{option} 1e6"), "").exits(2).says("plain digits (a million is 1000000)");
    }
    feed("-j 0", "").exits(2).says("from 1 to 1024");
}

fn the_name_of_a_command_always_means_the_command() {
    let sandbox = Sandbox::new(&[("judge", "say a"), ("compare/b.in", "say b")]);
    sandbox.run("judge").exits(2).prints("").says("<ANSWERS>");
    sandbox.run("compare").exits(2).prints("").says("<RUN>");
    sandbox.run("./judge").exits(0).prints("a\n");
    sandbox.run("./compare").exits(0).prints("b\n");
}

fn help_lists_the_commands_the_puzzles_options_and_the_exit_codes() {
    let help = feed("--help", "");
    help.exits(0).shows("Does as it is told").shows("--prefix <TEXT>").shows("Exit codes");
    for command in ["solve", "check", "validate", "generate", "explain", "audit", "completions"] {
        help.shows(&format!("\n  {command} "));
        feed(&format!("{command} --help"), "").exits(0).shows("Usage:");
    }
    feed("--version", "").exits(0).prints("script 1.2.3\n");
}

fn a_command_without_its_extra_is_not_offered() {
    let sandbox = Sandbox::new(&[]).with_fixture("bare");
    for text in ["--help", "explain --help", "completions fish"].map(|it| sandbox.run(it).stdout) {
        assert!(text.contains("--case") || text.contains("explain"), "{text}");
        assert!(!["validate", "generate"].iter().any(|word| text.contains(word)), "{text}");
    }
    for arguments in ["validate", "generate", "explain --format svg", "--version"] {
        sandbox.feed(arguments, "a\n").exits(2).prints("");
    }
}

fn completions_know_the_puzzles_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        feed(&format!("completions {shell}"), "").exits(0).shows("prefix").shows("out-dir");
    }
    feed("completions tcsh", "").exits(2);
}

fn options_work_before_and_after_the_command() {
    for arguments in ["--loud --prefix p", "solve --loud --prefix p", "--loud solve --prefix=p"] {
        feed(arguments, "say a\n").exits(0).prints("pA\n");
    }
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("a.ans", "A\n")]);
    sandbox.run("-j 2 --loud check a.in").exits(0);
    sandbox.run("explain a.in --loud").shows("Answer: A");
}

fn a_value_may_be_spelt_like_a_command() {
    feed("--prefix solve", "say a\n").prints("solvea\n");
    feed("--prefix solve --loud solve", "say a\n").prints("solveA\n");
}

fn a_value_that_the_puzzle_refuses_is_a_wrong_call() {
    feed("--prefix a!", "say a\n").exits(2).prints("").says("'--prefix': too bold");
}

fn a_required_option_is_needed_for_all_but_help_and_completions() {
    let sandbox = Sandbox::new(&[("a.in", "a")]).with_fixture("demanding");
    for command in ["", "solve", "audit", "explain"] {
        sandbox.run(&format!("{command} a.in")).exits(2).says("--paths");
        assert!(
            !sandbox.run(&format!("--paths 1 {command} a.in")).says_nothing().stdout.is_empty()
        );
    }
    sandbox.run("--help").exits(0);
    sandbox.run("completions bash").exits(0);
}

fn the_puzzles_option_wins_over_a_built_in_one() {
    let sandbox = Sandbox::new(&[("a.in", "a"), ("a.ans", "1 \n")]).with_fixture("clashing");
    sandbox.run("check a.in --exact").exits(0);
    sandbox.run("check a.in --builtin-exact").exits(1);
    sandbox.run("a.in --jobs many -j 2 --help --version").exits(0).prints("1\n");
    sandbox.run("-h").exits(0).shows("--builtin-jobs");
}

fn two_options_of_one_name_are_a_fault_of_the_program() {
    let run = Sandbox::new(&[]).with_fixture("twins").feed("", "a\n");
    run.exits(2).prints("").says("`--twin`").says("fault in the program");
}

fn a_timeout_too_long_to_count_is_a_wrong_call() {
    let run = feed("--timeout 18446744073709551615s1000000000ns", "say a\n");
    assert!(!run.exits(2).says("too large").stderr.contains("panicked"));
    feed("--timeout 18446744073709551615s", "walk 1\n").exits(0).prints("1\n");
}

fn a_puzzles_option_takes_a_negative_number() {
    feed("--prefix -3", "say a\n").exits(0).prints("-3a\n");
    feed("--prefix -1.5 solve", "say a\n").exits(0).prints("-1.5a\n");
    feed("--prefix --loud", "say a\n").exits(2);
}

fn threads_follow_the_option_then_the_environment_up_to_a_few_a_core() {
    let sandbox = Sandbox::new(&[("a.in", "threads")]);
    let threads = |arguments: &str, variable: &str| {
        let run = Run::of(sandbox.command(arguments).env("RAYON_NUM_THREADS", variable));
        run.stdout.trim().parse::<usize>().unwrap()
    };
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!([threads("a.in", "3"), threads("a.in -j 5", "3")], [3, 5]);
    assert_eq!([threads("a.in", "0"), threads("a.in", "many")], [cores; 2]);
    assert_eq!(threads("a.in -j 1024", ""), (4 * cores).clamp(8, 1024));
}

#[cfg(unix)]
fn bash_completes_a_command_of_a_program_with_a_hyphen() {
    let sandbox = Sandbox::new(&[]).with_fixture("bare");
    sandbox.write("script", sandbox.run("completions bash").stdout);
    let tab = "source ./script; read -ra spec < <(complete -p line-counter); \
        COMP_WORDS=(line-counter check --exa); COMP_CWORD=2; \
        ${spec[${#spec[@]}-2]} line-counter --exa check; echo ${COMPREPLY[@]}";
    Run::of(sandbox.wrapper("bash").args(["-c", tab])).prints("--exact\n");
}

fn zsh_looks_for_the_command_in_the_first_word() {
    feed("completions zsh", "")
        .shows("case $line[1] in\n            (^(check|")
        .shows("; _files}")
        .shows("-A '-*' :");
}

trials! {
    a_misspelt_command_gets_a_suggestion_unless_a_file_has_its_name,
    an_option_of_another_command_is_named_as_such,
    a_number_in_another_notation_is_refused_with_an_example,
    the_name_of_a_command_always_means_the_command,
    a_timeout_too_long_to_count_is_a_wrong_call,
    a_puzzles_option_takes_a_negative_number,
    threads_follow_the_option_then_the_environment_up_to_a_few_a_core,
    #[cfg(unix)]
    bash_completes_a_command_of_a_program_with_a_hyphen,
    zsh_looks_for_the_command_in_the_first_word,
    a_wrong_call_exits_with_2_and_answers_nothing,
    help_lists_the_commands_the_puzzles_options_and_the_exit_codes,
    a_command_without_its_extra_is_not_offered,
    completions_know_the_puzzles_options,
    options_work_before_and_after_the_command,
    a_value_may_be_spelt_like_a_command,
    a_value_that_the_puzzle_refuses_is_a_wrong_call,
    a_required_option_is_needed_for_all_but_help_and_completions,
    the_puzzles_option_wins_over_a_built_in_one,
    two_options_of_one_name_are_a_fault_of_the_program,
}
