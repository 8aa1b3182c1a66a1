use std::io::Write;

use tilebase_solver::records;

use super::table::TableArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::output::Format;

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 2 if the file is damaged, and 1 if it is undamaged but its entries are wrong.

Examples:
  tilebase verify
  tilebase verify --shape 3x4 --goal last
  tilebase verify tables/3x3-single-0.tbl")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (info, goal) = self.table.open(context)?;
        let fault = info
            .verify(&context.control)
            .err()
            .map(|error| context.worded(&error));
        let out = &mut context.out;
        match (out.format, &fault) {
            (Format::Text, _) => {
                out.line("table", &info)?;
                out.line("goal", &goal)?;
                let proved = format!(
                    "ok: the checksums hold, and all {} entries are proved",
                    info.entries()
                );
                out.line(
                    "verdict",
                    if fault.is_none() {
                        &proved
                    } else {
                        "wrong: the checksums hold, but the proof fails"
                    },
                )?;
            }
            (Format::Plain, None) => writeln!(out, "ok")?,
            (Format::Plain, Some(_)) => writeln!(out, "wrong")?,
            (Format::Json | Format::Csv, _) => {
                let record = records::table(&info).with("proved", fault.is_none());
                out.record(&record.with("error", fault.as_deref()))?;
            }
        }
        fault.map_or(Ok(()), |fault| context.warn(Status::Negative, fault))
    }
}
