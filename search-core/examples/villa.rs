//! UVa 321, The New Villa: reach the last room without ever standing in the dark, and leave only
//! its lamp on.
//!
//! It shows cases whose end only the parser can find, and answers of many lines. Any shortest
//! solution is right, so it also has a checker.
//!
//! ```sh
//! echo 2 1 2  1 2  1 2  2 1 | cargo run --features harness --example villa
//! ```

use std::fmt::{self, Display};
use std::process::ExitCode;

use search_core::harness::serde::Serialize;
use search_core::harness::{
    self, Context, Diagnostic, Extras, Failure, Framing, Layout, Puzzle, Scanner, replay, scan,
};
use search_core::{Bfs, Successors, Termination};

/// The problem statement allows at most ten rooms.
const MOST_ROOMS: u8 = 20;
const START: Night = Night { room: 1, lamps: 1 << 1 };

struct House {
    rooms: u8,
    doors: Vec<[u8; 2]>,
    /// The room that holds each switch, and the room whose lamp it controls.
    switches: Vec<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Night {
    room: u8,
    /// A bit for each room that is lit.
    lamps: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(crate = "search_core::harness::serde", rename_all = "snake_case")]
enum Step {
    MoveTo(u8),
    SwitchOn(u8),
    SwitchOff(u8),
}

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Route(Vec<Step>);

impl House {
    fn read(input: &mut Scanner) -> Result<Self, Diagnostic> {
        let rooms = input.number_in(1..=MOST_ROOMS, "a number of rooms")?;
        let doors = input.number("the number of doors")?;
        let switches = input.number("the number of switches")?;
        let room = |input: &mut Scanner| input.number_in(1..=rooms, "a room");
        let pair = |input: &mut Scanner| Ok([room(input)?, room(input)?]);
        Ok(Self { rooms, doors: input.list(doors, pair)?, switches: input.list(switches, pair)? })
    }
}

impl Successors for House {
    type State = Night;
    type Action = Step;

    fn successors(
        &self,
        &Night { room, lamps }: &Night,
    ) -> impl IntoIterator<Item = (Step, Night)> {
        let is_lit = move |room: u8| lamps & 1 << room != 0;
        let doorways = self.doors.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let moves = doorways
            .filter(move |&[from, to]| from == room && is_lit(to))
            .map(move |[_, to]| (Step::MoveTo(to), Night { room: to, lamps }));
        let in_reach = self.switches.iter().filter(move |&&[at, lamp]| at == room && lamp != room);
        moves.chain(in_reach.map(move |&[_, lamp]| {
            let step = if is_lit(lamp) { Step::SwitchOff(lamp) } else { Step::SwitchOn(lamp) };
            (step, Night { room, lamps: lamps ^ 1 << lamp })
        }))
    }
}

impl Termination for House {
    fn is_terminal(&self, night: &Night) -> bool {
        *night == Night { room: self.rooms, lamps: 1 << self.rooms }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MoveTo(room) => write!(f, "- Move to room {room}."),
            Self::SwitchOn(room) => write!(f, "- Switch on light in room {room}."),
            Self::SwitchOff(room) => write!(f, "- Switch off light in room {room}."),
        }
    }
}

impl Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The problem can be solved in {} steps:", self.0.len())?;
        self.0.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}

#[derive(Clone)]
struct Villa;

impl Puzzle for Villa {
    const NAME: &str = "villa";
    const ABOUT: &str = "UVa 321, The New Villa: the fewest steps to bed, never in the dark";
    const FRAMING: Framing =
        Framing::scanned(|input| House::read(input).map(drop)).until("0 0 0").comments("//");
    const LAYOUT: Layout = Layout::lines().heading("Villa #{}\n").blank_after();
    const UNSOLVABLE: &str = "The problem cannot be solved.";

    type Answer = Route;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Route>, Failure> {
        let path = cx.search(&mut Bfs::new(), &scan(case, House::read)?, START)?;
        Ok(path.map(|path| Route(path.into_actions())))
    }

    fn extras() -> Extras<Self> {
        Extras::new().checker(check)
    }
}

fn check(_: &mut Villa, case: &str, answer: &str, expected: &str) -> Result<(), Failure> {
    let path = replay(&scan(case, House::read)?, START, answer.lines().skip(1))?;
    let (steps, fewest) = (path.len(), expected.lines().skip(1).count());
    let fault = if steps != fewest {
        format!("it takes {steps} steps, where {fewest} are expected")
    } else if Route(path.into_actions()).to_string().trim_end() != answer {
        format!("its first line must announce {steps} steps")
    } else {
        return Ok(());
    };
    Err(Diagnostic::at(answer, fault).into())
}

fn main() -> ExitCode {
    harness::main(Villa)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two ways lead to room 3. The one through room 2 is longer.
    const LOOP: &str = "3 3 5  1 2  2 3  1 3  1 2  1 3  3 1  3 2  2 1";

    fn route(steps: &[Step]) -> String {
        Route(steps.to_vec()).to_string().trim_end().into()
    }

    #[test]
    fn the_output_is_the_judges() {
        let input = "2 1 2 // 9 rooms\n1 2\n1 2\n2 1\n\n1 0 0\n\n2 1 1\n1 2\n1 2\n\n0 0 0\n";
        let output = "Villa #1\nThe problem can be solved in 3 steps:\n\
                      - Switch on light in room 2.\n- Move to room 2.\n- Switch off light in room 1.\n\n\
                      Villa #2\nThe problem can be solved in 0 steps:\n\n\
                      Villa #3\nThe problem cannot be solved.\n\n";
        assert_eq!(harness::solve(Villa, input.as_bytes()).answers, output);
    }

    #[test]
    fn the_checker_refuses_an_illegal_unfinished_longer_or_miscounted_route() {
        use Step::*;

        let best = route(&[SwitchOn(3), MoveTo(3), SwitchOff(1)]);
        let verdict =
            |answer: &str| check(&mut Villa, LOOP, answer, &best).map_err(|it| it.to_string());
        assert_eq!(verdict(&best), Ok(()));

        let longer = [SwitchOn(2), SwitchOn(3), MoveTo(2), SwitchOff(1), MoveTo(3), SwitchOff(2)];
        let wrong = [
            (route(&[MoveTo(3), SwitchOn(3), SwitchOff(1)]), "step 1"),
            (route(&[SwitchOn(3), MoveTo(3), MoveTo(1)]), "do not reach"),
            (route(&longer), "6 steps, where 3"),
            (best.replace("in 3 steps", "in 2 steps"), "announce 3"),
        ];
        for (answer, reason) in wrong {
            assert!(verdict(&answer).unwrap_err().contains(reason), "{answer}");
        }
    }
}
