//! `analyze`, against brute force and published figures.

use std::process::ExitCode;

use search_core::grid::{Direction, Grid};
use search_core::harness::{
    self, Alphabet, Context, Failure, Framing, Rng, integer_list, number, puzzle,
};
use search_core::{AStar, Bfs, Bottleneck, Cabs, Dijkstra, Lexicographic, Look, from_fn};
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

trials! {
    every_field_agrees_with_brute_force,
    the_8_puzzle_has_its_published_figures,
    one_case_is_shown_in_detail_and_several_are_a_table,
    states_with_a_look_are_drawn,
    too_many_solutions_are_not_given_as_a_number,
    a_dead_end_can_be_a_goal,
    an_endless_space_is_stopped_with_what_is_known,
    memory_has_a_default_limit_that_counts_what_states_own,
    a_search_that_cannot_be_analysed_says_why,
    a_puzzle_that_unwraps_its_search_is_analysed_too,
    the_part_chooses_the_search,
}

pub fn main(name: &str) -> Option<ExitCode> {
    (name == "spaces").then(|| harness::main(puzzle("spaces", Framing::lines(), solve)))
}

/// A case is a verb, and for most verbs a graph: `/ STARTS / GOALS / FROM TO COST, …`.
fn solve(case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
    let [verb, starts, goals, arcs] = [0, 1, 2, 3].map(|at| case.split('/').nth(at).unwrap_or(""));
    let [starts, goals, arcs] =
        [starts, goals, arcs].map(|list| integer_list::<i32>(list, "a number"));
    let (starts, goals, arcs) = (starts?, goals?, arcs?);
    let moves =
        |&at: &i32| arcs.chunks(3).filter(move |arc| arc[0] == at).map(|arc| (arc[2], arc[1]));
    let graph = from_fn(moves).with_goal(|at| goals.contains(at));
    let priced = from_fn(moves).with_goal(|at| goals.contains(at)).with_cost(|_, &cost, _| cost);
    match verb.trim() {
        "moves" => _ = cx.search_from(&mut Bfs::new(), &graph, starts)?,
        "costs" => _ = cx.search_from(&mut AStar::new(), &priced.with_heuristic(|_| 0), starts)?,
        "query" => {
            // A query without goals comes first, and must not be taken for the search.
            cx.start(&mut Bfs::new(), &from_fn(|_: &u8| [((), 0)]), [0]).distances()?;
            _ = cx.start(&mut Dijkstra::new(), &priced, starts).optimal_paths()?;
        }
        "tenths" => {
            let model = graph.with_cost(|_, &cost, _| cost as f32 / 10.0);
            cx.search_from(&mut Dijkstra::new(), &model, starts)?;
        }
        "pairs" => {
            let model = graph.with_cost(|_, &cost, _| Lexicographic(0_u8, cost));
            cx.search_from(&mut Dijkstra::new(), &model, starts)?;
        }
        "dead ends" => {
            cx.search_from(
                &mut Bfs::new(),
                &from_fn(moves).with_goal_or_dead_end(|_| false),
                starts,
            )?;
        }
        "widest" => {
            cx.search(&mut Dijkstra::new(), &graph.with_cost(|_, &cost, _| Bottleneck(cost)), 0)?;
        }
        "richest" => _ = cx.search(&mut Cabs::new(), &priced.maximize(), 0)?,
        "insist" => _ = cx.search(&mut Bfs::new(), &graph, 0).unwrap(),
        "corridors" => {
            cx.search(&mut Dijkstra::new(), &search_core::contract(&priced, |_| false), 0)?;
        }
        "boards" => {
            let board = |&at: &i32| {
                Look::new(format!("{}o\n###", "-".repeat(at as usize))).at([0, at as usize])
            };
            cx.search_from(&mut Bfs::new(), &graph.with_look(board), starts)?;
        }
        "E.S.." => {
            // There is no way back from the last cell.
            let row = Grid::parse(verb, &Alphabet::new("cell", ".SE"))?;
            let (start, end) = (row.only(b'S')?, row.only(b'E')?);
            let model = row.walk(Direction::ALL, |from, to| to[1] > from[1] || from[1] <= 3);
            cx.search(&mut Bfs::new(), &model.with_goal(|&at| at == end), start)?;
        }
        "no search" => {}
        "endless" => {
            let line = from_fn(|&at: &i32| [((), at - 1), ((), at + 1)]);
            cx.search(&mut Bfs::new(), &line.with_goal(|at| goals.contains(at)), 0)?;
        }
        "growing" => {
            let words = from_fn(|word: &Vec<u8>| [((), [word, &[0; 1000][..]].concat())]);
            cx.search(&mut Bfs::new(), &words.with_goal(|_| false), Vec::new())?;
        }
        "tiles" => {
            let solved = [0, 1, 2, 3, 4, 5, 6, 7, 8];
            cx.search(
                &mut Bfs::new(),
                &from_fn(slides).with_goal(|&it| it == solved),
                [1, 2, 5, 3, 4, 0, 6, 7, 8],
            )?;
        }
        other => return Ok(Some(number(other, "a verb")?)),
    }
    Ok(None)
}

