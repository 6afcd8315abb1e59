//! A record of the search for a way across, for the narrator and the painter.

use std::collections::HashSet;

use search_core::harness::svg::Window;
use search_core::{Dfs, Error, Observer};

use crate::model::answer::Command;
use crate::model::crossing::{Crossing, Indy};
use crate::model::stone::Stone;

/// How many steps of the search are kept in order.
const OPENING: usize = 60;

#[derive(Debug)]
pub struct Trace<'a> {
    pub crossing: Crossing<'a>,
    /// The way across. If there is none, the first route found that spells the most letters.
    pub route: Vec<Step>,
    /// The first `OPENING` steps of the search, and the next step if there is one.
    opening: Vec<Step>,
    /// How many steps the search tried.
    pub tried: usize,
    on_route: HashSet<Arrival>,
    visited: HashSet<Arrival>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Indy,
    pub command: Command,
}

/// A step onto a stone, regardless of how many letters Indy has spelt.
type Arrival = (Stone, Command);

/// How the search used a stone, or a step onto it. If several roles apply, the last one listed
/// wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Untouched,
    DeadEnd,
    Route,
    Stuck,
}

impl Step {
    pub fn to(self) -> Indy {
        self.from.after(self.command)
    }

    fn arrival(self) -> Arrival {
        (self.to().stone(), self.command)
    }
}

impl<'a> Trace<'a> {
    pub fn new(crossing: Crossing<'a>) -> Result<Self, Error> {
        let (mut dfs, mut recorder) = (Dfs::new(), Recorder::default());
        let outcome = dfs.start(&crossing, [crossing.start]).observe(&mut recorder).resume()?;
        let path = match outcome.found() {
            Some(path) => {
                // A search does not expand its goal.
                recorder.visit(*path.end());
                Some(path)
            }
            None => {
                let wanted = &crossing.wanted[..recorder.most_steps];
                dfs.run(&Crossing { wanted, ..crossing }, crossing.start)?.found()
            }
        };
        let steps = path.iter().flat_map(|path| path.states().iter().zip(path.actions()));
        let route: Vec<_> = steps.map(|(&from, &command)| Step { from, command }).collect();
        let on_route = route.iter().map(|step| step.arrival()).collect();
        let Recorder { opening, tried, visited, .. } = recorder;
        Ok(Self { crossing, route, opening, tried, on_route, visited })
    }

    /// Where the route ends.
    pub fn end(&self) -> Indy {
        self.route.last().map_or(self.crossing.start, |step| step.to())
    }

    /// The stone that Indy cannot find, if he is stuck.
    pub fn lacking(&self) -> Option<char> {
        self.wanted_after(self.end())
    }

    pub fn wanted_after(&self, indy: Indy) -> Option<char> {
        self.crossing.wanted.get(indy.steps()).copied().map(char::from)
    }

    pub fn letter(&self, stone: Stone) -> Option<char> {
        self.crossing.stones.get(stone).copied().map(char::from)
    }

    /// The first steps of the search, each with the one that was tried next.
    pub fn opening(&self) -> impl ExactSizeIterator<Item = (Step, Option<Step>)> {
        let steps = self.opening.iter().take(OPENING).enumerate();
        steps.map(|(index, &step)| (step, self.opening.get(index + 1).copied()))
    }

    /// The part of the pavement that is shown.
    pub fn window(&self) -> Window {
        const SIDE: usize = 20;
        let stones = self.route.iter().map(|step| step.from.stone()).chain([self.end().stone()]);
        Window::around(&Vec::from_iter(stones), self.crossing.stones.dim().into(), SIDE)
    }

    pub fn shows(&self, window: &Window, role: Role) -> bool {
        window.positions().any(|stone| self.role(stone) == role)
    }

    pub fn role(&self, stone: Stone) -> Role {
        if stone == self.end().stone() && self.lacking().is_some() {
            Role::Stuck
        } else if stone == self.crossing.start.stone() {
            Role::Route
        } else {
            let roles = Command::ALL.map(|command| self.role_of_step(stone, command));
            roles.into_iter().fold(Role::Untouched, Role::max)
        }
    }

    /// The role of the step that `command` makes onto `stone`.
    pub fn role_of_step(&self, stone: Stone, command: Command) -> Role {
        if self.on_route.contains(&(stone, command)) {
            Role::Route
        } else if self.visited.contains(&(stone, command)) {
            Role::DeadEnd
        } else {
            Role::Untouched
        }
    }
}

/// Follows a depth-first search.
#[derive(Default)]
struct Recorder {
    /// The way from the start to the latest state.
    stack: Vec<Indy>,
    opening: Vec<Step>,
    tried: usize,
    visited: HashSet<Arrival>,
    most_steps: usize,
}

impl Recorder {
    fn visit(&mut self, indy: Indy) {
        self.stack.truncate(indy.steps());
        let step = self.stack.last().and_then(|&from| {
            let mut steps = Command::ALL.into_iter().map(|command| Step { from, command });
            steps.find(|step| step.to() == indy)
        });
        if let Some(step) = step {
            self.tried += 1;
            self.visited.insert(step.arrival());
            self.opening.extend((self.opening.len() <= OPENING).then_some(step));
        }
        self.stack.push(indy);
        self.most_steps = self.most_steps.max(indy.steps());
    }
}

impl Observer<Indy, Command> for Recorder {
    fn on_expand(&mut self, &indy: &Indy, _: u32) {
        self.visit(indy);
    }
}
