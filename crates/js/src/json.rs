//! Writing JSON. A serializer's code would take a tenth of the light entry's size.

use std::fmt::Write;

use tilebase::Board;

pub trait Json {
    fn write(&self, out: &mut String);

    fn text(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}

/// Text that is JSON already.
pub struct Written(String);

pub type Field<'a> = (&'a str, &'a dyn Json);

pub fn object(fields: &[Field<'_>]) -> Written {
    let mut out = String::from("{");
    for (index, (name, value)) in fields.iter().enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        name.write(&mut out);
        out.push(':');
        value.write(&mut out);
    }
    Written(out + "}")
}

/// The package's form of a distance: -1 is unsolvable.
pub fn distance(distance: Option<u32>) -> i64 {
    distance.map_or(-1, i64::from)
}

impl Json for Written {
    fn write(&self, out: &mut String) {
        out.push_str(&self.0);
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write(&self, out: &mut String) {
                let _ = write!(out, "{self}");
            }
        }
    )*};
}
as_displayed!(bool, u8, u32, u64, usize, i64);

/// JSON has no infinity, but a huge weight gives one. Its readers take this for it.
impl Json for f64 {
    fn write(&self, out: &mut String) {
        let _ = match self.is_finite() {
            true => write!(out, "{self}"),
            false => write!(out, "{}e999", self.signum()),
        };
    }
}

impl Json for &str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            if matches!(character, '"' | '\\' | ..' ') {
                let _ = write!(out, "\\u{:04x}", u32::from(character));
            } else {
                out.push(character);
            }
        }
        out.push('"');
    }
}

impl Json for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }
}

impl<T: Json> Json for &[T] {
    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { "," });
            item.write(out);
        }
        out.push(']');
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, out: &mut String) {
        self.as_slice().write(out);
    }
}

impl<T: Json + Copy> Json for (T, T) {
    fn write(&self, out: &mut String) {
        [self.0, self.1].as_slice().write(out);
    }
}

impl Json for Board {
    fn write(&self, out: &mut String) {
        Vec::from_iter(self.cells().chunks(self.shape().cols())).write(out);
    }
}