fn slides(&tiles: &[u8; 9]) -> impl Iterator<Item = ((), [u8; 9])> + use<> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let is_beside =
        move |&cell: &usize| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1;
    (0..9).filter(is_beside).map(move |cell| {
        let mut next = tiles;
        next.swap(cell, blank);
        ((), next)
    })
}

fn analyze(options: &str, input: &str) -> Run {
    Sandbox::new(&[]).with_fixture("spaces").feed(&format!("analyze {options}"), input)
}

const FIELDS: [&str; 8] =
    ["status", "states", "goals", "optimum", "solutions", "unwinnable", "first_trap", "hardest"];

fn fields(record: &Value) -> Value {
    FIELDS.iter().map(|&name| record[name].clone()).collect()
}

const NODES: usize = 7;
const FAR: usize = 1000;

struct Graph {
    starts: Vec<usize>,
    goals: Vec<usize>,
    /// From, to and cost. Two arcs may join the same nodes.
    arcs: Vec<[usize; 3]>,
}

impl Graph {
    fn random(rng: &mut Rng) -> Self {
        let (starts, goals, arcs) = (rng.range(1..=2), rng.range(0..=3), rng.range(4..=18));
        let mut nodes = |count| Vec::from_iter((0..count).map(|_| rng.range(0..=NODES - 1)));
        let (starts, goals) = (nodes(starts), nodes(goals));
        let arc = |_| [NODES - 1, NODES - 1, 3].map(|most| rng.range(0..=most));
        Self { starts, goals, arcs: (0..arcs).map(arc).collect() }
    }

    /// The values of `FIELDS`, by Floyd and Warshall's algorithm and by counting walks.
    fn brute_force(&self, price: fn(usize) -> usize, show: fn(usize) -> Value) -> Value {
        let arcs = self.arcs.iter().filter(|arc| !self.goals.contains(&arc[0]));
        let arcs = Vec::from_iter(arcs.map(|&[from, to, cost]| [from, to, price(cost)]));
        let all_pairs = |length: fn(usize) -> usize| {
            let mut table = [[FAR; NODES]; NODES];
            (0..NODES).for_each(|node| table[node][node] = 0);
            arcs.iter().for_each(|&[a, b, cost]| table[a][b] = table[a][b].min(length(cost)));
            for (via, a, b) in
                (0..NODES.pow(3)).map(|n| (n / NODES / NODES, n / NODES % NODES, n % NODES))
            {
                table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
            }
            table
        };
        let (costs, steps) = (all_pairs(|cost| cost), all_pairs(|_| 1));
        let depth =
            |node: usize| self.starts.iter().map(|&start| steps[start][node]).min().unwrap();
        let rest = |node: usize| {
            self.goals.iter().map(|&goal| costs[node][goal]).min().filter(|&it| it < FAR)
        };
        let reached = Vec::from_iter((0..NODES).filter(|&node| depth(node) < FAR));
        let traps = Vec::from_iter(reached.iter().copied().filter(|&node| rest(node).is_none()));
        let optimum = self.starts.iter().filter_map(|&start| rest(start)).min();

        // `walks[node][cost]` counts the walks of the current length. An optimal walk with as many
        // moves as there are nodes has a free cycle.
        let (best, mut solutions, mut is_infinite) = (optimum.unwrap_or(0), 0, false);
        let mut walks = vec![vec![0_u128; best + 1]; NODES];
        self.starts.iter().for_each(|&start| walks[start][0] = 1);
        for length in 0..3 * NODES {
            let ending =
                (0..NODES).filter(|node| self.goals.contains(node)).map(|goal| walks[goal][best]);
            let ending: u128 = ending.sum();
            (solutions, is_infinite) =
                (solutions + ending, is_infinite || ending > 0 && length >= NODES);
            let mut longer = vec![vec![0; best + 1]; NODES];
            for &[from, to, cost] in &arcs {
                (cost..=best).for_each(|total| longer[to][total] += walks[from][total - cost]);
            }
            walks = longer;
        }
        json!([
            if optimum.is_some() { "solved" } else { "unsolvable" },
            reached.len(),
            reached.iter().filter(|node| self.goals.contains(node)).count(),
            optimum.map(show),
            if is_infinite { json!("infinite") } else { json!(solutions as u64) },
            traps.len(),
            traps.iter().map(|&trap| depth(trap)).min(),
            reached.iter().filter_map(|&node| rest(node)).max().map(show),
        ])
    }
}

