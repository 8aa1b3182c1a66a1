//! The summary that `--by` prints in place of the rows.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tilebase_solver::Tally;
use tilebase_solver::records::{self, Record, Value};

use super::grader::Grader;
use super::marked::Marked;
use super::rows::Row;
use crate::failure::{Failure, Result};
use crate::output::values::bare;
use crate::output::{Format, Output, printable};

/// The fields of a grade that rows can be grouped by. Any other name is that of a field of the input.
const OWN: [&str; 4] = ["board", "goal", "distance", "file"];

/// The value of a field, which sorts as a number if it is one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Distance(i128),
    Numeral(i64, String),
    Text(String),
    Missing,
}

impl Key {
    fn of(text: &str) -> Key {
        let text = text.trim().to_owned();
        match text.parse() {
            Ok(number) => Key::Numeral(number, text),
            Err(_) => Key::Text(text),
        }
    }

    fn value(&self) -> Value {
        match self {
            Key::Distance(distance) => Value::Int(*distance),
            Key::Numeral(_, text) | Key::Text(text) => Value::text(text),
            Key::Missing => Value::Null,
        }
    }
}

pub struct Groups<'a> {
    fields: &'a [String],
    tallies: BTreeMap<Vec<Key>, Tally>,
}

impl Groups<'_> {
    pub fn new(fields: &[String]) -> Groups<'_> {
        Groups {
            fields,
            tallies: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, grader: &mut Grader, row: &Row, marked: &Marked<'_>) -> Result {
        row.check_encoding()?;
        let mut keys = Vec::new();
        for field in self.fields {
            let key = match field.as_str() {
                "board" => marked.board.map(|board| Key::Text(board.to_string())),
                "goal" => marked.goal.as_ref().map(|goal| Key::Text(goal.to_string())),
                "distance" => grader.distance(marked)?.map(Key::Distance),
                "file" => Some(Key::Text(row.file.to_string())),
                name => row.field(name).map(Key::of),
            };
            keys.push(key.unwrap_or(Key::Missing));
        }
        self.tallies.entry(keys).or_default().add(&marked.grade);
        Ok(())
    }

    pub fn print(&self, out: &mut Output) -> Result {
        if self.tallies.is_empty() {
            return Ok(());
        }
        let counts = records::tally(&Tally::default());
        let mut names = Vec::new();
        for (at, field) in self.fields.iter().enumerate() {
            let is_absent = self.tallies.keys().all(|keys| keys[at] == Key::Missing);
            if is_absent && !OWN.contains(&field.as_str()) {
                return Err(Failure::new(format_args!(
                    "--by: no row has a field {field:?}: name one of the input's, or one of {}",
                    OWN.join(", ")
                )));
            }
            let is_taken = counts.0.iter().any(|own| own.name == field);
            let prefix = if is_taken { "input_" } else { "" };
            // A record's names last as long as the program.
            names.push(&*format!("{prefix}{field}").leak());
        }
        let record = |(keys, tally): (&Vec<Key>, &Tally)| {
            let named = names.iter().zip(keys);
            let start = named.fold(Record::new(), |record, (name, key)| {
                record.with(name, key.value())
            });
            start.and(records::tally(tally))
        };
        let records = Vec::from_iter(self.tallies.iter().map(record));
        Ok(match out.format {
            Format::Text => table(out, &records, names.len()),
            Format::Plain => (records.iter())
                .try_for_each(|record| writeln!(out, "{}", cells(record).join("\t"))),
            Format::Json | Format::Csv => records.iter().try_for_each(|record| out.record(record)),
        }?)
    }
}

fn cells(record: &Record) -> Vec<String> {
    let cell = |value: &Value| match value {
        Value::Null => "?".to_owned(),
        Value::Float(score) => format!("{score:.3}"),
        _ => printable::line(&bare(value).replace(['\t', '\n'], " ")).into_owned(),
    };
    record.0.iter().map(|field| cell(&field.value)).collect()
}

/// Aligns the first `labels` columns on the left, and the figures on the right.
fn table(out: &mut Output, records: &[Record], labels: usize) -> io::Result<()> {
    let header = records[0]
        .0
        .iter()
        .map(|field| printable::line(field.name).into_owned());
    let mut rows = vec![Vec::from_iter(header)];
    rows.extend(records.iter().map(cells));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width));
    for row in &rows {
        let padded = |(column, cell): (usize, &String)| {
            let gap = " ".repeat(widths[column] - cell.chars().count());
            match column < labels {
                true => format!("{cell}{gap}"),
                false => format!("{gap}{cell}"),
            }
        };
        writeln!(
            out,
            "{}",
            Vec::from_iter(row.iter().enumerate().map(padded)).join("  ")
        )?;
    }
    Ok(())
}
