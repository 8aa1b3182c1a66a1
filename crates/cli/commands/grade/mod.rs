mod sheet;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::rc::Rc;

use tilebase::{Board, Goal, Metric};
use tilebase_notation::{
    BoardReader, MoveStyle, ReadOptions, Record, RecordReader, parse_answer, parse_board,
};
use tilebase_solver::{Error, Solvers, Verdict};

use self::sheet::{Entry, Finding, Marked, Sheet};
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::{ReadArgs, is_file, open};
use crate::output::Format;
use crate::wording::{counted, legend};

#[derive(clap::Args)]
#[command(after_help = "\
A file is CSV or JSON Lines with board and moves, and optionally goal. Other columns are passed
through. Moves may be ulld, U2RD, ['Up', 'Left'], up, left, arrows or tile numbers; the answer to an
unsolvable board is unsolvable or -1.

The verdict is optimal, longer, unfinished, illegal or unreadable. The exit status is 1 unless every
answer is optimal.

Examples:
  tilebase grade 312475680 --answer 'left, up, left, up'
  tilebase grade answers.csv --goal last
  tilebase grade s01.csv s02.csv --moves tile --format csv")]
pub struct Args {
    /// Files of answers; none, or -, reads standard input. With --answer, one board
    #[arg(value_name = "FILE|BOARD", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    /// Grade these moves for one board
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    answer: Option<String>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
}

/// The rows that are read ahead to lay out text and CSV, whose columns must be known at the start.
const READ_AHEAD: usize = 10_000;

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goals, options) = self.read.resolve()?;
        let mut grader = Grader {
            goal: goals.given(None).cloned().unwrap_or_default(),
            style: self.moves.style(self.solver.metric())?,
            metric: self.solver.metric(),
            solvers: self.solver.solvers(&context.tables),
        };
        let inputs = if self.inputs.is_empty() {
            &["-".into()]
        } else {
            &self.inputs[..]
        };
        let Some(answer) = &self.answer else {
            return grade_files(context, &mut grader, inputs, &options);
        };
        let (board, own_goal) = one_board(inputs, &options)?;
        let goal = own_goal
            .as_ref()
            .unwrap_or(&grader.goal)
            .board(board.shape())?;
        // With one board, a shape that the metric lacks is bad usage and not a bad row.
        grader.solvers.for_goal(&goal, grader.metric)?;
        let marked = Marked {
            finding: grader.judge(&board, &goal, answer)?,
            board: Some(board),
            goal: Some(goal),
            moves: Some(answer),
        };
        if marked.finding.verdict() != Some(Verdict::Optimal) {
            context.raise(Status::Negative);
        }
        Ok(marked.print_alone(&mut context.out, grader.style)?)
    }
}

/// The board of `--answer`, and the goal that its file gives it.
fn one_board(inputs: &[OsString], options: &ReadOptions) -> Result<(Board, Option<Goal>)> {
    let name = match inputs {
        [name] if name == "-" || is_file(name) => name,
        words => {
            let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
            return Ok((parse_board(&words.join(" "), options)?, None));
        }
    };
    let (source, name) = open(name)?;
    let mut reader = BoardReader::new(source, &name, options);
    let mut boards = Vec::new();
    while boards.len() < 2
        && let Some(batch) = reader.next_batch().transpose()?
    {
        let goal = batch.goal()?;
        boards.extend(batch.boards().take(2).map(|board| (board, goal.cloned())));
    }
    let [board] = boards.try_into().map_err(|_| {
        Failure::new(format_args!(
            "{name}: --answer needs exactly one board; to grade a file of answers, leave it out"
        ))
    })?;
    Ok(board)
}