fn every_field_agrees_with_brute_force() {
    let mut rng = Rng::new(31);
    let graphs = Vec::from_iter((0..600).map(|_| Graph::random(&mut rng)));
    for verb in ["moves", "costs", "query", "tenths", "pairs"] {
        let line = |Graph { starts, goals, arcs }: &Graph| {
            format!("{verb}/{starts:?}/{goals:?}/{arcs:?}\n")
        };
        let records = analyze("--format json", &String::from_iter(graphs.iter().map(line)))
            .exits(0)
            .records();
        assert_eq!(records.len(), graphs.len());
        let mut kinds_of_count = std::collections::HashSet::new();
        for (graph, mut record) in graphs.iter().zip(records) {
            for name in ["optimum", "hardest"] {
                if let Some(cost) = record[name].as_f64().filter(|_| verb == "tenths") {
                    assert!((cost * 10.0 - (cost * 10.0).round()).abs() < 1e-4);
                    record[name] = json!((cost * 10.0).round() as u64);
                }
            }
            let expected = match verb {
                "moves" => graph.brute_force(|_| 1, |cost| json!(cost)),
                "pairs" => {
                    graph.brute_force(|cost| cost, |cost| json!(Lexicographic(0, cost).to_string()))
                }
                _ => graph.brute_force(|cost| cost, |cost| json!(cost)),
            };
            assert_eq!(fields(&record), expected, "{}", line(graph));
            kinds_of_count.insert(record["solutions"].to_string());
        }
        assert!(
            kinds_of_count.len() > 3
                && kinds_of_count.contains("\"infinite\"") == (verb != "moves")
        );
    }
}

