//! Asking another program for a heuristic's values.
//!
//! Each of its three pipes has a thread, so it can never block on one that nobody serves. The
//! threads are not joined: a process that the program started could hold a pipe open for ever.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use tilebase::Board;

use super::words;
use crate::Error;
use crate::error::SILENT;

/// No number is longer, even the largest float written out in full.
const LONGEST_LINE: usize = 1024;
/// How much of the end of the program's standard error is kept, to show if it fails.
const LAST_WORDS: usize = 2048;
const POLL: Duration = Duration::from_millis(20);
/// How long to wait for a pipe to close after the program has ended.
const GRACE: Duration = Duration::from_millis(500);

/// A command that is ready to run.
pub struct Program<'a> {
    text: &'a str,
    command: Command,
    timeout: Duration,
}

impl<'a> Program<'a> {
    pub fn new(text: &'a str, timeout: Duration) -> Result<Program<'a>, Error> {
        let words = words::split(text, cfg!(windows)).map_err(|cause| fault(text, cause))?;
        let Some((program, arguments)) = words.split_first() else {
            return Err(Error::Heuristic("the command is empty".into()));
        };
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Ok(Program {
            text,
            command,
            timeout,
        })
    }

    /// Runs the program for a finite number for each board. `progress` hears how many have come.
    pub fn ask(
        mut self,
        boards: &Arc<Vec<Board>>,
        progress: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Vec<f64>, Error> {
        let mut process = Process::start(&mut self.command, Arc::clone(boards))
            .map_err(|error| fault(self.text, format_args!("cannot be started: {error}")))?;
        let mut answers = Answers {
            boards,
            values: Vec::with_capacity(boards.len()),
            line: Vec::new(),
        };
        let (mut last_answer, mut is_closed) = (Instant::now(), false);
        let ended = loop {
            let answered = answers.values.len();
            progress(answered)?;
            let taken = match process.output.recv_timeout(POLL) {
                Ok(bytes) => answers.take(&bytes),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    is_closed = true;
                    thread::sleep(POLL / 10);
                    answers.finish()
                }
            };
            if let Err(cause) = taken {
                break Err(cause);
            } else if answers.values.len() > answered {
                last_answer = Instant::now();
            }
            match process.child.try_wait() {
                Err(error) => break Err(format!("cannot be waited for: {error}")),
                Ok(Some(status)) if is_closed => break Ok(status),
                Ok(Some(status)) if !status.success() && last_answer.elapsed() > GRACE => {
                    break Ok(status);
                }
                _ if last_answer.elapsed() > self.timeout => {
                    break Err(answers.stalled(self.timeout));
                }
                _ => {}
            }
        };
        match ended.and_then(|status| answers.judge(status)) {
            Ok(()) => progress(boards.len()).map(|()| answers.values),
            Err(cause) => Err(fault(self.text, cause + &process.last_words())),
        }
    }
}

fn fault(command: &str, cause: impl Display) -> Error {
    Error::Heuristic(format!("`{command}` {cause}"))
}

/// What the program has printed. An error is the rest of a sentence about the program.
struct Answers<'a> {
    boards: &'a [Board],
    values: Vec<f64>,
    /// The line that has not ended yet.
    line: Vec<u8>,
}

