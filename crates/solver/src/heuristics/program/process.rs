//! One run of another program.
//!
//! Each of its three pipes has a thread, so it can never block on one that nobody serves. The
//! threads are not joined: a process that the program started could hold a pipe open for ever.

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use tilebase::Board;

use super::answers::Answers;
use crate::Error;

/// How much of the end of the program's standard error is kept, to show if it fails.
const LAST_WORDS: usize = 2048;
const POLL: Duration = Duration::from_millis(20);
/// How long to wait for a pipe to close after the program has ended.
const GRACE: Duration = Duration::from_millis(500);

/// What to wait for.
#[derive(Clone, Copy)]
pub enum Until {
    /// The values, from a program that goes on reading.
    Answered,
    /// The values and a clean exit, once the program has been told that no more boards come.
    Exited,
}

/// Why the wait failed.
pub enum Fault {
    /// It printed no line in time. The text is the rest of a sentence about the program.
    Silent(String),
    /// Anything else that it did wrong, worded likewise.
    Wrong(String),
    /// The caller's own, from the report of progress.
    Stopped(Error),
}

/// A running program, which is killed when this is dropped.
pub struct Process {
    child: Child,
    input: Option<Sender<Arc<Vec<Board>>>>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
    pub answers: Answers,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Process> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, questions) = mpsc::channel::<Arc<Vec<Board>>>();
        let ((to_output, output), (to_errors, errors)) =
            (mpsc::sync_channel(16), mpsc::sync_channel(1));
        let process = Process {
            child,
            input: Some(input),
            output,
            errors,
            answers: Answers::default(),
        };
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        // A write fails only if the program has stopped reading, which its output will show.
        thread::Builder::new().spawn(move || {
            let mut stdin = BufWriter::new(stdin);
            questions.iter().try_for_each(|boards| {
                (boards.iter()).try_for_each(|board| writeln!(stdin, "{board}"))?;
                stdin.flush()
            })
        })?;
        thread::Builder::new()
            .spawn(move || read_chunks(stdout, |bytes| to_output.send(bytes.to_vec()).is_ok()))?;
        thread::Builder::new().spawn(move || keep_end(stderr, &to_errors))?;
        Ok(process)
    }

    pub fn ask(&mut self, boards: &Arc<Vec<Board>>) {
        self.answers.expect(boards);
        // As with a write, the output will show why this failed.
        let _ = (self.input.as_ref()).map(|input| input.send(Arc::clone(boards)));
    }

    /// Gathers the answers. `timeout` limits each silence, and `progress` hears how many have come.
    pub fn wait(
        &mut self,
        until: Until,
        timeout: Duration,
        progress: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<(), Fault> {
        if let Until::Exited = until {
            self.input = None;
        }
        let (mut last_answer, mut is_closed) = (Instant::now(), false);
        let answers = &mut self.answers;
        let status = loop {
            let answered = answers.values.len();
            progress(answered).map_err(Fault::Stopped)?;
            let taken = match self.output.recv_timeout(POLL) {
                Ok(bytes) => answers.take(&bytes),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    is_closed = true;
                    thread::sleep(POLL / 50);
                    answers.finish()
                }
            };
            taken.map_err(Fault::Wrong)?;
            if matches!(until, Until::Answered) && answers.are_complete() {
                return Ok(());
            } else if answers.values.len() > answered {
                last_answer = Instant::now();
            }
            match self.child.try_wait() {
                Err(error) => return Err(Fault::Wrong(format!("cannot be waited for: {error}"))),
                Ok(Some(status)) if is_closed => break status,
                Ok(Some(status)) if !status.success() && last_answer.elapsed() > GRACE => {
                    break status;
                }
                _ if last_answer.elapsed() > timeout => {
                    return Err(Fault::Silent(answers.stalled(timeout)));
                }
                _ => {}
            }
        };
        answers.judge(status).map_err(Fault::Wrong)
    }

    /// Kills the program, and quotes the end of its standard error on lines of their own.
    pub fn last_words(&mut self) -> String {
        self.kill();
        let bytes = self.errors.recv_timeout(GRACE).unwrap_or_default();
        let text =
            String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() && c != '\n', " ");
        let lines: Vec<&str> = text.trim_end().lines().collect();
        match &lines[lines.len().saturating_sub(8)..] {
            [] => String::new(),
            last => format!("\n  its standard error ends:\n  {}", last.join("\n  ")),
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
