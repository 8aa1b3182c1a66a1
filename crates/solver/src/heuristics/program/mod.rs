//! A heuristic that is another program.

mod answers;
mod prefetch;
mod process;
mod words;

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilebase::Board;

use self::prefetch::Prefetch;
use self::process::{Fault, Process, Until};
use crate::{Control, Error, Task};

/// The values that are remembered take about this much memory at most.
const REMEMBERED_BYTES: usize = 128 << 20;
/// A program that answers line by line gets this much longer than thrice its first run to show it.
const PATIENCE: Duration = Duration::from_millis(300);

/// A program that reads a board a line, such as `3 1 2/4 7 5/6 8 0`, and prints a number a line, as
/// a heuristic for [`Trial::function`](crate::Trial::function).
///
/// ```no_run
/// use tilebase_solver::{Audit, Control, Program, Search, Tables};
///
/// let mut program = Program::new("python3 my_h.py", Audit::DEFAULT_TIMEOUT, &Control::new())?;
/// let search = Search::new(&"123/456/780".parse()?, &Tables::new());
/// let attempt = search.trial(&"867/254/301".parse()?).function(|board| program.value(board))?;
/// program.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Any program that [`Audit::command`](crate::Audit::command) takes will do. It is first run on one
/// board. It is then kept running, with `PYTHONUNBUFFERED=1`, if it answers each line as it comes.
/// One that holds its output back is instead run again whenever a value is missing, on that board
/// and on others nearby, which is slower.
pub struct Program {
    text: String,
    words: Vec<String>,
    timeout: Duration,
    control: Control,
    known: HashMap<Board, f64>,
    asked: u64,
    manner: Manner,
}

/// How the program is asked.
enum Manner {
    Unknown,
    /// It has answered one board in this time, with its start and its exit.
    Tried(Duration),
    LineByLine(Box<Process>),
    InBatches(Prefetch),
}

impl Program {
    /// Splits `command` into words, as [`Audit::command`](crate::Audit::command) does, and runs
    /// nothing yet. `timeout` limits each silence, and `control` can cancel the wait.
    ///
    /// # Errors
    ///
    /// If the command is empty, has an open quote, or needs a shell.
    pub fn new(command: &str, timeout: Duration, control: &Control) -> Result<Program, Error> {
        let words = words::split(command, cfg!(windows)).map_err(|cause| blame(command, cause))?;
        if words.is_empty() {
            return Err(Error::Heuristic("the command is empty".into()));
        }
        Ok(Program {
            text: command.to_owned(),
            words,
            timeout,
            control: control.clone(),
            known: HashMap::new(),
            asked: 0,
            manner: Manner::Unknown,
        })
    }

    /// The program's value for `board`.
    ///
    /// # Errors
    ///
    /// [`Error::Heuristic`] if the program cannot be started, fails, or prints anything but one finite
    /// number for each board. [`Error::Silent`] if it is silent for longer than the timeout. Either
    /// way it is then killed.
    pub fn value(&mut self, board: &Board) -> Result<f64, Error> {
        self.asked += 1;
        if let Some(&h) = self.known.get(board) {
            if let Manner::InBatches(prefetch) = &mut self.manner {
                prefetch.note(board);
            }
            return Ok(h);
        } else if self.known.len() * (128 + board.cells().len()) > REMEMBERED_BYTES {
            self.known.clear();
        }
        // After an error it is `Unknown`, so a program that failed starts afresh.
        self.manner = match std::mem::replace(&mut self.manner, Manner::Unknown) {
            Manner::Unknown => Manner::Tried(self.learn(vec![board.clone()])?),
            Manner::Tried(first_run) => self.try_line_by_line(board, first_run)?,
            Manner::LineByLine(mut process) => {
                let heard = self.converse(&mut process, board, self.timeout);
                heard.map_err(|fault| self.error(&mut process, fault))?;
                Manner::LineByLine(process)
            }
            Manner::InBatches(prefetch) => self.batch(board, prefetch)?,
        };
        Ok(self.known[board])
    }

