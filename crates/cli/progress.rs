//! A progress bar on a terminal, for work that turns out slow.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use tilebase_solver::{Progress, Task};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);

struct Running {
    task: Task,
    since: Instant,
    bar: Option<ProgressBar>,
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
        task,
        done,
        total,
        bound,
        ..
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
        bar: None,
    });
    if running.since.elapsed() < PATIENCE {
        return;
    }
    let bar = running.bar.get_or_insert_with(|| bar(task, total));
    bar.set_message(bound.map_or_else(String::new, |bound| format!("at least {bound} moves: ")));
    match (bar.length(), total) {
        (None, 1..) => *bar = self::bar(task, total).with_position(done),
        // A search within a batch does not know how far the batch has come.
        (Some(_), 0) => bar.tick(),
        _ => bar.set_position(done),
    }
}

/// indicatif draws nothing unless standard error is a terminal.
fn bar(task: Task, total: u64) -> ProgressBar {
    let template = match (task, total) {
        (Task::Generate, _) => "generating {wide_bar} {percent:>3}%",
        (Task::Verify, _) => "proving {wide_bar} {percent:>3}%",
        (Task::Audit, _) => "auditing {wide_bar} {percent:>3}%",
        (Task::Scramble, _) => "scrambling {wide_bar} {human_pos} of {human_len}, {elapsed}",
        (Task::Wait, _) => {
            let notice = b"tilebase: waiting for another process that is generating a table\n";
            let _ = std::io::Write::write_all(&mut std::io::stderr(), notice);
            return ProgressBar::hidden();
        }
        (_, 0) => "searching {spinner} {msg}{human_pos} boards, {rate} a second, {elapsed}",
        _ => "searching {wide_bar} {percent:>3}%",
    };
    let rate = |state: &ProgressState, out: &mut dyn fmt::Write| {
        let rate = state.pos() as f64 / state.elapsed().as_secs_f64();
        let _ = write!(out, "{:.1} million", rate / 1e6);
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let style = style.with_key("rate", rate);
    let bar = match total {
        0 => ProgressBar::no_length(),
        _ => ProgressBar::new(total),
    };
    (bar.with_style(style).with_elapsed(PATIENCE)).with_finish(ProgressFinish::AndClear)
}
