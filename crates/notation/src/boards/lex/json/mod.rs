//! JSON as RFC 8259 has it, and dictionaries as Python and JavaScript print them.
//!
//! serde_json is not used: this must say where each value stands, and read an object whose end has
//! not come yet.

mod values;

use std::ops::Range;

pub(crate) use self::values::{compact, decode_strings, quote, string, text};
use crate::text::to_text;

/// The most brackets around any text.
pub(crate) const MAX_DEPTH: usize = 16;

/// Words that are values, and how JSON spells them.
const WORDS: [(&str, &str); 14] = [
    ("null", "null"),
    ("true", "true"),
    ("false", "false"),
    ("None", "null"),
    ("NaN", "null"),
    ("nan", "null"),
    ("Infinity", "null"),
    ("inf", "null"),
    ("-Infinity", "null"),
    ("-inf", "null"),
    ("True", "true"),
    ("False", "false"),
    ("np.True_", "true"),
    ("np.False_", "false"),
];

/// Why some text is not a whole value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    Cut,
    Invalid(&'static str),
}

const UNCLOSED: Flaw = Flaw::Invalid("a comma or a closing bracket is missing");

/// A key and its value. Those of nested objects follow their parent; lists are not looked into.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// To the end of the text, if the flaw is in this value.
    pub(crate) value: Range<usize>,
    pub(crate) parent: Option<usize>,
    /// The braces around it.
    pub(crate) depth: usize,
}

/// Whether `text` starts as an object does, and not as a list in C.
pub(crate) fn is_object(text: &[u8]) -> bool {
    let mut lexer = Lexer::new(text);
    lexer.peek() == Ok(b'{') && {
        lexer.at += 1;
        lexer.key().is_ok()
    }
}

/// The members of the object that `text` is, as far as its first flaw.
pub(crate) fn members(text: &[u8]) -> (Vec<Member>, Option<Flaw>) {
    let (mut lexer, mut members) = (Lexer::new(text), Vec::with_capacity(8));
    let flaw = lexer.object(MAX_DEPTH, Some((&mut members, None))).err();
    let trailing = lexer
        .peek()
        .ok()
        .map(|_| Flaw::Invalid("there is more text after its end"));
    (members, flaw.or(trailing))
}

/// The members that follow a value within `depth` objects, as if they were all those of one.
pub(crate) fn later_members(text: &[u8], depth: usize) -> (Vec<Member>, Option<Flaw>) {
    let (mut lexer, mut members) = (Lexer::new(text), Vec::new());
    let rest_of_object = |_| match lexer.peek()? {
        // The members start after this comma as they would after a brace.
        b',' => lexer.object(MAX_DEPTH, Some((&mut members, None))),
        _ => lexer.skip(b"}").then_some(()).ok_or(UNCLOSED),
    };
    let flaw = (0..depth).try_for_each(rest_of_object).err();
    (members, flaw)
}

/// The length of the value that `text` starts with, if it needs at most `room` more brackets.
#[inline]
pub(crate) fn value_length(text: &[u8], room: usize) -> Option<usize> {
    let mut lexer = Lexer::new(text);
    lexer.value(room).ok().map(|()| lexer.at)
}

type Lexed<T = ()> = Result<T, Flaw>;

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')
}

