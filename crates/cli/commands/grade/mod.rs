mod finding;
mod grader;
mod sheet;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;

use tilebase::{Board, Goal, Table};
use tilebase_notation::{BoardReader, MoveStyle, ReadOptions, parse_question};
use tilebase_solver::Verdict;

use self::finding::{Finding, Marked, other_style};
use self::grader::Grader;
use self::sheet::{Entry, Sheet, entries};
use crate::args::{MovesArgs, SolverArgs};
use crate::carried::Ahead;
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::ReadArgs;
use crate::output::Format;
use crate::relay;
use crate::source::{is_file, open};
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

/// Fewer rows are graded before a thread has started.
const FEWEST_RELAYED: usize = 1000;

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goals, options) = self.read.resolve()?;
        let options = options.goal_is_settled(goals.is_asked());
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
    let (mut verdicts, mut mirrored) = (BTreeMap::new(), 0);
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
        let verdict = marked.finding.verdict();
        if verdict != Some(Verdict::Optimal) {
            context.raise(Status::Negative);
        }
        *verdicts.entry(verdict).or_insert(0u64) += 1;
        mirrored +=
            u64::from(matches!(&marked.finding, Finding::Graded(grade) if grade.other_convention));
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
    if verdicts.is_empty() {
        return Ok(());
    }
    context.warn(Status::Answered, summary(&verdicts, mirrored, grader.style))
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
