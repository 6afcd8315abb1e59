//! The answers are checked on a cube of stickers, which knows nothing of the model's slots.

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use super::*;

/// One puzzle for most tests, so that its move tables are made once.
static RUBIK: LazyLock<Rubik> = LazyLock::new(Rubik::default);

/// The point in space of each sticker. A face's stickers are 2 away from the centre of the cube.
type Stickers = Vec<[i8; 3]>;

fn solved() -> Stickers {
    let points = (0..125).map(|n| [n / 25 - 2, n / 5 % 5 - 2, n % 5 - 2]);
    points.filter(|point: &[i8; 3]| point.iter().filter(|at| at.abs() == 2).count() == 1).collect()
}

fn turned(mut stickers: Stickers, word: &str) -> Stickers {
    let face = "RLUDFB".find(&word[..1]).unwrap();
    let (axis, side) = (face / 2, [1, -1][face % 2]);
    let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
    for _ in 0..=["", "2", "'"].iter().position(|&suffix| suffix == &word[1..]).unwrap() {
        for point in stickers.iter_mut().filter(|point| point[axis] * side > 0) {
            (point[a], point[b]) = (side * point[b], -side * point[a]);
        }
    }
    stickers
}

fn after(moves: &str) -> Stickers {
    moves.split_whitespace().fold(solved(), turned)
}

fn words() -> Vec<String> {
    "UDLRFB".chars().flat_map(|face| ["", "2", "'"].map(|end| format!("{face}{end}"))).collect()
}

/// The distance of each position within three moves of `start`.
fn near(start: Stickers) -> HashMap<Stickers, usize> {
    let (words, mut distances) = (words(), HashMap::from([(start, 0)]));
    for depth in 0..3 {
        for (stickers, _) in distances.clone().into_iter().filter(|&(_, at)| at == depth) {
            for word in &words {
                distances.entry(turned(stickers.clone(), word)).or_insert(depth + 1);
            }
        }
    }
    distances
}

fn scramble(len: usize, seed: usize) -> String {
    let (words, mut state) = (words(), seed);
    let word = |_| {
        state = (state * 1103 + 12345) % 65521;
        words[state % 18].as_str()
    };
    Vec::from_iter((0..len).map(word)).join(" ")
}

#[test]
fn answers_solve_the_cube_in_as_few_moves_as_a_search_from_both_ends() {
    let near_goal = near(solved());
    assert_eq!(near_goal.len(), 1 + 18 + 243 + 3240);
    for seed in 0..8 {
        let scramble = scramble(6, seed);
        let meetings = near(after(&scramble)).into_iter();
        let fewest = meetings.filter_map(|(at, moves)| Some(moves + near_goal.get(&at)?)).min();
        let answer = RUBIK.clone().solve(&scramble, &mut Context::default()).unwrap().unwrap();
        assert_eq!(Some(answer.length), fewest, "{scramble}");
        assert_eq!(after(&format!("{scramble} {}", answer.moves.join(" "))), solved());
    }
}

#[test]
fn a_scramble_comes_back_to_solved_exactly_when_the_stickers_do() {
    let cube = RUBIK.cube(&mut Context::default()).unwrap();
    for seed in 0..20 {
        let (scramble, mut stickers, mut turns) = (scramble(4, seed), solved(), Vec::new());
        while turns.is_empty() || stickers != solved() {
            assert_eq!(cube.scrambled(&turns) == cube.scrambled(&[]), turns.is_empty());
            stickers = scramble.split(' ').fold(stickers, turned);
            turns.extend(parse(&scramble).unwrap());
        }
        assert_eq!(cube.scrambled(&turns), cube.scrambled(&[]), "{scramble}");
    }
}

#[test]
fn the_model_passes_the_audit() {
    let cube = RUBIK.cube(&mut Context::default()).unwrap();
    let start = cube.scrambled(&parse("R U'").unwrap());
    let report = IdaStar::new().max_states(1000).audit(cube, [start]);
    assert!(report.findings().is_empty(), "{report}");
}

#[test]
fn a_mistyped_move_is_an_error_at_its_place() {
    let input = "R U2 F'\nR R'\nR u F\nR U?\nR’ U2'\n";
    let transcript = harness::solve(RUBIK.clone(), input.as_bytes());
    assert_eq!(transcript.answers, "3 F U2 R'\n0\nerror\nerror\n2 U2 R\n");
    for place in ["<input>:3:3", "<input>:4:4"] {
        assert!(transcript.messages.contains(place), "{}", transcript.messages);
    }
}

#[test]
fn every_notation_means_its_plain_moves_or_is_refused() {
    let sexy = "R U R' U' ";
    for (typed, plain) in [
        ("RUR'U'", sexy),
        ("12. R3 U2' F'2 D4 B5", "R' U2 F2 B"),
        ("(R U R' U')2", &sexy.repeat(2)),
        ("(R (U F)2)'", "F' U' F' U' R'"),
        ("[R, U]", sexy),
        ("[F: [R, U]] [D]", "F R U R' U' F' D"),
    ] {
        let turns = Vec::from_iter(parse(typed).unwrap().iter().map(|turn| format!("{turn:?}")));
        assert_eq!(after(&turns.join(" ")), after(plain), "{typed}");
    }
    let deep = "(".repeat(100_000);
    for wrong in ["M", "Rw", "r", "R x", "(R)x3", "R 2U", "R''", "(R", "R)", "(R, U)", &deep] {
        assert!(parse(wrong).is_err(), "{wrong}");
    }
    assert!(parse("(((R)9999)9999)9999").is_err());
    let transcript = harness::solve(RUBIK.clone(), "# mine\nR U // first pair\n".as_bytes());
    assert_eq!(transcript.answers, "2 U' R'\n");
}

#[test]
fn tables_are_kept_and_a_stale_or_damaged_one_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let messages = || {
        let rubik = Rubik { folder: Some(folder.path().into()), ..Rubik::default() };
        let transcript = harness::solve(rubik, "F B2".as_bytes());
        assert_eq!((transcript.answers.as_str(), transcript.is_success), ("2 F' B2\n", true));
        transcript.messages
    };
    assert_eq!(messages(), "");

    let path = folder.path().join("edges-2-of-4.table");
    let good = fs::read(&path).unwrap();
    let other =
        crate::tables::Table::load(folder.path().join("edges-1-of-4.table"), "rubik edges-1-of-4");
    other.unwrap().save(&path, "rubik edges-2-of-4").unwrap();
    assert_eq!((messages().as_str(), &fs::read(&path).unwrap()), ("", &good));

    fs::write(&path, [&good[..100], &[!good[100]], &good[101..]].concat()).unwrap();
    let messages = messages();
    assert!(messages.contains("edges-2-of-4.table: it is damaged"), "{messages}");
    assert_eq!(messages.matches(".table").count(), 1, "{messages}");
    assert_eq!(fs::read(&path).unwrap(), good);
}
