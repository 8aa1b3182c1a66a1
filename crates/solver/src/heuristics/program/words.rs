//! Splitting a command into words, since no shell runs it.

/// It stands for a backslash that escapes nothing while the rest is split. No command can hold one.
const BACKSLASH: &str = "\0";

/// The program and its arguments. An error is the rest of a sentence about the command.
pub fn split(text: &str, is_windows: bool) -> Result<Vec<String>, String> {
    if text.contains(BACKSLASH) {
        return Err("holds a NUL".to_owned());
    }
    let protect = |piece: &str| match is_windows || is_windows_path(piece) {
        true => piece.replace('\\', BACKSLASH),
        false => piece.to_owned(),
    };
    let text: String = pieces(text).map(protect).collect();
    let words = shlex::split(&text).ok_or("has a quote that is not closed")?;
    if let Some(operator) = bare_operator(&text) {
        let shell = if is_windows { "cmd /C" } else { "sh -c" };
        let operator = operator.replace(BACKSLASH, "\\");
        return Err(format!(
            "needs a shell for {operator}: write it as {shell} \"...\""
        ));
    }
    let restore = |word: &String| word.replace(BACKSLASH, "\\");
    Ok(words.iter().map(restore).collect())
}

/// The text, cut after each space, whether quoted or not.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([' ', '\t', '\n'])
}

fn is_windows_path(piece: &str) -> bool {
    let has_drive =
        matches!(piece.as_bytes(), [letter, b':', b'\\', ..] if letter.is_ascii_alphabetic());
    has_drive || piece.starts_with(r".\") || piece.starts_with(r"..\")
}

/// The first operator of a shell that is a word of its own, neither quoted nor escaped.
fn bare_operator(text: &str) -> Option<&str> {
    let mut end = 0;
    pieces(text).find_map(|piece| {
        let (before, word) = (&text[..end], piece.trim_end());
        end += piece.len();
        let is_operator =
            ["|", "||", "&&", ";", "<", ">"].contains(&word) || word.starts_with("2>");
        // Only outside quotes, and after a space that is not escaped, can a word start.
        let starts_word = || {
            let words = shlex::split(&format!("{before}|"));
            words.is_some_and(|words| words.last().is_some_and(|last| last == "|"))
        };
        (is_operator && starts_word()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_quoted_or_escaped_operator_is_an_argument() {
        for (text, words) in [
            (
                "awk -F '|' '{print 0}'",
                &["awk", "-F", "|", "{print 0}"][..],
            ),
            (
                r#"sh -c "a | b 2>&1" ";""#,
                &["sh", "-c", "a | b 2>&1", ";"],
            ),
            (r"find \; a\ | '2>x'", &["find", ";", "a |", "2>x"]),
            ("h # a | b", &["h"]),
        ] {
            assert_eq!(split(text, false).unwrap(), words);
        }
    }

    #[test]
    fn a_bare_operator_is_refused_with_the_hosts_shell() {
        for (text, operator) in [("a '|' > b", ">"), ("a\t&&\nb", "&&"), ("a 2>'x'", "2>'x'")] {
            let expected = format!("needs a shell for {operator}: write it as sh -c \"...\"");
            assert_eq!(split(text, false), Err(expected));
        }
        assert!(split("a | b", true).unwrap_err().contains("cmd /C"));
    }

    #[test]
    fn the_backslashes_of_windows_paths_stay() {
        let text = r#"C:\py\python.exe .\my_h.py "D:\My Files\" \\server\share bin\h"#;
        let words = [
            r"C:\py\python.exe",
            r".\my_h.py",
            r"D:\My Files\",
            r"\\server\share",
            r"bin\h",
        ];
        assert_eq!(split(text, true).unwrap(), words);
        let elsewhere = split(r"C:\py\python.exe .\my_h.py my\ h", false).unwrap();
        assert_eq!(elsewhere, [words[0], words[1], "my h"]);
    }
}
