//! The columns of a table that was printed for people, as pandas, R and Polars do.

use std::ops::Range;

use crate::text::fold;

/// The ways to cut a printed line, from the surest: at drawn bars, at wide gaps, at any gap.
pub(crate) fn cuts(line: &str) -> [Vec<Range<usize>>; 3] {
    let is_bar = |at: usize| line[at..].starts_with(|c| fold(c) == '|');
    let is_space = |at: usize| line[at..].starts_with(char::is_whitespace);
    let is_wide = |at: usize| line[at..].starts_with("  ") || line[at..].starts_with('\t');
    [cut(line, is_bar), cut(line, is_wide), cut(line, is_space)]
}

/// The fields of `row` under the header whose names stand at `names`. A row number is left out.
pub(crate) fn spans(row: &str, header: &str, names: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    let fits = |spans: &Vec<Range<usize>>| (names.len()..=names.len() + 1).contains(&spans.len());
    let mut spans = cuts(row)
        .into_iter()
        .find(fits)
        .or_else(|| aligned(row, header, names))?;
    spans.drain(..spans.len() - names.len());
    Some(spans)
}

/// The stretches between gaps, trimmed. There is no gap within brackets.
fn cut(line: &str, is_gap: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in line.char_indices() {
        match c {
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_gap(at) => {
                spans.extend(trimmed(line, start..at));
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    spans.extend(trimmed(line, start..line.len()));
    spans
}

fn trimmed(line: &str, span: Range<usize>) -> Option<Range<usize>> {
    let text = line[span.clone()].trim_start();
    let start = span.end - text.len();
    (!text.is_empty()).then(|| start..start + text.trim_end().len())
}

/// Fields that end where their names do, or else that start where they do.
fn aligned(row: &str, header: &str, names: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    let place = |at: usize| {
        let mut places = row.char_indices().map(|(at, _)| at);
        places
            .nth(header[..at].chars().count())
            .unwrap_or(row.len())
    };
    let is_edge =
        |&at: &usize| at == row.len() || row[at..].starts_with(' ') || row[..at].ends_with(' ');
    let ends: Vec<usize> = names[..names.len() - 1]
        .iter()
        .map(|name| place(name.end))
        .collect();
    let starts: Vec<usize> = names[1..].iter().map(|name| place(name.start)).collect();
    let is_flush_right = row.trim_end().chars().count() == header.trim_end().chars().count();
    let inner = if is_flush_right { ends } else { starts };
    let edges = [&[0], &inner[..], &[row.len()]].concat();
    let spans = edges.windows(2).map(|pair| pair[0]..pair[1]);
    inner.iter().all(is_edge).then(|| spans.collect())
}