    /// Whether the program has turned out to hold its output back.
    pub fn buffers(&self) -> bool {
        matches!(self.manner, Manner::InBatches(_))
    }

    /// Ends the program's input, and waits for it to exit. Dropping it kills it instead. It starts
    /// again if it is asked for more.
    ///
    /// # Errors
    ///
    /// If it prints more, fails or hangs. Its values are then in doubt.
    pub fn finish(&mut self) -> Result<(), Error> {
        let Manner::LineByLine(mut process) = std::mem::replace(&mut self.manner, Manner::Unknown)
        else {
            return Ok(());
        };
        let ended = process.wait(Until::Exited, self.timeout, |_| self.report());
        ended.map_err(|fault| self.error(&mut process, fault))
    }

    /// Runs the program once, for a value for each board. `progress` hears how many have come.
    pub(crate) fn ask_all(
        &self,
        boards: &Arc<Vec<Board>>,
        progress: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Vec<f64>, Error> {
        let mut process = self.start(&[])?;
        process.ask(boards);
        let ended = process.wait(Until::Exited, self.timeout, &progress);
        ended.map_err(|fault| self.error(&mut process, fault))?;
        progress(boards.len())?;
        Ok(std::mem::take(&mut process.answers.values))
    }

    /// Remembers the values of one run, and gives its time.
    fn learn(&mut self, boards: Vec<Board>) -> Result<Duration, Error> {
        let (boards, started) = (Arc::new(boards), Instant::now());
        let values = self.ask_all(&boards, |_| self.report())?;
        self.known.extend(boards.iter().cloned().zip(values));
        Ok(started.elapsed())
    }

    fn try_line_by_line(&mut self, board: &Board, first_run: Duration) -> Result<Manner, Error> {
        let mut process = self.start(&[("PYTHONUNBUFFERED", "1")])?;
        let patience = self.timeout.min(3 * first_run + PATIENCE);
        match self.converse(&mut process, board, patience) {
            Ok(()) => Ok(Manner::LineByLine(Box::new(process))),
            Err(Fault::Silent(_)) => {
                // Its input ends, so that whatever it has started ends too.
                let ended = process.wait(Until::Exited, self.timeout, |_| self.report());
                ended.map_err(|fault| self.error(&mut process, fault))?;
                self.known.insert(board.clone(), process.answers.values[0]);
                Ok(Manner::InBatches(Prefetch::new(first_run)))
            }
            Err(fault) => Err(self.error(&mut process, fault)),
        }
    }

    fn converse(
        &mut self,
        process: &mut Process,
        board: &Board,
        timeout: Duration,
    ) -> Result<(), Fault> {
        process.ask(&Arc::new(vec![board.clone()]));
        process.wait(Until::Answered, timeout, |_| self.report())?;
        self.known.insert(board.clone(), process.answers.values[0]);
        Ok(())
    }

    fn batch(&mut self, board: &Board, mut prefetch: Prefetch) -> Result<Manner, Error> {
        let boards = prefetch.around(board, |board| self.known.contains_key(board));
        prefetch.adapt(boards.len(), self.learn(boards)?);
        Ok(Manner::InBatches(prefetch))
    }

    fn start(&self, environment: &[(&str, &str)]) -> Result<Process, Error> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .envs(environment.iter().copied());
        Process::start(&mut command)
            .map_err(|error| blame(&self.text, format_args!("cannot be started: {error}")))
    }

    fn report(&self) -> Result<(), Error> {
        Ok(self.control.report(Task::Search, self.asked, 0)?)
    }

    fn error(&self, process: &mut Process, fault: Fault) -> Error {
        match fault {
            Fault::Silent(cause) => Error::Silent {
                cause: format!("`{}` {cause}", self.text),
                last_words: process.last_words(),
            },
            Fault::Wrong(cause) => blame(&self.text, cause + &process.last_words()),
            Fault::Stopped(error) => error,
        }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.text).finish()
    }
}

fn blame(command: &str, cause: impl Display) -> Error {
    Error::Heuristic(format!("`{command}` {cause}"))
}
