//! Files and standard input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use super::workbook;
use crate::failure::{Failure, Result, tell};

/// Long enough for a script's next `echo` or the next line of a paste, and too short to notice.
const GATHERING: Duration = Duration::from_millis(25);

/// Whether an argument names a file: one that exists, or a missing one that ends in an extension.
pub fn is_file(argument: &OsStr) -> bool {
    let path = Path::new(argument);
    let is_extension = |end: &str| {
        end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.chars().all(|c| c.is_ascii_alphanumeric())
    };
    // Text of several lines may end in anything.
    let has_lines = argument.as_encoded_bytes().contains(&b'\n');
    argument != "-"
        && (path
            .extension()
            .and_then(OsStr::to_str)
            .is_some_and(|end| is_extension(end) && !has_lines)
            || path.exists())
}

/// Opens a file, or standard input for `-`. Also gives the name that errors should use.
pub fn open(name: &OsStr) -> Result<(Box<dyn Read>, String)> {
    open_sheet(name, None)
}

/// Like [`open`], with the sheet to read if the file is a workbook.
pub fn open_sheet(name: &OsStr, sheet: Option<&str>) -> Result<(Box<dyn Read>, String)> {
    if name == "-" {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            tell(format_args!("reading from the keyboard; end with {end}"));
        }
        return Ok((
            Box::new(Gathered {
                is_first: true,
                has_ended: false,
            }),
            "stdin".to_owned(),
        ));
    }
    let path = Path::new(name);
    let file = if path.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else {
        File::open(path)
    };
    match file {
        Ok(file) if workbook::is_workbook(path) => match workbook::read(path, file, sheet) {
            Ok(csv) => Ok((Box::new(Cursor::new(csv)), path.display().to_string())),
            Err(error) => Err(Failure::new(format_args!("{}: {error}", path.display()))),
        },
        Ok(file) => Ok((Box::new(file), path.display().to_string())),
        Err(error) => Err(Failure::new(format_args!(
            "{}: cannot read: {error}",
            path.display()
        ))),
    }
}

/// Standard input, whose first lines are read together if they come in a burst. A terminal hands
/// over a pasted exercise a line at a time, and its board must not be answered before its goal.
struct Gathered {
    is_first: bool,
    /// A terminal says only once that its input has ended.
    has_ended: bool,
}

impl Read for Gathered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let mut stdin = io::stdin().lock();
        let mut filled = stdin.read(buffer)?;
        if std::mem::take(&mut self.is_first) || stdin.is_terminal() {
            let end = Instant::now() + GATHERING;
            while (1..buffer.len() / 2).contains(&filled)
                && !self.has_ended
                && has_more(&stdin, end)
            {
                // The next call meets an error again.
                let Ok(count) = stdin.read(&mut buffer[filled..]) else {
                    break;
                };
                (filled, self.has_ended) = (filled + count, count == 0);
            }
        }
        Ok(filled)
    }
}

/// Whether input comes before `end`.
#[cfg(unix)]
fn has_more(stdin: &io::StdinLock<'_>, end: Instant) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let wait = end
        .checked_duration_since(Instant::now())
        .and_then(|wait| wait.try_into().ok());
    wait.is_some_and(|wait| poll(&mut [PollFd::new(stdin, PollFlags::IN)], Some(&wait)) == Ok(1))
}

#[cfg(not(unix))]
fn has_more(_: &io::StdinLock<'_>, _: Instant) -> bool {
    false
}
