//! A progress bar on a terminal, for work that turns out slow.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilebase_solver::{Progress, Task};

use crate::failure::tell;

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Meter(Mutex<Option<Running>>);

struct Running {
    task: Task,
    since: Instant,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub fn show(&self, progress: Progress) {
        let Ok(mut running) = self.0.lock() else {
            return;
        };
        let Progress {
            task, done, total, ..
        } = progress;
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
        if running.since.elapsed() >= PATIENCE {
            running
                .bar
                .get_or_insert_with(|| bar(task, total))
                .set_position(done);
        }
    }
}

/// indicatif draws nothing unless standard error is a terminal.
fn bar(task: Task, total: u64) -> ProgressBar {
    let doing = match task {
        Task::Generate => "generating",
        Task::Verify => "proving",
        Task::Audit => "auditing",
        Task::Wait => {
            tell("waiting for another process that is generating a table");
            return ProgressBar::hidden();
        }
        // How long a search takes is not known, and its answers share the terminal.
        _ => return ProgressBar::hidden(),
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
        .expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}
