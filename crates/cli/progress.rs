//! A progress bar on a terminal, for work that turns out slow.
//!
//! It is drawn here because indicatif links the maths library, whose loading slows every start.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilebase_solver::{Progress, Task};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
/// The least time between two drawings.
const FRAME: Duration = Duration::from_millis(50);

struct Running {
    task: Task,
    since: Instant,
    /// When to draw next, counted from `since`.
    due: Duration,
    /// The latest count that had a total, and that total.
    counted: Option<(u64, u64)>,
    /// How many columns have been drawn on.
    drawn: usize,
}

/// There is one terminal, so there is one bar.
fn running() -> MutexGuard<'static, Option<Running>> {
    static RUNNING: Mutex<Option<Running>> = Mutex::new(None);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the terminal, so that something else can be written there.
pub fn clear() {
    running().take();
}

pub fn show(progress: Progress) {
    let Progress {
        task, done, total, ..
    } = progress;
    let mut running = running();
    let ended = total > 0 && done >= total;
    running.take_if(|running| ended || running.task != task);
    if ended {
        return;
    }
    let running = running.get_or_insert_with(|| Running {
        task,
        since: Instant::now(),
        due: PATIENCE,
        counted: None,
        drawn: 0,
    });
    let elapsed = running.since.elapsed();
    if elapsed < PATIENCE {
        return;
    }
    // A search within a batch does not know how far the batch has come.
    running.counted = (total > 0).then_some((done, total)).or(running.counted);
    if elapsed < running.due {
        return;
    }
    running.due = Duration::MAX;
    if task == Task::Wait {
        write("tilebase: waiting for another process that is generating a table\n");
    } else if let Some(columns) = columns() {
        let line = running.line(progress, elapsed, columns);
        write(&format!("\r{line:columns$.columns$}"));
        (running.due, running.drawn) = (elapsed + FRAME, columns);
    }
}

impl Running {
    fn line(&self, progress: Progress, elapsed: Duration, columns: usize) -> String {
        let verb = match self.task {
            Task::Generate => "generating",
            Task::Verify => "proving",
            Task::Audit => "auditing",
            Task::Scramble => "scrambling",
            _ => "searching",
        };
        let time = match elapsed.as_secs() {
            seconds @ ..90 => format!("{seconds}s"),
            seconds @ ..5400 => format!("{}m", (seconds + 30) / 60),
            seconds => format!("{}h", (seconds + 1800) / 3600),
        };
        let Some((done, total)) = self.counted else {
            let spinner = ['⠁', '⠈', '⠐', '⠠', '⢀', '⡀', '⠄', '⠂'];
            let spinner = spinner[elapsed.subsec_millis() as usize / 125];
            let bound = (progress.bound)
                .map_or_else(String::new, |bound| format!("at least {bound} moves: "));
            let (boards, rate) = (
                grouped(progress.done),
                progress.done as f64 / elapsed.as_secs_f64() / 1e6,
            );
            return format!(
                "{verb} {spinner} {bound}{boards} boards, {rate:.1} million a second, {time}"
            );
        };
        let share = |whole: usize| (u128::from(done) * whole as u128 / u128::from(total)) as usize;
        let figures = match self.task {
            Task::Scramble => format!("{} of {}, {time}", grouped(done), grouped(total)),
            _ => format!("{:>3}%", share(100)),
        };
        let width = columns.saturating_sub(verb.len() + figures.len() + 2);
        format!("{verb} {:░<width$} {figures}", "█".repeat(share(width)))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.drawn > 0 {
            let columns = columns().unwrap_or(self.drawn);
            write(&format!("\r{:columns$}\r", ""));
        }
    }
}

/// The columns to draw on, if standard error is a terminal that can redraw a line. The last is left
/// free, since some terminals start a new line after it.
fn columns() -> Option<usize> {
    let is_dumb = std::env::var_os("TERM").map_or(cfg!(unix), |name| name == "dumb");
    let size = || terminal_size::terminal_size_of(stderr());
    (stderr().is_terminal() && !is_dumb)
        .then(|| size().map_or(80, |(width, _)| usize::from(width.0)) - 1)
}

/// A bar that cannot be drawn is no reason to stop the work.
fn write(text: &str) {
    let _ = stderr().write_all(text.as_bytes());
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
