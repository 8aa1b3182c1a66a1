use std::io::Write;

use tilebase_solver::records;

use super::table::describe;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::output::Format;
use crate::output::printable;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
A table can be deleted at any time; it is generated again when it is needed.

Examples:
  tilebase list
  tilebase list --tables tables --format csv")]
pub struct Args {}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let tables = context.tables.list()?;
        if tables.is_empty() {
            let message = format!(
                "no tables in {}; those for 3x3 are built in",
                context.tables.folder()?.display()
            );
            context.warn(Status::Answered, message)?;
        }
        for table in tables {
            let out = &mut context.out;
            match (table, out.format) {
                (Err(error), _) => context.report(error.into())?,
                (Ok(info), Format::Text) => writeln!(
                    out,
                    "{}\n    {}",
                    printable::line(&info.to_string()),
                    describe(&info)
                )?,
                (Ok(info), Format::Plain) => writeln!(
                    out,
                    "{}\t{}",
                    printable::line(&info.path().unwrap_or("".as_ref()).to_string_lossy()),
                    info.size()
                )?,
                (Ok(info), Format::Json | Format::Csv) => out.record(&records::table(&info))?,
            }
        }
        Ok(())
    }
}
