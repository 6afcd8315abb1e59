//! The files of a search. The tests of the command line have a full disk and a killed process.

use std::fs;
use std::io::ErrorKind;

use search_core::{Bfs, Error};

use crate::graph::{Graph, on_disk};

#[test]
fn a_folder_that_cannot_be_written_is_named_before_memory_is_full() {
    let parent = tempfile::tempdir().unwrap();
    let (missing, square) = (parent.path().join("missing"), Graph::square(2).to(1));
    let mut bfs = Bfs::compact().spill_to(&missing);
    let errors = [
        bfs.run(&square, 0).err(),
        bfs.start(&square, [0]).partial_census().err(),
        bfs.start(&square, [0]).reachable().next().unwrap().err(),
        bfs.start(&square, [0]).census().err(),
    ];
    for error in errors {
        let Some(error @ Error::Spill(cause)) = error else { panic!("{error:?}") };
        assert_eq!((cause.folder(), cause.kind()), (&*missing, ErrorKind::NotFound));
        assert_eq!(error.to_string().matches("missing").count(), 1, "{error}");
    }
}

#[test]
fn searches_share_a_folder_and_show_no_file_in_it() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for seed in 1..=3 {
            let folder = &folder;
            scope.spawn(move || {
                let graph = Graph::random(5_000, 6, seed);
                let census = on_disk(folder).start(&graph, 0..9).census().unwrap();
                assert_eq!(census.counts(), graph.counts(&Vec::from_iter(0..9)));
            });
        }
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn few_files_are_open_and_none_after_the_search() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    let folder = tempfile::tempdir().unwrap();
    let open_files = || {
        let targets =
            fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|it| it.path().read_link());
        targets.filter(|target| target.starts_with(&folder)).count()
    };
    let most = AtomicUsize::new(0);
    let line = Graph::new(|n| {
        if n % 31 == 0 {
            most.fetch_max(open_files(), Relaxed);
        }
        vec![n + 1]
    });
    let mut bfs = on_disk(&folder);
    assert_eq!(bfs.run(&line.to(3_000), 0).unwrap().found().unwrap().len(), 3_000);
    assert!((2..20).contains(&most.load(Relaxed)), "{most:?}");
    assert_eq!(open_files(), 0);
}
