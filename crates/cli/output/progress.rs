//! A progress bar on a terminal, for work that turns out slow.

use std::io::{Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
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
    let (task, done, total) = (progress.task, progress.done, progress.total);
    let mut running = running();
    let has_ended = total > 0 && done >= total;
    running.take_if(|running| has_ended || running.task != task);
    if has_ended {
        return;
    }
    let running = running.get_or_insert_with(|| Running {
        task,
        since: Instant::now(),
        bar: None,
    });
    let elapsed = running.since.elapsed();
    if elapsed < PATIENCE {
        return;
    }
    let bar = running
        .bar
        .get_or_insert_with(|| new_bar(progress).with_elapsed(elapsed));
    if total > 0 {
        bar.set_length(total);
        bar.set_position(done);
        return;
    }
    // A search within a batch does not know how far the batch has come.
    let bound = progress
        .bound
        .map(|bound| format!("at least {bound} moves: "));
    let rate = done as f64 / elapsed.as_secs_f64() / 1e6;
    bar.set_message(format!(
        "{}{} boards, {rate:.1} million a second",
        bound.unwrap_or_default(),
        HumanCount(done)
    ));
    bar.tick();
}

fn new_bar(progress: Progress) -> ProgressBar {
    let verb = match progress.task {
        Task::Wait => {
            // This goes to a log too. If it cannot be written, that is no reason to stop.
            let _ = writeln!(
                stderr(),
                "tilebase: waiting for another process that is generating a table"
            );
            return ProgressBar::hidden();
        }
        Task::Generate => "generating",
        Task::Verify => "proving",
        Task::Audit => "auditing",
        Task::Scramble => "scrambling",
        _ => "searching",
    };
    let template = match (progress.task, progress.total) {
        (_, 0) => "{prefix} {spinner} {msg}, {elapsed}",
        (Task::Scramble, _) => "{prefix} {wide_bar} {human_pos} of {human_len}, {elapsed}",
        _ => "{prefix} {wide_bar} {percent:>3}%",
    };
    ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_prefix(verb)
        .with_finish(ProgressFinish::AndClear)
}
