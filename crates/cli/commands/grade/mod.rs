mod finding;
mod grader;
mod sheet;
mod summary;

use std::ffi::OsString;
use std::io::Write;

use tilebase::{Board, Goal, Table};
use tilebase_notation::{BoardReader, ReadOptions, Record, parse_question};
use tilebase_solver::Verdict;

use self::finding::Marked;
use self::grader::Grader;
use self::sheet::{Entry, Sheet, entries};
use self::summary::Summary;
use crate::args::{MovesArgs, SolverArgs};
use crate::carried::Ahead;
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::ReadArgs;
use crate::output::Format;
use crate::relay;
use crate::source::{is_file, open};

#[derive(clap::Args)]
#[command(after_help = "\
A file is CSV or JSON Lines with board and moves, and optionally goal. Other columns are passed
through. An answer may be directions (ulld, U2RD, ['Up', 'Left'], arrows), tile numbers, tiles with
their directions (7 left), or the boards on the way; the answer to an unsolvable board is unsolvable
or -1. It may be a labelled list in a program's output. In free text it is the last that is marked by
Final answer:, <answer>, \\boxed{} or a fenced block; prose without a mark is unreadable.

The verdict is optimal, longer, unfinished, illegal or unreadable. The exit status is 1 unless every
answer is optimal.

Examples:
  tilebase grade 312475680 --answer 'left, up, left, up'
  tilebase grade answers.csv --goal last
  tilebase grade replies.jsonl --moves-field output --format json
  tilebase grade s01.csv s02.csv --moves tile --format csv")]
pub struct Args {
    /// Files of answers; none, or -, reads standard input. With --answer, one board
    #[arg(value_name = "FILE|BOARD", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    /// Grade these moves for one board
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    answer: Option<String>,
    /// The column or key that holds the answer [default: moves, or the one field that holds moves]
    #[arg(long, value_name = "NAME", conflicts_with = "answer")]
    moves_field: Option<String>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
}

/// Fewer rows are graded before a thread has started.
const FEWEST_RELAYED: usize = 1000;

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goals, options) = self.read.resolve()?;
        let options = options
            .goal_is_settled(goals.is_asked())
            .moves_field(self.moves_field.as_deref());
        let mut grader = Grader {
            goal: goals.given(None).cloned().unwrap_or_default(),
            style: self.moves.style(self.solver.metric())?,
            options: options.clone(),
            metric: self.solver.metric(),
            solvers: self.solver.solvers(&context.tables),
        };
        let inputs = if self.inputs.is_empty() {
            &["-".into()]
        } else {
            &self.inputs[..]
        };
        let Some(answer) = &self.answer else {
            if self.read.pairs {
                return Err(Failure::new(
                    "--pairs is for the board of --answer: in a file of answers, name the goal's column with --goal-field",
                ));
            }
            return grade_files(context, &mut grader, inputs, &options);
        };
        let (board, own_goal) = one_board(context, inputs, &options)?;
        // Only the `goal` field of a file outranks the flag.
        let is_field = is_stream(inputs) && !self.read.pairs;
        let goal = own_goal
            .as_ref()
            .filter(|_| is_field || !goals.is_asked())
            .unwrap_or(&grader.goal)
            .target(board.shape())?;
        // With one board, a shape that the metric lacks is bad usage and not a bad row.
        grader.solvers.for_target(&goal, grader.metric)?;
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

fn is_stream(inputs: &[OsString]) -> bool {
    matches!(inputs, [name] if name == "-" || is_file(name))
}

/// The board of `--answer`, and the goal that its text gives it.
fn one_board(
    context: &mut Context,
    inputs: &[OsString],
    options: &ReadOptions,
) -> Result<(Board, Option<Goal>)> {
    let name = match inputs {
        [name] if is_stream(inputs) => name,
        words => {
            let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
            let question = parse_question(&words.join(" "), options)?;
            return Ok((question.board().clone(), question.goal()?.cloned()));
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
    for warning in reader.take_warnings() {
        context.warn(Status::Answered, warning)?;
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
    let (inputs, options) = (inputs.to_vec(), options.clone());
    let mut entries = inputs
        .into_iter()
        .flat_map(move |input| entries(&input, &options));
    // Text and CSV must know their columns before their first row.
    let (mut ahead, mut room) = (Vec::new(), Ahead::default());
    let mut has_room = matches!(context.out.format, Format::Text | Format::Csv);
    while has_room && let Some(entry) = entries.next() {
        has_room = room.add(
            entry.as_ref().ok().and_then(Entry::others),
            size_of::<Entry>(),
        );
        ahead.push(entry);
    }
    let mut sheet = Sheet::new(ahead.iter().flatten(), grader.style, &mut context.out);
    let mut summary = Summary::new(grader.style);
    let has_threads = context.control.thread_count() > 1;
    let mut each = |entry: &Result<Entry>| {
        let entry = match entry {
            Ok(entry) => entry,
            // One student's unusable file is no reason to leave the others' ungraded.
            Err(Failure::Message(status, message)) => return context.warn(*status, message),
            Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
        };
        let marked = match &entry.record {
            Ok(record) => grader.mark(record)?,
            Err(error) => Marked::unreadable(None, error.cause()),
        };
        if marked.finding.verdict() != Some(Verdict::Optimal) {
            context.raise(Status::Negative);
        }
        summary.add(
            &marked.finding,
            entry.record.as_ref().is_ok_and(Record::is_null),
        );
        sheet.print(context, entry, &marked)?;
        // The next search may be long, so its predecessor is shown now.
        let is_searched = marked
            .board
            .as_ref()
            .is_some_and(|board| board.shape().cells() > Table::MAX_CELLS);
        if entry.is_last_for_now || is_searched {
            context.out.flush()?;
        }
        Ok(())
    };
    let inline = if has_threads {
        FEWEST_RELAYED
    } else {
        usize::MAX
    };
    let mut count = 0;
    for entry in ahead.into_iter().chain(entries.by_ref().take(inline)) {
        each(&entry)?;
        count += 1;
    }
    if count >= inline {
        let ends_batch =
            |entry: &Result<Entry>| entry.as_ref().map_or(true, |entry| entry.is_last_for_now);
        relay::for_each(entries, ends_batch, each)?;
    }
    if summary.is_empty() {
        return Ok(());
    }
    context.warn(Status::Answered, summary)
}
