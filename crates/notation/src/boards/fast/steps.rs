//! A period as a sequence of fixed text, holes and one board.

use tilebase::{Board, Shape};

use super::layout::{Layout, is_inert};
use crate::boards::grid::{Asked, Freedom, Stated};
use crate::boards::lex::MAX_TEXT;
use crate::boards::lex::hole::Hole;
use crate::text::{SLACK, is_line_end};

/// A board that a plan can be learned from.
#[derive(Debug)]
pub(crate) struct Example {
    board: Board,
    freedom: Freedom,
    pub(crate) goal: Stated,
    pub(crate) line: u64,
}

impl Example {
    pub(crate) fn of(asked: &mut Asked) -> Option<Example> {
        Some(Example {
            freedom: asked.freedom.take().filter(|_| asked.goal.is_ok())?,
            board: asked.board.as_ref().ok()?.clone(),
            goal: asked.goal.clone(),
            line: asked.line,
        })
    }
}

#[derive(Debug)]
enum Piece {
    Text(Box<[u8]>),
    Hole(Hole),
    Board,
}

#[derive(Debug)]
pub(crate) struct Plan {
    layout: Layout,
    /// None where the layout is the whole period.
    steps: Vec<Piece>,
}

impl Plan {
    /// The plan of `period`, which starts at `offset` and holds `example`.
    pub(crate) fn learn(period: &[u8], offset: u64, example: &Example) -> Option<Plan> {
        // A line feed that came next would be part of the same line end.
        (period.last() != Some(&b'\r')).then_some(())?;
        let Freedom::Fields(sample) = &example.freedom else {
            let is_plain = |line: &[u8]| is_inert(line) || !line.iter().any(u8::is_ascii_digit);
            period
                .split(|&byte| is_line_end(byte))
                .all(is_plain)
                .then_some(())?;
            return Layout::learn(period, &example.board).map(|layout| Plan {
                layout,
                steps: Vec::new(),
            });
        };
        let start = usize::try_from(sample.offset.checked_sub(offset)?).ok()?;
        let board = period.get(start + sample.board.start..start + sample.board.end)?;
        let layout = Layout::learn(board, &example.board).filter(|_| is_inert(board))?;
        let mut parts: Vec<_> = sample
            .holes
            .iter()
            .map(|(span, hole)| (span.clone(), Piece::Hole(*hole)))
            .collect();
        parts.push((sample.board.clone(), Piece::Board));
        parts.sort_by_key(|part| part.0.start);
        let (mut steps, mut at) = (Vec::new(), 0);
        for (span, step) in parts {
            let text = period.get(start + span.start..start + span.end)?;
            (!text.iter().any(|&byte| is_line_end(byte))).then_some(())?;
            steps.extend([Piece::Text(period[at..start + span.start].into()), step]);
            at = start + span.end;
        }
        steps.push(Piece::Text(period[at..].into()));
        steps.retain(|step| !matches!(step, Piece::Text(text) if text.is_empty()));
        Some(Plan { layout, steps })
    }

    pub(crate) fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// Puts in `cells` the boards of the records that `padded` starts with, and gives their length.
    /// With
    /// `leaves_last`, a record counts only if another follows it.
    pub(crate) fn read(&self, padded: &[u8], leaves_last: bool, cells: &mut Vec<u8>) -> usize {
        let size = self.shape().cells();
        cells.clear();
        if self.steps.is_empty() {
            let count = self
                .layout
                .read(padded, cells)
                .saturating_sub(usize::from(leaves_last));
            cells.truncate(count * size);
            return count * self.layout.length();
        }
        let (mut done, mut board) = (0, [0; 64]);
        while let Some(length) = self.record(&padded[done..], &mut board[..size]) {
            cells.extend_from_slice(&board[..size]);
            done += length;
        }
        done
    }

    #[inline]
    fn record(&self, padded: &[u8], board: &mut [u8]) -> Option<usize> {
        let (text, mut at) = (&padded[..(padded.len() - SLACK).min(MAX_TEXT)], 0);
        for step in &self.steps {
            let rest = text.get(at..)?;
            at += match step {
                Piece::Text(fixed) => (rest.len() >= fixed.len()
                    && fixed.iter().zip(rest).all(|(a, b)| a == b))
                .then_some(fixed.len())?,
                Piece::Hole(hole) => hole.length(rest)?,
                Piece::Board => self
                    .layout
                    .read_one(&padded[at..], board)
                    .then_some(self.layout.length())?,
            };
        }
        (at <= text.len()).then_some(at)
    }
}