fn grade_files(
    context: &mut Context,
    grader: &mut Grader,
    inputs: &[OsString],
    options: &ReadOptions,
) -> Result {
    let is_board = |word: &OsString| {
        word != "-"
            && !is_file(word)
            && word
                .to_string_lossy()
                .starts_with(|c: char| c.is_ascii_digit() || c == '[')
    };
    if inputs.iter().any(is_board) {
        return Err(Failure::new(
            "give a file of answers, or one board with --answer MOVES",
        ));
    }
    let mut entries = inputs.iter().flat_map(|input| entries(input, options));
    let ahead = match context.out.format {
        Format::Text | Format::Csv => entries.by_ref().take(READ_AHEAD).collect(),
        Format::Plain | Format::Json => Vec::new(),
    };
    let mut sheet = Sheet::new(ahead.iter().flatten(), grader.style);
    let (mut verdicts, mut mirrored) = (BTreeMap::new(), 0);
    for entry in ahead.into_iter().chain(entries) {
        let entry = match entry {
            Ok(entry) => entry,
            // One student's unusable file is no reason to leave the others' ungraded.
            Err(Failure::Message(status, message)) => {
                context.warn(status, message)?;
                continue;
            }
            Err(failure) => return Err(failure),
        };
        let marked = match &entry.record {
            Ok(record) => grader.mark(record)?,
            Err(error) => Marked::unreadable(None, error.cause()),
        };
        let verdict = marked.finding.verdict();
        if verdict != Some(Verdict::Optimal) {
            context.raise(Status::Negative);
        }
        *verdicts.entry(verdict).or_insert(0u64) += 1;
        mirrored +=
            u64::from(matches!(&marked.finding, Finding::Graded(grade) if grade.other_convention));
        sheet.print(context, &entry, &marked)?;
        context.out.flush()?;
    }
    if verdicts.is_empty() {
        return Ok(());
    }
    context.warn(Status::Answered, summary(&verdicts, mirrored, grader.style))
}

/// The rows of one input. A failure is one that ends it.
fn entries(input: &OsString, options: &ReadOptions) -> Box<dyn Iterator<Item = Result<Entry>>> {
    let (source, name) = match open(input) {
        Ok(opened) => opened,
        Err(failure) => return Box::new(std::iter::once(Err(failure))),
    };
    let file: Rc<str> = name.into();
    Box::new(
        RecordReader::new(source, &file, options).map(move |record| match record {
            Err(error) if error.is_fatal() => Err(error.into()),
            record => Ok(Entry {
                file: Rc::clone(&file),
                record,
            }),
        }),
    )
}

fn summary(verdicts: &BTreeMap<Option<Verdict>, u64>, mirrored: u64, style: MoveStyle) -> String {
    let counts = verdicts.iter().map(|(verdict, count)| match verdict {
        Some(verdict) => format!("{count} {verdict}"),
        None => format!("{count} undecided within --timeout"),
    });
    let total = counted(verdicts.values().sum::<u64>(), "answer");
    let mut summary = format!("{total}: {}", counts.collect::<Vec<_>>().join(", "));
    if mirrored > 0 {
        let other = other_style(style);
        summary += &format!(
            "; {mirrored} would reach the goal with --moves {other} ({})",
            legend(other)
        );
    }
    summary
}

/// The style that reads directions the other way.
fn other_style(style: MoveStyle) -> MoveStyle {
    match style {
        MoveStyle::Tile => MoveStyle::Blank,
        _ => MoveStyle::Tile,
    }
}

struct Grader {
    /// The goal of the rows that have none.
    goal: Goal,
    style: MoveStyle,
    metric: Metric,
    solvers: Solvers,
}

impl Grader {
    /// It fails only for what is no fault of the row, such as a damaged table.
    fn mark<'r>(&mut self, record: &'r Record) -> Result<Marked<'r>> {
        let moves = record.moves();
        let written = moves.as_ref().ok().copied();
        let board = match record.board() {
            Ok(board) => board,
            Err(error) => {
                return Ok(Marked::unreadable(
                    written,
                    format_args!("board: {}", error.cause()),
                ));
            }
        };
        let goal = (record.goal().map_err(|error| error.cause().to_owned())).and_then(|goal| {
            (goal.unwrap_or(&self.goal).board(board.shape())).map_err(|error| error.to_string())
        });
        let finding = match (&goal, moves) {
            (Ok(goal), Ok(moves)) => self.judge(board, goal, moves)?,
            (Err(cause), _) => Finding::Unreadable(cause.clone()),
            (_, Err(error)) => Finding::Unreadable(error.cause().to_owned()),
        };
        Ok(Marked {
            board: Some(board.clone()),
            goal: goal.ok(),
            moves: written,
            finding,
        })
    }

    fn judge(&mut self, board: &Board, goal: &Board, moves: &str) -> Result<Finding> {
        let answer = match parse_answer(moves, self.style, board.shape()) {
            Ok(answer) => answer,
            Err(error) => return Ok(Finding::Unreadable(error.cause().to_owned())),
        };
        let solver = match self.solvers.for_goal(goal, self.metric) {
            Ok(solver) => solver,
            Err(error) => return Ok(Finding::Unreadable(error.to_string())),
        };
        match solver.grade(board, &answer) {
            Err(Error::Limit {
                lower_bound, best, ..
            }) => Ok(Finding::Undecided {
                lower_bound,
                upper_bound: best.map(|answer| answer.len() as u32),
            }),
            grade => Ok(Finding::Graded(grade?)),
        }
    }
}