impl<'a> Lexer<'a> {
    fn new(text: &'a [u8]) -> Lexer<'a> {
        Lexer { text, at: 0 }
    }

    fn byte(&self) -> Lexed<u8> {
        self.text.get(self.at).copied().ok_or(Flaw::Cut)
    }

    /// The next byte that is no space.
    fn peek(&mut self) -> Lexed<u8> {
        self.run(|byte| byte.is_ascii_whitespace());
        self.byte()
    }

    fn run(&mut self, within: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.at;
        while self.byte().is_ok_and(&within) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn skip(&mut self, any_of: &[u8]) -> bool {
        let is_there = self.byte().is_ok_and(|byte| any_of.contains(&byte));
        self.at += usize::from(is_there);
        is_there
    }

    #[inline]
    fn value(&mut self, room: usize) -> Lexed {
        match self.byte()? {
            b'"' | b'\'' => self.string(),
            b'-' if matches!(self.text.get(self.at + 1), Some(b'I' | b'i')) => self.word(room),
            b'0'..=b'9' | b'-' => self.number(),
            b'[' => self.items(b']', room, |lexer, room| lexer.value(room)),
            b'(' => self.items(b')', room, |lexer, room| lexer.value(room)),
            b'{' => self.object(room, None),
            _ => self.word(room),
        }
    }

    /// The items between a bracket and `closer`. A comma may follow the last.
    fn items(
        &mut self,
        closer: u8,
        room: usize,
        mut item: impl FnMut(&mut Self, usize) -> Lexed,
    ) -> Lexed {
        let room = room
            .checked_sub(1)
            .ok_or(Flaw::Invalid("it is nested too deep"))?;
        self.at += 1;
        while self.peek()? != closer {
            item(self, room)?;
            if self.peek()? != closer && !self.skip(b",") {
                return Err(UNCLOSED);
            }
        }
        self.at += 1;
        Ok(())
    }

    fn object(
        &mut self,
        room: usize,
        mut record: Option<(&mut Vec<Member>, Option<usize>)>,
    ) -> Lexed {
        self.peek()?;
        self.items(b'}', room, |lexer, room| {
            let key = lexer.key()?;
            let is_nested = lexer.peek()? == b'{';
            let Some((members, parent)) = &mut record else {
                return lexer.value(room);
            };
            let index = members.len();
            members.push(Member {
                name: string(key).unwrap_or_else(|| to_text(key)).into_owned(),
                value: lexer.at..lexer.text.len(),
                parent: *parent,
                depth: MAX_DEPTH - room,
            });
            match is_nested {
                true => lexer.object(room, Some((members, Some(index))))?,
                false => lexer.value(room)?,
            }
            members[index].value.end = lexer.at;
            Ok(())
        })
    }

    /// A key with its quotes, if it has any. The colon is consumed.
    fn key(&mut self) -> Lexed<&'a [u8]> {
        let (first, start) = (self.peek()?, self.at);
        match first {
            b'"' | b'\'' => self.string()?,
            _ if first.is_ascii_alphabetic() => _ = self.run(is_name),
            _ => return Err(Flaw::Invalid("a key must be a string")),
        }
        let key = &self.text[start..self.at];
        self.peek()?;
        self.skip(b":")
            .then_some(key)
            .ok_or(Flaw::Invalid("a colon is missing"))
    }

    #[inline]
    fn string(&mut self) -> Lexed {
        let quote = self.byte()?;
        self.at += 1;
        loop {
            self.run(|byte| byte != quote && byte != b'\\' && byte >= b' ');
            match self.byte()? {
                b'\\' => self.at += escape(&self.text[self.at..])?.1,
                byte if byte == quote => break,
                _ => return Err(Flaw::Invalid("a string holds a tab or a line end")),
            }
        }
        self.at += 1;
        Ok(())
    }

    #[inline]
    fn number(&mut self) -> Lexed {
        let digits = |lexer: &mut Self| match lexer.run(|byte| byte.is_ascii_digit()) {
            [] => lexer
                .byte()
                .and(Err(Flaw::Invalid("a number is malformed"))),
            digits => Ok(digits),
        };
        self.skip(b"-");
        digits(self)?;
        if self.skip(b".") {
            digits(self)?;
        }
        if self.skip(b"eE") {
            self.skip(b"+-");
            digits(self)?;
        }
        Ok(())
    }

    /// One of [`WORDS`], or a call such as `np.int64(3)` or `array([1, 2], dtype=uint8)`.
    fn word(&mut self, room: usize) -> Lexed {
        let start = self.at;
        self.skip(b"-");
        self.run(is_name);
        let word = &self.text[start..self.at];
        if self.byte()? != b'(' || word.is_empty() {
            let is_known = WORDS.iter().any(|known| known.0.as_bytes() == word);
            return is_known.then_some(()).ok_or(Flaw::Invalid(
                "a value is missing, or a word lacks its quotes",
            ));
        }
        let mut depth = 0;
        loop {
            match self.byte()? {
                b'"' | b'\'' if !is_name(self.text[self.at - 1]) => {
                    self.string()?;
                    continue;
                }
                b'(' | b'[' if depth < room => depth += 1,
                b')' | b']' => depth -= 1,
                byte if is_name(byte) || b" \t\r\n,=+-".contains(&byte) => {}
                _ => {
                    return Err(Flaw::Invalid(
                        "a call such as array(...) may hold only numbers and strings",
                    ));
                }
            }
            self.at += 1;
            if depth == 0 {
                return Ok(());
            }
        }
    }
}

/// The UTF-16 unit of the escape that `text` starts with, and the length of the escape.
fn escape(text: &[u8]) -> Lexed<(u16, usize)> {
    const UNKNOWN: Flaw = Flaw::Invalid("a string holds an unknown escape");
    let plain = match *text.get(1).ok_or(Flaw::Cut)? {
        b'u' => {
            let digit =
                |unit: u16, &byte: &u8| Some(unit << 4 | char::from(byte).to_digit(16)? as u16);
            let unit = text.get(2..6).ok_or(Flaw::Cut)?.iter().try_fold(0, digit);
            return Ok((unit.ok_or(UNKNOWN)?, 6));
        }
        b'b' => 8,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        byte @ (b'"' | b'\'' | b'\\' | b'/') => byte,
        _ => return Err(UNKNOWN),
    };
    Ok((plain.into(), 2))
}
