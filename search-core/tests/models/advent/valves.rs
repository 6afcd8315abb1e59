//! Release the most pressure. A tunnel takes a minute, and so does opening a valve (2022, day 16).

use search_core::{BranchAndBound, Error, contract, from_fn};

use crate::dice::Dice;

const MINUTES: u32 = 30;

struct Room {
    /// The pressure that the room's valve releases in each minute, once it is open.
    flow: u32,
    tunnels: Vec<usize>,
}

fn most_pressure(rooms: &[Room]) -> Result<Option<u32>, Error> {
    let cave = from_fn(|&at: &usize| rooms[at].tunnels.iter().map(|&to| ((), to)));
    let valves = contract(&cave.with_goal(|_| false), |&at| rooms[at].flow > 0).table([0])?;
    let minutes = &valves.costs()?;

    // A move walks to a closed valve and opens it. The action is all that the valve will release.
    let plan = from_fn(|&(at, left, open): &(usize, u32, u64)| {
        let closed = valves.states().iter().enumerate().filter(move |(to, _)| open >> to & 1 == 0);
        closed.filter_map(move |(to, &room)| {
            let left = left.checked_sub(minutes[at][to]? + 1)?;
            Some((left * rooms[room].flow, (to, left, open | 1 << to)))
        })
    })
    .acyclic()
    .with_cost(|_, &pressure, _| pressure)
    .with_goal_or_dead_end(|_| false)
    .maximize();
    Ok(BranchAndBound::new().run(&plan, (0, MINUTES, 0))?.found().map(|path| path.cost()))
}

/// Works backwards minute by minute. Only the first `valves` rooms may have a flow.
fn by_the_minute(rooms: &[Room], valves: usize) -> u32 {
    let mut best = vec![vec![0; 1 << valves]; rooms.len()];
    for left in 0..MINUTES {
        let value = |at: usize, open: usize| {
            let walks = rooms[at].tunnels.iter().map(|&to| best[to][open]);
            let is_closed = at < valves && open >> at & 1 == 0;
            let opening = is_closed.then(|| left * rooms[at].flow + best[at][open | 1 << at]);
            walks.chain(opening).max().unwrap_or(0)
        };
        let row = |at| (0..1 << valves).map(|open| value(at, open)).collect();
        best = (0..rooms.len()).map(row).collect();
    }
    best[0][0]
}

#[test]
fn the_plan_releases_as_much_as_any() {
    let mut dice = Dice::new(16);
    for _ in 0..8 {
        let flows = (0..30).map(|at| if at < 6 { dice.below(20) as u32 } else { 0 });
        let mut rooms = Vec::from_iter(flows.map(|flow| Room { flow, tunnels: Vec::new() }));
        for _ in 0..40 {
            let [a, b] = [dice.below(30), dice.below(30)];
            rooms[a].tunnels.push(b);
            rooms[b].tunnels.push(a);
        }
        assert_eq!(most_pressure(&rooms), Ok(Some(by_the_minute(&rooms, 6))));
    }
}
