mod grader;
mod groups;
mod marked;
mod rows;
mod sheet;
mod summary;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;

use tilebase::{Board, Goal, Shape, Table};
use tilebase_notation::{BoardReader, answer_text, parse_question, read_answer};
use tilebase_solver::{Goals, Staging, Verdict};

use self::grader::Grader;
use self::groups::Groups;
use self::marked::Marked;
use self::rows::{Event, Row, events};
use self::sheet::Sheet;
use self::summary::Summary;
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::{Failure, Result, Status, worded};
use crate::input::ReadArgs;
use crate::input::source::{is_file, open, open_sheet};
use crate::output::Format;
use crate::output::carried::Ahead;

#[derive(clap::Args)]
#[command(after_help = "\
A file may be CSV, JSON Lines, .xlsx or .ods. It needs the fields board and moves, and may have a
field goal. A form's export also works, if each question's board is in the header of its column or
in the column before. Other columns are copied to the output.

An answer may be directions (ulld, U2RD, ['Up', 'Left'], arrows), tile numbers, tiles with
their directions (7 left), or the boards on the way. It may be a labelled list in a program's output.
For an unsolvable board, the right answer is the word unsolvable, or -1.

Free text must mark its answer with Final answer:, <answer>, \\boxed{} or a fenced block. If it has
several marks, the last one counts.

The verdict is optimal, longer, unfinished, illegal or unreadable. The exit status is 1 unless every
answer is optimal.

Examples:
  tilebase grade 312475680 --answer 'left, up, left, up'
  tilebase grade answers.csv --goal last
  tilebase grade quiz.xlsx --goal last --by student --format csv --bom
  tilebase grade replies.jsonl --moves-field output --format json
  tilebase grade s01.csv s02.csv --moves tile --format csv")]
pub struct Args {
    /// Files of answers. With --answer, give one board instead [default: standard input]
    #[arg(value_name = "FILE|BOARD", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    /// Grade these moves, or the answer in this file, for one board
    #[arg(long, value_name = "MOVES|FILE", allow_hyphen_values = true)]
    answer: Option<String>,
    /// The column or key that holds the answer [default: the one with a name such as moves or answer, or else the one that holds moves]
    #[arg(long, value_name = "NAME", conflicts_with = "answer")]
    moves_field: Option<String>,
    /// Grade every answer against this board. Use it when the file has no boards
    #[arg(long, value_name = "BOARD|FILE", conflicts_with_all = ["answer", "board_field"])]
    board: Option<OsString>,
    /// Print a summary for each value of a field, such as student, question or distance; repeat it to
    /// combine fields
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["answer", "steps", "stages"])]
    by: Vec<String>,
    /// List each move with the distance that it leaves, and mark the wasted ones
    #[arg(long)]
    steps: bool,
    /// Also compare the moves spent on each stage with the fewest that would have finished it
    #[arg(long, value_name = "rows|fringe", num_args = 0..=1, default_missing_value = "rows")]
    stages: Option<Staging>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goals, options) = self.read.resolve()?;
        let mut grader = Grader {
            goals,
            style: self.moves.style(self.solver.metric())?,
            options: options
                .moves_field(self.moves_field.as_deref())
                .keep_goal_field(true),
            metric: self.solver.metric(),
            reviews: self.steps || self.stages.is_some(),
            staging: self.stages,
            solvers: self.solver.solvers(&context.tables),
        };
        if grader.reviews && !matches!(context.out.format, Format::Text | Format::Json) {
            return Err(Failure::new(
                "--steps and --stages need --format text or --format json",
            ));
        }
        let inputs = if self.inputs.is_empty() {
            &["-".into()]
        } else {
            &self.inputs[..]
        };
        match &self.answer {
            Some(answer) => grade_one(
                context,
                &mut grader,
                inputs,
                self.read.sheet.as_deref(),
                answer,
            ),
            None if self.read.pairs => Err(Failure::new(
                "--pairs works only with --answer: in a file of answers, name the goal's column with --goal-field",
            )),
            None if inputs.iter().any(|input| is_board(input)) => Err(Failure::new(
                "give a file of answers, or one board with --answer MOVES",
            )),
            None => self.grade_files(context, &mut grader, inputs),
        }
    }

    /// Reads `--board`, and gives it to the reader. A goal that it states counts as `--goal` does.
    fn given_board(&self, context: &mut Context, grader: &mut Grader) -> Result<Option<Board>> {
        let Some(text) = &self.board else {
            return Ok(None);
        };
        let (board, goal) = one_board(
            context,
            grader,
            std::slice::from_ref(text),
            None,
            "--board needs exactly one board",
        )?;
        let mut options = grader.options.clone().board(Some(board.clone()));
        if let Some(goal) = goal {
            grader.goals = Goals::asked(goal);
            options = grader.goals.inform(options);
        }
        grader.options = options;
        Ok(Some(board))
    }

    fn grade_files(
        &self,
        context: &mut Context,
        grader: &mut Grader,
        inputs: &[OsString],
    ) -> Result {
        let given = self.given_board(context, grader)?;
        let (options, name) = (grader.options.clone(), self.read.sheet.as_deref());
        let mut events = inputs
            .iter()
            .flat_map(|input| events(input, name, &options));
        let mut groups = (!self.by.is_empty()).then(|| Groups::new(&self.by));
        // Text and CSV must know their columns before their first row.
        let (mut ahead, mut room) = (Vec::new(), Ahead::default());
        let mut has_room =
            groups.is_none() && matches!(context.out.format, Format::Text | Format::Csv);
        while has_room && let Some(event) = events.next() {
            has_room = room.add(event.row().and_then(Row::others), size_of::<Event>());
            ahead.push(event);
        }
        let mut sheet = Sheet::new(
            ahead.iter().filter_map(Event::row),
            grader.style,
            &mut context.out,
        );
        let mut summary = Summary::new(grader.style);
        for event in ahead.into_iter().chain(events) {
            match event {
                Event::Row(row) => {
                    let marked = mark(context, grader, &row, given.as_ref())?;
                    summary.add(&marked.grade);
                    match &mut groups {
                        Some(groups) => groups.add(grader, &row, &marked)?,
                        None => print(context, &mut sheet, &row, &marked)?,
                    }
                }
                Event::Warning(warning) => context.warn(Status::Answered, worded(warning))?,
                // One student's unusable file is no reason to leave the others' ungraded.
                Event::Failure(failure) => context.report(failure)?,
            }
        }
        if let Some(groups) = groups {
            groups.print(&mut context.out)?;
        }
        match summary.is_empty() {
            true => Ok(()),
            false => context.warn(Status::Answered, summary),
        }
    }
}

