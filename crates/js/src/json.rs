//! Values as JSON, with boards as rows and names in camel case.

use std::fmt::Write;

use tilebase_solver::records::Value;

pub fn text(value: impl Into<Value>) -> String {
    let mut out = String::new();
    write(&value.into(), &mut out);
    out
}

fn write(value: &Value, out: &mut String) {
    match value {
        Value::Null | Value::Unsolvable => out.push_str("null"),
        Value::Bool(value) => _ = write!(out, "{value}"),
        Value::Int(value) => _ = write!(out, "{}", *value as i64),
        // Printing these takes much code, and the light entry has none to print.
        #[cfg(not(feature = "full"))]
        Value::Float(_) | Value::Number(_) => out.push_str("null"),
        // JSON has no infinity, but a huge weight gives one. Its readers take this for it.
        #[cfg(feature = "full")]
        Value::Float(value) | Value::Number(value) => {
            let _ = match value.is_finite() {
                true => write!(out, "{value}"),
                false => write!(out, "{}e999", value.signum()),
            };
        }
        Value::Text(text) => out.push_str(&serde_json::to_string(text).unwrap_or_default()),
        Value::Board(board) => write(&Value::rows(board), out),
        Value::List(items) => {
            out.push('[');
            for (at, item) in items.iter().enumerate() {
                out.extend((at > 0).then_some(','));
                write(item, out);
            }
            out.push(']');
        }
        Value::Record(record) => {
            out.push('{');
            for (at, field) in record.0.iter().enumerate() {
                out.extend((at > 0).then_some(','));
                write_name(field.name, out);
                write(&field.value, out);
            }
            out.push('}');
        }
    }
}

fn write_name(name: &str, out: &mut String) {
    out.push('"');
    let mut letters = name.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '_' => out.extend(letters.next().map(|first| first.to_ascii_uppercase())),
            _ => out.push(letter),
        }
    }
    out.push_str("\":");
}
