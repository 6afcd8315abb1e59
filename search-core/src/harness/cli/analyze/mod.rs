//! `analyze`: how hard each case is, whether its solution is unique, and whether a player can get stuck.

mod record;
mod text;

use std::{io, mem};

use self::record::{CSV_HEADER, Outcome};
use super::exit::Exit;
use super::options::{Bulk, CaseBudget};
use crate::harness::analysis::Refusal;
use crate::harness::batch::{self, Batch, CaseList, Output, Plan, Selection, Shard, Sink};
use crate::harness::input::{Case, Input, Strictness};
use crate::harness::output::{Console, Format, Tally};
use crate::harness::parse::{Diagnostic, Severity, escaped};
use crate::harness::puzzle::{Failure, Limits, Mode, Program, Solver};

#[derive(Debug, clap::Args)]
#[command(mut_arg("max_memory", |memory| memory.default_value("1GiB").help("Stop a case whose space needs more memory than this")))]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Print each case as a row of a table, a JSON record, or a row of CSV
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    budget: CaseBudget,
    /// Take only these cases of each file, such as 2,5-7,90-
    #[arg(long, alias = "case", value_name = "LIST")]
    cases: Option<CaseList>,
    /// Split the cases into N equal parts, and take only part I
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let Args { format, cases, shard, .. } = args;
    let plan = Plan {
        selection: Selection { cases, shard },
        ..args.bulk.plan(program.description.framing, Strictness::Lenient, console)?
    };
    let work = move |solver: &mut Solver,
                     case: &Case<'_>,
                     Batch { output, report }: &mut Batch<Rows>| {
        let outcome = analyze(solver, case);
        report.add_case(case, solver.notes(), Severity::Warning, &outcome.result());
        match format {
            Format::Text => {
                if let (Outcome::Analyzed(findings), true) = (&outcome, output.text.is_empty()) {
                    output.details = text::details(case, findings);
                }
                text::write_row(case, &outcome, &mut output.text);
            }
            Format::Json => record::write_json(case, &outcome, &mut output.text),
            Format::Csv => record::write_csv(case, &outcome, &mut output.text),
        }
    };
    if format == Format::Csv {
        console.print(CSV_HEADER)?;
    }
    let table = Table {
        console: console.clone(),
        is_text: format == Format::Text,
        has_several_inputs: plan.inputs.len() > 1,
        is_mid_file: false,
        details: String::new(),
    };
    let solver = Solver::new(program, Limits::from(args.budget), Mode::Analyze);
    let (Table { details, .. }, tally) = batch::run(plan, solver, work, table, console)?;
    if tally.cases() == 1 {
        console.print(&details)?;
    } else if tally.cases() > 1 && format == Format::Text {
        console.print(text::LEGEND)?;
    }
    Ok(Exit::from(&tally))
}

/// Runs the puzzle on `case` until its first search for a path, which is analysed and not run.
fn analyze(solver: &mut Solver, case: &Case<'_>) -> Outcome {
    let answer = solver.run(case, |code, case, cx| code.answer(case, cx, &mut String::new(), None));
    let refusal = match (solver.take_analysis(), answer) {
        (Some(Ok(findings)), _) => return Outcome::Analyzed(findings.into()),
        (None, Err(failure)) => return Outcome::Failed(failure),
        (Some(Err(refusal)), _) => refusal,
        (None, Ok(_)) => Refusal::NoSearch,
    };
    Outcome::Failed(Failure::Input(Diagnostic::at(
        "",
        format!("this case cannot be analysed: {refusal}"),
    )))
}

/// The output of some consecutive cases.
#[derive(Default)]
struct Rows {
    text: String,
    /// The details of the first of them, in case the run has no other.
    details: String,
}

impl Output for Rows {
    fn bytes(&self) -> usize {
        self.text.capacity() + self.details.capacity()
    }
}

/// Prints the rows, and in text the headings of each file.
struct Table {
    console: Console,
    is_text: bool,
    has_several_inputs: bool,
    is_mid_file: bool,
    details: String,
}

impl Sink for Table {
    type Output = Rows;

    fn accept(&mut self, input: &Input, Batch { output, .. }: &Batch<Rows>) -> io::Result<()> {
        if output.text.is_empty() {
            return Ok(());
        }
        if self.is_text && !mem::replace(&mut self.is_mid_file, true) {
            if self.has_several_inputs {
                self.console.print(&format!("==> {} <==\n", escaped(&input.name)))?;
            }
            self.console.print(&text::heading())?;
            self.details.clone_from(&output.details);
        }
        self.console.print(&output.text)
    }

    fn close(&mut self, _: &Input, _: &Tally) -> io::Result<()> {
        self.is_mid_file = false;
        Ok(())
    }
}
