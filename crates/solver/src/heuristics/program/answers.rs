//! Reading a program's output as a number for each board.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use tilebase::Board;

/// No number is longer, even the largest float written out in full.
const LONGEST_LINE: usize = 1024;

/// What the program has printed. An error is the rest of a sentence about the program.
#[derive(Default)]
pub struct Answers {
    /// The boards of the latest question, and their values so far.
    boards: Arc<Vec<Board>>,
    pub values: Vec<f64>,
    /// The number of boards in the questions before it.
    earlier: usize,
    /// The line that has not ended yet.
    line: Vec<u8>,
}

impl Answers {
    /// Begins on a question. The one before has been answered.
    pub fn expect(&mut self, boards: &Arc<Vec<Board>>) {
        self.earlier += self.boards.len();
        self.boards = Arc::clone(boards);
        self.values.clear();
    }

    pub fn are_complete(&self) -> bool {
        self.values.len() == self.boards.len()
    }

    pub fn take(&mut self, bytes: &[u8]) -> Result<(), String> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") || self.line.len() > LONGEST_LINE {
                self.end_line()?;
            }
        }
        Ok(())
    }

    /// The last line needs no newline.
    pub fn finish(&mut self) -> Result<(), String> {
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
        let number = self.earlier + self.values.len() + 1;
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
                    self.earlier + self.boards.len()
                ));
            }
        }
        self.line.clear();
        Ok(())
    }

    fn so_far(&self) -> String {
        let (answered, asked) = (self.values.len(), self.boards.len());
        format!(
            "{} of {} boards",
            self.earlier + answered,
            self.earlier + asked
        )
    }

    pub fn stalled(&self, timeout: Duration) -> String {
        if self.are_complete() {
            return format!(
                "answered every board but hangs: it had not exited {timeout:?} after the end of its input"
            );
        }
        format!(
            "timed out: it printed no line for {timeout:?} after answering {}",
            self.so_far()
        )
    }

    pub fn judge(&self, status: ExitStatus) -> Result<(), String> {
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
