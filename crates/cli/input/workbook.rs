//! A sheet of a workbook, as the CSV that the readers take.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use calamine::{Data, Ods, Reader, Sheets, Xlsx};
use quick_xml::events::{BytesStart, Event};

/// A workbook is a zip archive, and is read whole. This is the most that it may unpack to.
const MOST_BYTES: u64 = 32 << 20;
/// The most cells from the first of a sheet to its last value, empty ones included.
const MOST_CELLS: u64 = 4_000_000;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// The values of a sheet by their row and column, from 0.
type Cells = BTreeMap<(u32, u32), String>;

pub fn is_workbook(path: &Path) -> bool {
    has_extension(path, "xlsx") || has_extension(path, "ods")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The sheet that is named, or else the only one that has values.
pub fn read(path: &Path, file: File, sheet: Option<&str>) -> Result<String> {
    require_small(&file)?;
    let mut book = match has_extension(path, "ods") {
        true => Sheets::Ods(Ods::new(BufReader::new(file))?),
        false => Sheets::Xlsx(Xlsx::new(BufReader::new(file))?),
    };
    let names = book.sheet_names();
    let choose = |names: &[String]| format!("name one of {names:?} with --sheet");
    match sheet {
        Some(name) if names.iter().any(|own| own == name) => return csv(&cells(&mut book, name)?),
        Some(name) => return Err(format!("no sheet is named {name:?}; {}", choose(&names)).into()),
        None => {}
    }
    let mut filled = Cells::new();
    for name in &names {
        let mut cells = cells(&mut book, name)?;
        if !cells.is_empty() && !filled.is_empty() {
            return Err(format!("several sheets have values; {}", choose(&names)).into());
        }
        filled.append(&mut cells);
    }
    csv(&filled)
}

/// Unpacks no more than the limit, since an archive may understate its sizes.
fn require_small(file: &File) -> Result<()> {
    let too_large = "a workbook may hold 32 MiB once unpacked; save the sheet as CSV";
    if file.metadata()?.len() > MOST_BYTES {
        return Err(too_large.into());
    }
    let archive = zip::ZipArchive::new(BufReader::new(file));
    let mut archive =
        archive.map_err(|_| "it is not a workbook, or it is damaged or has a password")?;
    let mut room = MOST_BYTES;
    for part in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(part)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(size).ok_or(too_large)?;
    }
    let content = archive.by_name("content.xml");
    content.map_or(Ok(()), |content| require_few_cells(BufReader::new(content)))
}

/// In an .ods file a row or a cell may stand for many, and opening it takes memory for them all.
fn require_few_cells(content: impl BufRead) -> Result<()> {
    let repeats = |element: &BytesStart<'_>, name| -> Result<u64> {
        let count = element.try_get_attribute(name)?;
        Ok(count.map_or(Ok(1u32), |count| count.value.parse())?.into())
    };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut rows, mut columns, mut widest) = (0u64, 0, 0);
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match element.name().0 {
            "table:table" => (rows, widest) = (0, 0),
            "table:table-row" => {
                rows += repeats(&element, "table:number-rows-repeated")?;
                columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns += repeats(&element, "table:number-columns-repeated")?;
                if element.try_get_attribute("office:value-type")?.is_some() {
                    widest = columns.max(widest);
                    if rows.saturating_mul(widest) > MOST_CELLS {
                        return Err(too_many_cells());
                    }
                }
            }
            _ => {}
        }
    }
}

fn cells(book: &mut Sheets<BufReader<File>>, sheet: &str) -> Result<Cells> {
    let (mut cells, mut bytes) = (Cells::new(), 0);
    // Many cells may share one text, so a sheet can be far larger than its file.
    let mut keep = |(row, column): (u32, u32), value: &Data| -> Result<()> {
        let text = text(value);
        bytes += text.len() as u64;
        if bytes > MOST_BYTES || (u64::from(row) + 1) * (u64::from(column) + 1) > MOST_CELLS {
            return Err(too_many_cells());
        }
        cells.insert((row, column), text);
        Ok(())
    };
    if let Sheets::Xlsx(book) = book {
        // A whole range would take memory for every empty cell up to the furthest value.
        let mut reader = match book.worksheet_cells_reader(sheet) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(cells),
            reader => reader?,
        };
        while let Some(cell) = reader.next_cell()? {
            match Data::from(cell.get_value().clone()) {
                Data::Empty => {}
                value => keep(cell.get_position(), &value)?,
            }
        }
    } else {
        let range = book.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            keep((top + row as u32, left + column as u32), value)?;
        }
    }
    Ok(cells)
}

fn too_many_cells() -> Box<dyn std::error::Error> {
    "a sheet may span 4 million cells and hold 32 MiB of text; save it as CSV".into()
}

fn text(value: &Data) -> String {
    match value {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        _ => value.to_string(),
    }
}

fn csv(cells: &Cells) -> Result<String> {
    let rows = cells.keys().map(|at| at.0 + 1).max().unwrap_or(0);
    let columns = cells.keys().map(|at| at.1 + 1).max().unwrap_or(0);
    if u64::from(rows) * u64::from(columns) > MOST_CELLS {
        return Err(too_many_cells());
    }
    // The mark says that this is UTF-8, whatever encoding the user has named for other files.
    let mut csv = String::from('\u{FEFF}');
    for row in 0..rows {
        let field = |column| match cells.get(&(row, column)).map_or("", String::as_str) {
            text if text.contains(['"', ',', ';', '|', '\t', '\n', '\r']) => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text.to_owned(),
        };
        csv += &Vec::from_iter((0..columns).map(field)).join(",");
        csv.push('\n');
    }
    Ok(csv)
}
