use std::io::{self, Write};

use tilebase_solver::records::{self, Record, Shown, Value};
use tilebase_solver::{Info, Partition};

use super::table::{TableArgs, describe};
use crate::context::Context;
use crate::failure::Result;
use crate::output::wording::counted;
use crate::output::{Format, Output};

const BAR_WIDTH: u128 = 50;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase info
  tilebase info --shape 2x4 --metric multi --format json
  tilebase info tables/3x3-single-4.tbl")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (info, goal) = self.table.open(context)?;
        let out = &mut context.out;
        let mut levels = info.histogram().iter().enumerate();
        match out.format {
            Format::Text => text(out, &info, &goal, &self.table.partitions(&info)?),
            Format::Plain => {
                levels.try_for_each(|(distance, count)| writeln!(out, "{distance}\t{count}"))
            }
            Format::Json => {
                let histogram = Value::list(info.histogram().iter().copied());
                let drawn = info.spec().drawn_over(&info.spec().goal());
                let drawn = (!drawn.is_empty()).then(|| Value::list(drawn.iter().map(Value::text)));
                let record = records::table(&info).showing(Shown::WhereSet, "partitions", drawn);
                out.record(&record.with("histogram", histogram))
            }
            Format::Csv => levels.try_for_each(|(distance, &count)| {
                out.record(
                    &Record::new()
                        .with("distance", distance)
                        .with("count", count),
                )
            }),
        }?;
        Ok(())
    }
}

fn text(out: &mut Output, info: &Info, goal: &str, partitions: &[Partition]) -> io::Result<()> {
    out.line("table", info)?;
    out.line("holds", describe(info))?;
    out.line("goal", goal)?;
    for partition in partitions {
        out.line("partition", partition)?;
    }
    out.line(
        "entries",
        format_args!(
            "{}, of {} each",
            info.entries(),
            counted(info.entry_bits(), "bit")
        ),
    )?;
    out.line("format", format_args!("version {}", info.version()))?;

    let most = info.histogram().iter().copied().max().unwrap_or(1);
    let digits = most.to_string().len().max(7);
    writeln!(
        out,
        "\ndistance  {:>digits$}",
        if info.kind() == "complete" {
            "boards"
        } else {
            "entries"
        }
    )?;
    for (distance, &count) in info.histogram().iter().enumerate() {
        let eighths = (u128::from(count) * BAR_WIDTH * 8).div_ceil(most.into()) as usize;
        let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(
            out,
            "{distance:>8}  {count:>digits$}  {}{end}",
            "█".repeat(eighths / 8)
        )?;
    }
    Ok(())
}