impl Answers<'_> {
    fn take(&mut self, bytes: &[u8]) -> Result<(), String> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") || self.line.len() > LONGEST_LINE {
                self.end_line()?;
            }
        }
        Ok(())
    }

    /// The last line needs no newline.
    fn finish(&mut self) -> Result<(), String> {
        if self.line.is_empty() {
            Ok(())
        } else {
            self.end_line()
        }
    }

    fn end_line(&mut self) -> Result<(), String> {
        let line = String::from_utf8_lossy(&self.line);
        let text = line.trim_start_matches('\u{FEFF}').trim();
        let value = text
            .parse::<f64>()
            .ok()
            .filter(|_| line.len() <= LONGEST_LINE);
        let shown = || match text.char_indices().nth(40) {
            Some((end, _)) => format!("{:?}...", &text[..end]),
            None => format!("{text:?}"),
        };
        let number = self.values.len() + 1;
        match (self.boards.get(self.values.len()), value) {
            (Some(_), Some(h)) if h.is_finite() => self.values.push(h),
            (Some(board), _) => {
                return Err(format!(
                    "printed {} on line {number}, for {board}, which is not a finite number: \
                     print one number a line, and anything else to standard error",
                    shown()
                ));
            }
            (None, _) if text.is_empty() => {}
            (None, _) => {
                return Err(format!(
                    "printed too many lines: {} follows the numbers for all {} boards",
                    shown(),
                    self.boards.len()
                ));
            }
        }
        self.line.clear();
        Ok(())
    }

    fn so_far(&self) -> String {
        format!("{} of {} boards", self.values.len(), self.boards.len())
    }

    fn stalled(&self, timeout: Duration) -> String {
        if self.values.len() == self.boards.len() {
            return format!(
                "answered every board but hangs: it had not exited {timeout:?} after the end of its input"
            );
        }
        format!("{SILENT} for {timeout:?} after answering {}", self.so_far())
    }

    fn judge(&self, status: ExitStatus) -> Result<(), String> {
        let next = self.boards.get(self.values.len());
        let unanswered = next.map(|board| format!("; the first without a number is {board}"));
        match (status.success(), unanswered) {
            (true, None) => Ok(()),
            (true, Some(next)) => Err(format!(
                "printed too few lines: it answered {}{next}",
                self.so_far()
            )),
            (false, next) => Err(format!(
                "failed ({status}) after answering {}{}",
                self.so_far(),
                next.unwrap_or_default()
            )),
        }
    }
}

/// A running program, which is killed when this is dropped.
struct Process {
    child: Child,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
}

impl Process {
    fn start(command: &mut Command, boards: Arc<Vec<Board>>) -> io::Result<Process> {
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((to_output, output), (to_errors, errors)) =
            (mpsc::sync_channel(16), mpsc::sync_channel(1));
        let process = Process {
            child,
            output,
            errors,
        };
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        // A write fails only if the program has stopped reading, which its output will show.
        thread::Builder::new().spawn(move || {
            let mut stdin = BufWriter::new(stdin);
            boards
                .iter()
                .try_for_each(|board| writeln!(stdin, "{board}"))
        })?;
        thread::Builder::new()
            .spawn(move || read_chunks(stdout, |bytes| to_output.send(bytes.to_vec()).is_ok()))?;
        thread::Builder::new().spawn(move || keep_end(stderr, &to_errors))?;
        Ok(process)
    }

    /// Kills the program, and quotes the end of its standard error on lines of their own.
    fn last_words(&mut self) -> String {
        self.kill();
        let bytes = self.errors.recv_timeout(GRACE).unwrap_or_default();
        let text =
            String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() && c != '\n', " ");
        let lines: Vec<&str> = text.trim_end().lines().collect();
        match &lines[lines.len().saturating_sub(8)..] {
            [] => String::new(),
            last => format!("\nits standard error ends:\n  {}", last.join("\n  ")),
        }
    }

    fn kill(&mut self) {
        // Either fails only if the program has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Hands `each` what arrives, until the pipe closes or it returns false.
fn read_chunks(mut pipe: impl Read, mut each: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 1 << 14];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) if each(&buffer[..count]) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

fn keep_end(pipe: impl Read, sender: &SyncSender<Vec<u8>>) {
    let mut end = Vec::new();
    read_chunks(pipe, |bytes| {
        end.extend_from_slice(bytes);
        end.drain(..end.len().saturating_sub(LAST_WORDS));
        true
    });
    // Nobody listens unless the program has failed.
    let _ = sender.send(end);
}
