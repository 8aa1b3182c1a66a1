//! Many lookups at a time, most of them answered from memory.
//!
//! While other tiles move, a lane's tiles stay where they are, and so a search asks the same lane
//! about the same move again and again. A table of recent answers serves about three lookups in four,
//! from far less memory than their entries are scattered over. The rest go through each stage of a
//! probe together, so that their waits overlap.

use tilebase::__private::prefetch;
use tilebase::Error;

use super::probe::{Patterns, Probe};
use super::slide::Part;
use crate::memory::Zeroed;

/// The answers that are remembered at first and at most. The most fill one huge page.
const REMEMBERED: (usize, usize) = (1 << 8, 1 << 17);
/// The table grows by this factor once it has had so many lookups for each of its new entries.
const GROWTH: usize = 8;
/// The bytes of an entry: a question and its answer.
const ENTRY: usize = 16;

/// A batch of lookups: [`start`](Lookups::start), do something else, [`finish`](Lookups::finish),
/// and take the [`answers`](Lookups::answers).
pub struct Lookups {
    /// The part, with the lane and the move above it. No question is 0.
    questions: [u64; Lookups::MOST],
    /// The part after the move, with the sums that have risen above it.
    answers: [u64; Lookups::MOST],
    /// The questions that were not remembered.
    unknown: [u16; Lookups::MOST],
    probes: Vec<Probe>,
    remembered: Zeroed,
    asked: usize,
}

impl Default for Lookups {
    fn default() -> Lookups {
        Lookups {
            questions: [0; _],
            answers: [0; _],
            unknown: [0; _],
            probes: Vec::new(),
            remembered: Zeroed::Heap(vec![0; ENTRY * REMEMBERED.0]),
            asked: 0,
        }
    }
}

impl Lookups {
    /// The most in a batch.
    pub const MOST: usize = 1024;

    /// Starts a batch with these questions: a lane, its tiles, and a move of one of them, which is
    /// four times the blank's cell plus the direction.
    #[inline(always)]
    pub fn start(&mut self, patterns: &Patterns, asked: impl Iterator<Item = (u8, Part, u8)>) {
        if !patterns.is_worth_remembering() {
            self.probes.clear();
            self.probes
                .extend(asked.map(|(lane, part, step)| patterns.slide(lane.into(), part, step)));
            return self.locate(patterns);
        }
        let (remembered, mut count) = (&self.remembered[..], 0);
        for (question, (lane, part, step)) in self.questions.iter_mut().zip(asked) {
            *question = part.with(u16::from_le_bytes([lane, step]));
            prefetch(
                remembered,
                ENTRY * place(*question, remembered.len() / ENTRY),
            );
            count += 1;
        }
        self.asked = self.asked.saturating_add(count);

        let (remembered, mut unknown) = (remembered.as_chunks::<8>().0.as_chunks::<2>().0, 0);
        let asked = self.questions[..count].iter().zip(&mut self.answers);
        for (number, (&question, answer)) in (0..).zip(asked) {
            let [known, its_answer] = remembered[place(question, remembered.len())];
            *answer = u64::from_ne_bytes(its_answer);
            self.unknown[unknown % Lookups::MOST] = number;
            unknown += usize::from(u64::from_ne_bytes(known) != question);
        }

        self.probes.clear();
        self.probes
            .extend(self.unknown[..unknown].iter().map(|&number| {
                let (part, above) =
                    Part::split(self.questions[usize::from(number) % Lookups::MOST]);
                let [lane, step] = above.to_le_bytes();
                patterns.slide(lane.into(), part, step)
            }));
        self.locate(patterns);
    }

    /// A prefetch holds up what follows until its page is found. In a short loop, several are sought
    /// at once.
    #[inline(always)]
    fn locate(&mut self, patterns: &Patterns) {
        let entries = patterns.entries();
        for probe in &mut self.probes {
            patterns.locate(entries, probe);
        }
    }

    /// Reads the entries that are needed, which fails if they are damaged.
    #[inline(always)]
    pub fn finish(&mut self, patterns: &Patterns) -> Result<(), Error> {
        let entries = patterns.entries();
        if !patterns.is_worth_remembering() {
            for (probe, answer) in self.probes.iter().zip(&mut self.answers) {
                let (part, risen) = patterns.weigh(entries, probe)?;
                *answer = part.with(risen);
            }
            return Ok(());
        }
        let remembered = self
            .remembered
            .as_chunks_mut::<8>()
            .0
            .as_chunks_mut::<2>()
            .0;
        for (probe, &number) in self.probes.iter().zip(&self.unknown) {
            let number = usize::from(number) % Lookups::MOST;
            let (part, risen) = patterns.weigh(entries, probe)?;
            let (question, answer) = (self.questions[number], part.with(risen));
            self.answers[number] = answer;
            remembered[place(question, remembered.len())] =
                [question.to_ne_bytes(), answer.to_ne_bytes()];
        }
        let larger = GROWTH * remembered.len();
        if larger <= REMEMBERED.1 && self.asked >= GROWTH * larger {
            self.grow(larger);
        }
        Ok(())
    }

    /// For each question in turn, the lane's tiles after the move, and the sums that have risen.
    /// What follows the last means nothing.
    #[inline(always)]
    pub fn answers(&self) -> impl Iterator<Item = (Part, u16)> {
        self.answers.iter().map(|&answer| Part::split(answer))
    }

    #[cold]
    fn grow(&mut self, entries: usize) {
        match Zeroed::new(ENTRY * entries) {
            Ok(larger) => self.remembered = larger,
            Err(_) => self.asked = 0,
        }
    }
}

/// Where a question is remembered among so many, a power of two.
#[inline(always)]
fn place(question: u64, entries: usize) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    (question.wrapping_mul(ODD) >> (64 - REMEMBERED.1.ilog2())) as usize & (entries - 1)
}
