//! What every command works with.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use tilebase::ErrorKind;
use tilebase_solver::{Control, Error, Tables};

use crate::args::GlobalArgs;
use crate::failure::{Failure, Result, Status, advice, tell};
use crate::output::Output;
use crate::output::progress;

pub struct Context {
    pub out: Output,
    pub tables: Tables,
    pub control: Control,
    /// The folder of tables, if the user has named one.
    folder: Option<PathBuf>,
    status: Status,
}

impl Context {
    pub fn new(args: &GlobalArgs) -> Context {
        let mut control = Control::new().on_progress(|progress| {
            progress::show(progress);
            ControlFlow::Continue(())
        });
        if let Some(threads) = args.threads {
            control = control.threads(threads);
        }
        let tables = args
            .tables
            .as_ref()
            .map_or_else(Tables::new, Tables::in_folder);
        let named = std::env::var_os("TILEBASE_TABLES").filter(|name| !name.is_empty());
        let folder = args.tables.clone().or(named.map(PathBuf::from));
        let tables = tables.control(control.clone()).on_notice({
            let folder = folder.clone();
            move |notice| tell(notice.worded(|remedy| Some(advice(remedy, folder.as_deref()))))
        });
        Context {
            out: Output::new(args.format, args.bom),
            tables: if args.no_generate {
                tables.no_generate()
            } else {
                tables
            },
            control,
            folder,
            status: Status::Answered,
        }
    }

    /// Lets the run go on, but end with at least this status.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Raises the status and says why, after the answers so far.
    pub fn warn(&mut self, status: Status, message: impl Display) -> Result {
        self.raise(status);
        self.out.flush()?;
        tell(message);
        Ok(())
    }

    /// The message of an error, with its remedy in terms of flags.
    pub fn worded(&self, error: &Error) -> String {
        error.worded(|remedy| Some(advice(remedy, self.folder.as_deref())))
    }

    /// Tells of a failure, and raises the status for it.
    pub fn report(&mut self, failure: Failure) -> Result {
        let (status, message) = match failure {
            Failure::Library(error) if error.kind() == ErrorKind::Limit => {
                (Status::Negative, self.worded(&error))
            }
            Failure::Library(error) => (Status::Error, self.worded(&error)),
            Failure::Message(message) => (Status::Error, message),
            Failure::ClosedPipe => return Err(failure),
        };
        self.raise(status);
        let flushed = self.out.flush();
        tell(message);
        Ok(flushed?)
    }

    pub fn finish(mut self, outcome: Result) -> u8 {
        progress::clear();
        let flushed = self.out.flush();
        if let Err(failure) = outcome.and_then(|()| Ok(flushed?)) {
            // Only a closed pipe is left, which is no fault.
            let _ = self.report(failure);
        }
        self.status as u8
    }
}
