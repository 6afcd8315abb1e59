use std::time::Duration;

use search_core::{Bfs, Budget, Cancel, Dfs, Error, GameValue, PathCount, Reason, from_fn};

#[test]
fn a_chain_of_a_million_states_needs_no_deep_stack() {
    const LEN: u32 = 1_000_000;
    let chain = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == LEN);
    assert_eq!(Dfs::new().start(&chain, [0]).count_paths(), Ok(PathCount::Finite(1)));
    assert_eq!(Bfs::new().start(&chain, [0]).paths_of_length(..).count(), Ok(1));
    let lengths = Dfs::new().start(&chain, [0]).fold(|_| 0, |_, _, _, rest| rest + 1, |_, a, _| a);
    assert_eq!(lengths.unwrap().at_start(), Some(&LEN));
    let game = Bfs::new().start(&chain, [0]).solve_game(|n| n % 2, |_| Some(1));
    assert_eq!(game.unwrap().at_start(), Some(&GameValue::Lost(LEN)));
}

#[test]
fn every_limit_stops_every_query() {
    let endless = from_fn(|&n: &u64| [1, 2].map(|step| ((), n + step))).with_goal(|_| false);
    let cancel = Cancel::new();
    cancel.cancel();
    for (budget, reason) in [
        (Budget::new().max_states(100), Reason::States),
        (Budget::new().max_depth(100), Reason::Depth),
        (Budget::new().max_memory(10_000), Reason::Memory),
        (Budget::new().timeout(Duration::ZERO), Reason::Time),
        (Budget::new().cancel_on(&cancel), Reason::Cancelled),
    ] {
        let (mut dfs, mut bfs) = (Dfs::new().budget(budget.clone()), Bfs::new().budget(budget));
        let fold = dfs.start(&endless, [0]).fold(|_| (), |_, _, _, _| (), |_, _, _| ());
        let errors = [
            fold.err().map(Error::from),
            dfs.start(&endless, [0]).count_paths().err(),
            bfs.start(&endless, [0]).paths_of_length(..).count().err(),
            bfs.start(&endless, [0]).solve_game(|n| n % 2, |_| None).err(),
        ];
        assert_eq!(errors, [Some(Error::Stopped(reason)); 4]);
    }
}

#[test]
fn a_count_in_layers_forgets_the_old_layers() {
    let ring = from_fn(|&n: &u8| [((), (n + 1) % 3)]).with_goal(|&n| n == 0);
    let mut bfs = Bfs::new().max_memory(4_096);
    assert_eq!(
        bfs.start(&ring, [0]).paths_of_length(1..=30_000).through_goals().count(),
        Ok(10_000)
    );
}
