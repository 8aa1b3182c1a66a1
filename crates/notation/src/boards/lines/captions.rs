//! The last lines of words, among which a header may be.

use crate::boards::classify::prose;

/// Enough to find a header above a few rules and remarks, and to know a caption when it comes again.
const KEPT: usize = 4;

/// Captions, and comments above the first board. Those that differ only in their digits count once.
#[derive(Debug, Default)]
pub(crate) struct Captions {
    texts: Vec<String>,
    /// How often they have changed.
    pub(crate) revision: u64,
}

fn without_digits(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_ascii_digit())
}

impl Captions {
    pub(crate) fn latest_first(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().rev().map(String::as_str)
    }

    pub(crate) fn has_like(&self, text: &str) -> bool {
        self.latest_first()
            .any(|known| without_digits(known).eq(without_digits(text)))
    }

    /// Whether there is one that is no comment.
    pub(crate) fn has_title(&self) -> bool {
        self.latest_first()
            .any(|text| prose::comment(text).is_none())
    }

    pub(crate) fn add(&mut self, text: &str) {
        if !self.has_like(text) {
            self.texts
                .drain(..self.texts.len().saturating_sub(KEPT - 1));
            self.texts.push(text.to_owned());
            self.revision += 1;
        }
    }

    pub(crate) fn clear(&mut self) {
        self.texts.clear();
    }
}
