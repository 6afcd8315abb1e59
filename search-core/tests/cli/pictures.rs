//! The pictures of `explain`, and the data of its page. `tests/page/` drives the page in a browser.

use std::process::ExitCode;

use search_core::grid::{Direction, Grid};
use search_core::harness::{self, Alphabet, Context, Failure, Framing, number, puzzle};
use search_core::{Bfs, Look, from_fn};
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

pub fn main(name: &str) -> Option<ExitCode> {
    (name == "pictures").then(|| harness::main(puzzle("pictures", Framing::paragraphs(), solve)))
}

/// A case is a maze, a number to count up to, or `double` and a number to reach.
fn solve(case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
    if case.contains('S') {
        let maze = Grid::parse(case, &Alphabet::new("cell", "█.SE<&"))?;
        let (start, end, cells) = (maze.only(b'S')?, maze.only(b'E')?, maze.chars());
        let model = cells.walk(Direction::ALL, |_, to| cells[to] != '█').with_goal(|&at| at == end);
        return Ok(cx.search(&mut Bfs::dense(), &model, start)?.map(|path| path.len()));
    }
    let goal: u8 = number(case.trim_start_matches("double "), "the goal")?;
    let moves = |&n: &u8| {
        let doubled =
            case.starts_with("double").then(|| ("<×2>", n.checked_mul(2).expect("too large")));
        [("<+1>", n + 1)].into_iter().chain(doubled)
    };
    let look = |&n: &u8| Look::table(2, [n.to_string(), "\x1B".into(), "<".into()]);
    let model = from_fn(moves).with_goal(|&n| n == goal).with_look(look);
    Ok(cx.search(&mut Bfs::new(), &model, 1)?.map(|path| path.len()))
}

fn explain(options: &str, case: &str) -> Run {
    Sandbox::new(&[]).with_fixture("pictures").feed(format!("explain {options}").trim(), case)
}

const MAZE: &str = ". S . █ .\n█ █ . E <\n";

fn a_model_on_a_grid_is_drawn_with_no_code() {
    explain("", MAZE).exits(0).shows("\n  ~Sv█.\n  ██>E<\n");
    // A cell has 32 pixels, and the route joins their centres.
    let svg = explain("--format svg", MAZE);
    svg.exits(0).shows(r#"d="M48 16L80 16L80 48L112 48""#).shows(">&lt;</text>");
    svg.shows(r#"class="wall" d="M96 0h32v32h-32zM0 32h64v32h-64z""#);
    explain("--format svg", "S█E").exits(0).shows("Found no path");
}

fn a_large_map_is_cut_around_the_route() {
    let maze = format!("{}SE{}", ".".repeat(400), ".".repeat(400));
    explain("", &maze).shows("The map is cut to rows 1 to 1 of 1, columns 352 to 451 of 802.");
}

fn a_look_gives_a_board_for_each_step_and_stays_text() {
    explain("", "2").shows("  1. \"<+1>\"\n         2 \\u{1b}\n         <\n");
    let svg = explain("--format svg", "99");
    svg.exits(0).shows("Only 24 of the 99 boards are drawn.").shows(">&lt;</text>");
    assert!(!svg.stdout.contains(['\x1B']) && !svg.stdout.contains("<+1>"));
}

fn search_in(page: &Run) -> Value {
    let (_, data) = page.exits(0).stdout.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    data["runs"][0]["searches"][0].clone()
}

/// Exploring stops at 128, where the model panics. So nothing is known of the states above the goal.
fn a_move_is_marked_only_if_its_value_is_certain() {
    let search = search_in(&explain("--format html", "double 4"));
    let moves_from = |label: &str| {
        let positions = search["positions"].as_array().unwrap();
        let moves = &positions.iter().find(|it| it[0][0] == label).unwrap()[3];
        Value::from_iter(moves.as_array().unwrap().iter().map(|it| json!([it[3], it[4]])))
    };
    assert_eq!(moves_from("2"), json!([[1, "detour"], [0, "optimal"]]));
    assert_eq!(moves_from("3"), json!([[0, "optimal"], [null, null]]));
}

fn a_page_keeps_to_its_size() {
    let maze = format!("S{0}\n{1}{0}E", ".".repeat(59), format!("{}\n", ".".repeat(60)).repeat(58));
    for size in [80_000, 150_000] {
        let page = explain(&format!("--format html --max-page-size {size}"), &maze);
        assert!((size * 9 / 10..=size).contains(&page.stdout.len()), "{}", page.stdout.len());
        assert!(search_in(&page)["playCut"].is_string());
    }
    explain("--format html --max-page-size 1KB", MAZE).exits(2).prints("").says("no page fits");
}

trials! {
    a_model_on_a_grid_is_drawn_with_no_code,
    a_large_map_is_cut_around_the_route,
    a_look_gives_a_board_for_each_step_and_stays_text,
    a_move_is_marked_only_if_its_value_is_certain,
    a_page_keeps_to_its_size,
}
