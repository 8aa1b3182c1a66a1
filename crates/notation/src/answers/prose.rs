//! What the words around an answer say about it.

/// Words of a sentence that weighs an answer, and does not give it.
const DOUBTS: [&str; 20] = [
    "or", "if", "not", "but", "could", "would", "might", "may", "try", "trying", "tried", "guess",
    "think", "probably", "possibly", "unsure", "suppose", "whether", "unless", "however",
];
/// Words that may lead to another answer.
const SECOND_THOUGHTS: [&str; 8] = [
    "hmm",
    "actually",
    "instead",
    "rather",
    "maybe",
    "perhaps",
    "alternatively",
    "should",
];
/// Words and phrases that take back what came before.
const RETRACTIONS: [&str; 9] = [
    "wait",
    "oops",
    "wrong",
    "incorrect",
    "mistake",
    "correction",
    "fails",
    "backtrack",
    "stuck",
];
const FAILURES: [&str; 5] = ["t work", "t solve", "t reach", "not sure", "give up"];
const KEYWORDS: [&str; 7] = [
    "def ", "import ", "return ", "while ", "class ", "fn ", "#include",
];
/// A caption or a line of figures has no more words than this.
const MOST_CAPTION_WORDS: usize = 10;

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    (text.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

pub(super) fn has_any(text: &str, among: &[&str]) -> bool {
    words(text).any(|word| among.contains(&word))
}

pub(super) fn retracts(text: &str) -> bool {
    has_any(text, &RETRACTIONS) || FAILURES.iter().any(|failure| text.contains(failure))
}

pub(super) fn has_second_thoughts(text: &str) -> bool {
    has_any(text, &SECOND_THOUGHTS) || retracts(text)
}

pub(super) fn doubts(text: &str) -> bool {
    has_any(text, &DOUBTS)
        || text.contains('?')
        || text.contains("n't")
        || has_second_thoughts(text)
}

/// Whether a line may stand among the boards or the moves that a program prints.
pub(super) fn is_caption(line: &str) -> bool {
    !doubts(line) && words(line).nth(MOST_CAPTION_WORDS).is_none()
}

/// Whether the text is a program, whose lists of moves are no answer.
pub(super) fn is_code(text: &str) -> bool {
    let is_statement = |line: &str| KEYWORDS.iter().any(|word| line.starts_with(word));
    text.lines().map(str::trim_start).any(is_statement)
}
