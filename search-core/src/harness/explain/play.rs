//! The positions of the page's view "Play": the states near the solution, and what each move is worth.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::film::{Film, Rows, figure};
use super::graph::{Appraisal, Graph, Remaining, Space};
use crate::harness::panics;
use crate::harness::parse::counted;

/// Far more states are explored than a page can hold, because that tells the value of more moves.
const MOST_STATES: usize = 300_000;
const MOST_MOVES: usize = 3_000_000;
/// The size of a state is guessed from the length of its `Debug` text.
const MOST_BYTES: usize = 200 << 20;
/// A position takes at least this much of the page.
const BYTES_PER_POSITION: usize = 60;
/// These many states are explored however long that takes.
const FEWEST_STATES: usize = 1000;

/// How long a case may spend on exploring, over all its searches.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// `space` must have found the solution's states, in their order, or else just the start.
pub fn record(film: &mut Film, space: &mut dyn Space, room: usize, patience: &mut Duration) {
    let (began, named) = (Instant::now(), room / BYTES_PER_POSITION);
    let most = MOST_STATES.min(MOST_BYTES / (1 + format!("{:?}", space.describe(0).0).len()));
    let graph = Graph::explore(space, named, &|graph| {
        let has_time = graph.nodes.len() < FEWEST_STATES || began.elapsed() < *patience;
        graph.found < most && graph.targets.len() < MOST_MOVES && has_time
    });
    *patience = patience.saturating_sub(began.elapsed());
    let appraisal = space.appraise(&graph);

    film.begin_list();
    film.positions = Rows::new(room);
    for state in 0..graph.found.min(named) {
        let Ok(row) = panics::catch(|| position(film, space, &graph, appraisal.as_ref(), state))
        else {
            break;
        };
        film.positions.push(&row);
        if !film.positions.has_room() || !film.can_read_more() {
            break;
        }
    }
    let explored = counted(graph.nodes.len() as u64, "state");
    film.play_note = match (appraisal, graph.is_whole()) {
        (None, _) => {
            "Moves are not marked, because the search does not look for a least sum of costs."
                .into()
        }
        (Some(_), true) => {
            format!("The puzzle has {explored}, and the value of every move is known.")
        }
        (Some(_), false) => format!(
            "The puzzle is too large to solve for every state: {explored} were explored. \
             A move is marked only if its value is certain."
        ),
    };
    film.all_positions = graph.found;
}

/// A `Position` of `page/data.d.ts`.
fn position(
    film: &mut Film,
    space: &dyn Space,
    graph: &Graph,
    appraisal: Option<&Appraisal>,
    state: usize,
) -> Value {
    let (debug, look) = space.describe(state);
    let (scene, node) = (film.scene(debug, look), graph.nodes.get(state));
    let moves = node.map(|node| {
        let mut looks =
            if node.is_goal { Vec::new() } else { space.looks_after(state) }.into_iter();
        Vec::from_iter(node.edges.clone().map(|edge| {
            let (to, cost) =
                (graph.targets[edge], figure(space.cost(edge).map(ToString::to_string)));
            let mark = appraisal.and_then(|it| mark(it, state, edge, to));
            let mut row = vec![
                json!(graph.actions[edge]),
                cost,
                to.into(),
                remaining(appraisal, to),
                mark.into(),
            ];
            let ((debug, usual), own) = (space.describe(to), looks.next().flatten());
            if own != usual {
                let scene = film.scene(debug, own);
                row.push(film.json(&scene));
            }
            row
        }))
    });
    json!([
        film.json(&scene),
        remaining(appraisal, state),
        node.is_some_and(|node| node.is_goal),
        moves
    ])
}

fn remaining(appraisal: Option<&Appraisal>, state: usize) -> Value {
    match appraisal.map(|it| &it.remaining[state]) {
        Some(Remaining::Cost(cost)) => figure(Some(cost.clone())),
        Some(Remaining::NoWay) => false.into(),
        Some(Remaining::Unknown) | None => Value::Null,
    }
}

fn mark(appraisal: &Appraisal, from: usize, edge: usize, to: usize) -> Option<&'static str> {
    match (&appraisal.remaining[from], &appraisal.remaining[to]) {
        (_, Remaining::NoWay) => Some("trap"),
        (Remaining::Cost(_), Remaining::Cost(_)) if appraisal.is_best[edge] => Some("optimal"),
        (Remaining::Cost(_), Remaining::Cost(_)) => Some("detour"),
        _ => None,
    }
}