fn is_board(argument: &OsStr) -> bool {
    let starts_like_one = argument
        .to_string_lossy()
        .starts_with(|c: char| c.is_ascii_digit() || c == '[');
    starts_like_one && !is_file(argument)
}

fn grade_one(
    context: &mut Context,
    grader: &mut Grader,
    inputs: &[OsString],
    sheet: Option<&str>,
    answer: &str,
) -> Result {
    let complaint = "--answer needs exactly one board; to grade a file of answers, leave it out";
    let (board, goal) = one_board(context, grader, inputs, sheet, complaint)?;
    let goal = Goals::resolve_for(goal.as_ref(), &board)?;
    let text = text_of(answer, board.shape(), grader)?;
    let grade = grader.judge(&board, &goal, Some(&text))?;
    let marked = Marked {
        review: grader.review(&board, &goal, &grade)?,
        grade,
        board: Some(&board),
        goal: Some(goal),
        moves: Some(&text),
    };
    if marked.grade.verdict != Verdict::Optimal {
        context.raise(Status::Negative);
    }
    Ok(marked.print_alone(&mut context.out, grader.style)?)
}

/// The text that `--answer` is, or that is in the file that it names.
fn text_of(answer: &str, shape: Shape, grader: &Grader) -> Result<String> {
    // `Action.UP` only seems to end in an extension.
    let is_moves = || {
        !Path::new(answer).is_file()
            && read_answer(answer, grader.style, shape, &grader.options).is_ok()
    };
    if answer != "-" && (!is_file(answer.as_ref()) || is_moves()) {
        return Ok(answer.to_owned());
    }
    let (file, name) = open(answer.as_ref())?;
    Ok(answer_text(file, &name, &grader.options)?)
}

/// The board that some arguments give, and any goal that is given for it. Unless there is exactly
/// one, the error is `complaint`.
fn one_board(
    context: &mut Context,
    grader: &Grader,
    inputs: &[OsString],
    sheet: Option<&str>,
    complaint: &str,
) -> Result<(Board, Option<Goal>)> {
    let (mut boards, warnings) = match inputs {
        [name] if name == "-" || is_file(name) => {
            let (source, name) = open_sheet(name, sheet)?;
            let (mut reader, mut boards) =
                (BoardReader::new(source, &name, &grader.options), Vec::new());
            while boards.len() < 2
                && let Some(batch) = reader.next_batch().transpose()?
            {
                let goal = grader.goals.for_answer(batch.goal())?;
                boards.extend(batch.boards().take(2).map(|board| (board, goal.cloned())));
            }
            (boards, reader.take_warnings())
        }
        words => {
            let text = words.join(OsStr::new(" "));
            let options = grader.options.clone().keep_goal_field(false);
            let question = parse_question(&text.to_string_lossy(), &options)?;
            let goal = grader.goals.for_board(question.goal())?.cloned();
            (
                vec![(question.board().clone(), goal)],
                Vec::from_iter(question.overruled_goal().cloned()),
            )
        }
    };
    for warning in warnings {
        context.warn(Status::Answered, worded(warning))?;
    }
    match (boards.pop(), boards.pop()) {
        (Some(only), None) => Ok(only),
        _ => Err(Failure::new(complaint)),
    }
}

/// Grades a row. `given` is the board of `--board`.
fn mark<'a>(
    context: &mut Context,
    grader: &mut Grader,
    row: &'a Row,
    given: Option<&Board>,
) -> Result<Marked<'a>> {
    let failure = |cause: &str| Failure::new(format_args!("{}: {cause}", row.place()));
    let marked = match &row.submission {
        Ok(submission) => grader
            .mark(submission)
            .map_err(|error| failure(&context.worded(&error)))?,
        Err(error) => Marked::unreadable(None, worded(error.clone().unplaced())),
    };
    if given.is_some() && row.submission.is_ok() && marked.board != given {
        return Err(failure(
            "--board is for a table that has a column of answers and no boards",
        ));
    } else if marked.grade.verdict != Verdict::Optimal {
        context.raise(Status::Negative);
    }
    Ok(marked)
}

fn print(context: &mut Context, sheet: &mut Sheet, row: &Row, marked: &Marked<'_>) -> Result {
    sheet.print(context, row, marked)?;
    // The next search may be long, so its predecessor is shown now.
    let is_searched = marked
        .board
        .is_some_and(|board| board.shape().cells() > Table::MAX_CELLS);
    if row.is_last_for_now || is_searched {
        context.out.flush()?;
    }
    Ok(())
}