/// Half of the 9! boards can be solved, and the two hardest need 31 moves.
fn the_8_puzzle_has_its_published_figures() {
    let run = analyze("", "tiles\n");
    let row = Vec::from_iter(run.exits(0).stdout.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(row, ["1", "181440", "1", "3", "1", "0", "-", "31"]);
    run.shows("Can a player get stuck? No.").shows(" 24      24047 █").shows(" 31          2 █");
}

fn one_case_is_shown_in_detail_and_several_are_a_table() {
    let case = "costs / 0 / 3 / 0 1 1, 1 3 1, 0 2 5, 2 0 7, 2 4 6\n";
    let heading =
        "case     states      goals    optimum  solutions unwinnable first trap    hardest\n";
    let row = "          5          1          2          1          1          2          9\n";
    let details = "
How hard is it? The best solution costs 2. States that can be won: 4 of 5.
Is the best solution unique? Yes.
Can a player get stuck? Yes, after 2 moves:
  start at 0
  1. 5 → 2
  2. 6 → 4
The hardest state that can still be won costs 9 to solve:
  2

cost to a goal     states
";
    let bars =
        [0, 1, 2, 9].map(|cost| format!("{cost:14}          1 {}\n", "█".repeat(40))).concat();
    analyze("", case).exits(0).prints(&format!("{heading}   1{row}{details}{bars}")).says_nothing();

    let several = format!("{case}oops\n{case}");
    let table = format!("{heading}   1{row}   2      error\n   3{row}");
    analyze("-j 2", &several)
        .exits(1)
        .shows(&format!("{table}\noptimum     the cost"))
        .says("<stdin>:2:1");
    analyze("--cases 3", &several).exits(0).prints(&format!("{heading}   3{row}{details}{bars}"));
    analyze("--format csv", &several)
        .shows("status,states,goals,optimum,solutions,unwinnable,first_trap,hardest,reason\n")
        .shows("<stdin>,1,1,solved,5,1,2,1,1,2,9,\n<stdin>,2,2,error,,,,,,,,");
    let record = &analyze("--format json", &several).records()[2];
    assert_eq!(json!([record["file"], record["case"], record["line"]]), json!(["<stdin>", 3, 3]));
}

fn states_with_a_look_are_drawn() {
    analyze("", "boards / 0 / 3 / 0 1 7, 1 3 7, 1 2 8").exits(0).shows(
        "Can a player get stuck? Yes, after 2 moves:
  start   1. 7    2. 8
  o       -o      --o
  ###     ###     ###
The hardest state that can still be won costs 2 to solve:
  o
  ###
",
    );
    analyze("", "E.S..").exits(0).shows(
        "Can a player get stuck? Yes, after 2 moves:
  start at [0, 2]
  1. Right → [0, 3]
  2. Right → [0, 4]
  E.S>X
The hardest state that can still be won costs 3 to solve:
  [0, 3]
  E.SX.
",
    );
}

fn too_many_solutions_are_not_given_as_a_number() {
    for (forks, solutions) in [(63, json!(1_u64 << 63)), (64, json!("too many"))] {
        let arcs = Vec::from_iter((0..forks).map(|at| [[at, at + 1, 1]; 2]));
        let run = analyze("--format json", &format!("moves / 0 / {forks} / {arcs:?}"));
        assert_eq!(run.exits(0).records()[0]["solutions"], solutions);
    }
}

fn a_dead_end_can_be_a_goal() {
    let run = analyze("--format json", "dead ends / 0 / / 0 1 1, 0 2 1, 2 2 1");
    assert_eq!(fields(&run.records()[0]), json!(["solved", 3, 1, 1, 1, 1, 1, 1]));
}

fn an_endless_space_is_stopped_with_what_is_known() {
    // The goal 3 closes one side of the line. The goal 1000000000 is too far to be seen.
    let input = "endless / / 3\nendless / / 1000000000\n";
    for (limit, reason) in [("--max-states 20", "states"), ("--max-memory 100KB", "memory")] {
        let records = analyze(&format!("--format json {limit}"), input).exits(1).records();
        for (record, (goals, optimum)) in records.iter().zip([(1, json!(3)), (0, Value::Null)]) {
            assert!(record["states"].as_u64() >= Some(20));
            let expected =
                json!(["stopped", record["states"], goals, optimum, null, null, null, null]);
            assert_eq!(fields(record), expected);
            assert_eq!(json!([record["partial"], record["reason"]]), json!([true, reason]));
        }
    }
    analyze("--timeout 20ms", "endless").exits(1).shows("≥").shows("?  stopped\n").shows("partial");
}

fn memory_has_a_default_limit_that_counts_what_states_own() {
    analyze("--help", "").shows("[default: 1GiB]");
    // The first n states own about 500 n² bytes.
    let record = &analyze("--format json --max-memory 5MB", "growing").exits(1).records()[0];
    assert!((50..=101).contains(&record["states"].as_u64().unwrap()), "{record}");
}

fn a_search_that_cannot_be_analysed_says_why() {
    for (case, why) in [
        ("no search", "without searching for a path"),
        ("richest", "the highest score"),
        ("corridors", "skips states"),
        ("widest", "do not add up"),
        ("costs / 0 / 1 / 0, 1, -1", "negative"),
    ] {
        let run = analyze("--format json", case);
        assert_eq!(
            run.exits(1).says("cannot be analysed").says(why).records()[0]["status"],
            "error"
        );
    }
}

fn a_puzzle_that_unwraps_its_search_is_analysed_too() {
    analyze("", "insist / / 0").exits(0).shows("unique? Yes.").says_nothing();
}

fn the_part_chooses_the_search() {
    let sandbox = Sandbox::new(&[("a.in", "far 2\ncycle far\n")]).with_fixture("pair");
    let optima = |part| {
        let records = sandbox.run(&format!("analyze a.in --format json {part}")).records();
        Value::from_iter(records.iter().map(|record| record["optimum"].clone()))
    };
    assert_eq!(
        [optima(""), optima("--part 1"), optima("--part 2")],
        [json!([10, 10]), json!([10, null]), json!([null, 10])]
    );
}
